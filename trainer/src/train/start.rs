//! The state before the first step: a base model with a fitted head, or an exported model.

use std::path::Path;

use anyhow::{Context, Result};
use inkprint_engine::arithmetic::Integer;
use inkprint_engine::model::{Manifest, Matrix, TOKENIZER, Weights};
use inkprint_engine::network::Encoder;
use inkprint_engine::profile;

use super::{base, draw_batch, hub, probe, prune};
use crate::checkpoint::{Checkpoint, State};
use crate::corpus::{Split, random};
use crate::recipe::Recipe;
use crate::{discriminant, model_folder, progress};

/// Counting tokens is cheap, so it sees more batches than the head does.
const COUNTED_BATCHES_A_HEAD_BATCH: usize = 2;

pub fn from_base(recipe: Recipe, data: &Path, split: &Split) -> Result<Checkpoint> {
    let (shape, weights) = base::load(&recipe.base.model, recipe.base.layers, recipe.head.dimensions, data)?;
    let tokenizer = String::from_utf8(hub::file(&recipe.base.model, TOKENIZER, data)?)
        .context("the base model's tokenizer is not text")?;
    let state = State { recipe, data: data.to_owned(), shape, tokenizer, earlier: Vec::new(), steps: 0, tokens: 0 };
    let mut checkpoint = Checkpoint { state, weights, moments: Weights::default() };
    if checkpoint.state.recipe.base.embedding_rows < checkpoint.state.shape.embedding_rows {
        prune_embeddings(&mut checkpoint, split)?;
    }
    fit_head(&mut checkpoint, split)?;
    Ok(checkpoint)
}

pub fn from_model(recipe: Recipe, data: &Path, folder: &Path) -> Result<Checkpoint> {
    let files = model_folder::read(folder)?;
    let manifest = Manifest::of(&files)?;
    let tokenizer = String::from_utf8(manifest.checked(&files, TOKENIZER)?.to_vec())?;
    let mut weights = manifest.weights(&files)?;
    // Export fits these again.
    weights.matrices.retain(|name, _| !name.starts_with(profile::PREFIX));
    let state = State {
        recipe,
        data: data.to_owned(),
        shape: manifest.shape,
        tokenizer,
        earlier: manifest.training,
        steps: 0,
        tokens: 0,
    };
    Ok(Checkpoint { state, weights, moments: Weights::default() })
}

fn prune_embeddings(checkpoint: &mut Checkpoint, split: &Split) -> Result<()> {
    let vocabulary = checkpoint.vocabulary()?;
    let Checkpoint { state: State { recipe, shape, .. }, weights, .. } = checkpoint;
    let mut counts = vec![0; shape.embedding_rows];
    let batches = recipe.head.batches * COUNTED_BATCHES_A_HEAD_BATCH;
    for step in progress::bar("Counting tokens", batches).wrap_iter(0..batches) {
        let batch = draw_batch(&recipe.training, split, &vocabulary, random(recipe.seed, "count", step))?;
        batch.windows.iter().flatten().flatten().for_each(|&token| counts[token as usize] += 1);
    }
    let (table, token_rows) = prune::prune(&weights.matrices["embedding.tokens"], &counts, recipe.base.embedding_rows);
    shape.embedding_rows = recipe.base.embedding_rows;
    weights.token_rows = token_rows;
    weights.matrices.insert("embedding.tokens".to_owned(), table);
    Ok(())
}

/// A head that works from the first step leaves all of training to the layers below it.
fn fit_head(checkpoint: &mut Checkpoint, split: &Split) -> Result<()> {
    let vocabulary = checkpoint.vocabulary()?;
    let Checkpoint { state: State { recipe, shape, .. }, weights, .. } = checkpoint;
    let encoder = Encoder::<Integer>::new(shape, &weights.on(&Default::default()))?;
    let (mut features, mut labels) = (Vec::new(), Vec::new());
    for step in progress::bar("Fitting the head", recipe.head.batches).wrap_iter(0..recipe.head.batches) {
        let batch = draw_batch(&recipe.training, split, &vocabulary, random(recipe.seed, "head", step))?;
        features.extend(probe::encode(&batch, |batch| encoder.features(batch)));
        labels.extend(batch.labels);
    }
    let settings =
        discriminant::Settings { dimensions: shape.dimensions, shrinkage: recipe.head.shrinkage, outlet_weight: 0.0 };
    let head = discriminant::fit(&features, &labels, &settings)?;
    let parts = [
        ("features.mean", Matrix::row(head.mean)),
        ("features.scale", Matrix::row(head.scale)),
        ("head.weight", head.directions),
        ("head.bias", Matrix::row(vec![0.0; shape.dimensions])),
    ];
    weights.matrices.extend(parts.map(|(name, matrix)| (name.to_owned(), matrix)));
    Ok(())
}
