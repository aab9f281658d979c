//! The state before the first step: a base model with a fitted head, or an exported model.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use inkprint_engine::judge::Calibration;
use inkprint_engine::model::{Manifest, TOKENIZER, Weights};
use inkprint_engine::profile;

use super::head::Sample;
use super::{base, draw_batch, hub, prune};
use crate::checkpoint::{Checkpoint, State};
use crate::corpus::{Excerpts, Split, random};
use crate::recipe::Recipe;
use crate::{model_folder, progress};

/// Counting tokens is cheap, so it sees more batches than the head does.
const COUNTED_BATCHES_A_HEAD_BATCH: usize = 2;

pub fn new(recipe: Recipe, data: &Path, model: Option<&Path>, split: &Split) -> Result<Checkpoint> {
    ensure!(model.is_some() || recipe.export.inherited_share == 0.0, "export.inherited_share needs --from MODEL");
    let mut checkpoint = match model {
        Some(model) => from_model(recipe, data, model)?,
        None => from_base(recipe, data, split)?,
    };
    // A head that works from the first step leaves all of training to the layers below it.
    if model.is_none() || checkpoint.state.recipe.head.steps > 0 {
        let sample = Sample::draw(&checkpoint, split)?;
        if model.is_none() {
            sample.solve(&mut checkpoint)?;
        }
        sample.descend(&mut checkpoint)?;
    }
    Ok(checkpoint)
}

fn from_base(recipe: Recipe, data: &Path, split: &Split) -> Result<Checkpoint> {
    let (shape, weights) = base::load(&recipe.base.model, recipe.base.layers, recipe.head.dimensions, data)?;
    let tokenizer = String::from_utf8(hub::file(&recipe.base.model, TOKENIZER, data)?)
        .context("the base model's tokenizer is not text")?;
    let state = State {
        recipe,
        data: data.to_owned(),
        shape,
        tokenizer,
        earlier: Vec::new(),
        calibration: None,
        steps: 0,
        tokens: 0,
    };
    let mut checkpoint = Checkpoint { state, weights, moments: Weights::default() };
    prune_embeddings(&mut checkpoint, split)?;
    Ok(checkpoint)
}

fn from_model(recipe: Recipe, data: &Path, folder: &Path) -> Result<Checkpoint> {
    let files = model_folder::read(folder)?;
    let manifest = Manifest::of(&files)?;
    let tokenizer = String::from_utf8(manifest.checked(&files, TOKENIZER)?.to_vec())?;
    let mut weights = manifest.weights(&files)?;
    // Export goes on from the model's tables, unless they are of a format with too little to go on from.
    let calibration = (manifest.format >= 2).then(|| Calibration::read(&manifest, &files)).transpose()?;
    weights.matrices.retain(|name, _| calibration.is_some() || !name.starts_with(profile::PREFIX));
    ensure!(
        calibration.is_some() || recipe.export.inherited_share == 0.0,
        "export.inherited_share needs a model of format 2 or later"
    );
    let state = State {
        recipe,
        data: data.to_owned(),
        shape: manifest.shape,
        tokenizer,
        earlier: manifest.training,
        calibration,
        steps: 0,
        tokens: 0,
    };
    Ok(Checkpoint { state, weights, moments: Weights::default() })
}

pub fn prune_embeddings(checkpoint: &mut Checkpoint, split: &Split) -> Result<()> {
    if checkpoint.state.recipe.base.embedding_rows >= checkpoint.state.shape.embedding_rows {
        return Ok(());
    }
    let vocabulary = checkpoint.vocabulary()?;
    let Checkpoint { state: State { recipe, shape, .. }, weights, .. } = checkpoint;
    let mut counts = vec![0; shape.embedding_rows];
    let batches = recipe.head.batches * COUNTED_BATCHES_A_HEAD_BATCH;
    for step in progress::bar("Counting tokens", batches).wrap_iter(0..batches) {
        let batch = draw_batch(&recipe.training, split, random(recipe.seed, "count", step));
        let batch = Excerpts::new(&batch, recipe.training.excerpt_words, &vocabulary)?;
        batch.windows.iter().flatten().flatten().for_each(|&token| counts[token as usize] += 1);
    }
    let (table, token_rows) = prune::prune(&weights.matrices["embedding.tokens"], &counts, recipe.base.embedding_rows);
    shape.embedding_rows = recipe.base.embedding_rows;
    weights.token_rows = token_rows;
    weights.matrices.insert("embedding.tokens".to_owned(), table);
    Ok(())
}
