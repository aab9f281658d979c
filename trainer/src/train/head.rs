//! Fits the head to features that are computed once, which is many times cheaper than a step of the whole network.

use anyhow::Result;
use burn::backend::{Autodiff, Flex};
use burn::tensor::{Tensor, TensorData};
use inkprint_engine::arithmetic::Integer;
use inkprint_engine::model::Matrix;
use inkprint_engine::network::{Encoder, Network};
use rand::seq::IndexedRandom;

use super::rounded::Rounded;
use super::{Course, draw_batch, loss, probe};
use crate::checkpoint::{Checkpoint, State};
use crate::corpus::{Excerpts, Label, Split, random};
use crate::{discriminant, progress};

const BATCHES_A_STEP: usize = 3;

/// Batches of features, with a row for each label.
pub struct Sample(Vec<(Vec<f32>, Vec<Label>)>);

impl Sample {
    pub fn draw(checkpoint: &Checkpoint, split: &Split) -> Result<Self> {
        let (State { recipe, shape, .. }, vocabulary) = (&checkpoint.state, checkpoint.vocabulary()?);
        let encoder = Encoder::<Integer>::new(shape, &checkpoint.weights.on(&Default::default()))?;
        let batch = |step: usize| {
            let drawn = draw_batch(&recipe.training, split, random(recipe.seed, "head", step));
            let batch = Excerpts::new(&drawn, recipe.training.excerpt_words, &vocabulary)?;
            Ok((probe::encode(&batch, |batch| encoder.features(batch)), batch.labels))
        };
        let steps = progress::bar("Reading for the head", recipe.head.batches).wrap_iter(0..recipe.head.batches);
        Ok(Self(steps.map(batch).collect::<Result<_>>()?))
    }

    /// A first head, in closed form.
    pub fn solve(&self, checkpoint: &mut Checkpoint) -> Result<()> {
        let State { recipe, shape, .. } = &checkpoint.state;
        let (features, labels) = joined(&self.0);
        let settings = discriminant::Settings {
            dimensions: shape.dimensions,
            shrinkage: recipe.head.shrinkage,
            outlet_weight: 0.0,
        };
        let head = discriminant::fit(&features, &labels, &settings)?;
        let parts = [
            ("features.mean", Matrix::row(head.mean)),
            ("features.scale", Matrix::row(head.scale)),
            ("head.weight", head.directions.padded([shape.outputs(), shape.features()])),
            ("head.bias", Matrix::row(vec![0.0; shape.outputs()])),
        ];
        checkpoint.weights.matrices.extend(parts.map(|(name, matrix)| (name.to_owned(), matrix)));
        Ok(())
    }

    /// Trains the head that is there.
    pub fn descend(&self, checkpoint: &mut Checkpoint) -> Result<()> {
        let (State { recipe, shape, .. }, device) = (&checkpoint.state, Default::default());
        let rate = &|name: &str| if name.starts_with("head.") { recipe.head.learning_rate } else { 0.0 };
        let course = Course { title: "Fitting the head", steps: recipe.head.steps, rate, file: None };
        course.follow::<Autodiff<Flex>>(&mut checkpoint.weights, |parameters, step| {
            let mut random = random(recipe.seed, "head steps", step);
            let (features, labels) = joined(self.0.sample(&mut random, BATCHES_A_STEP));
            let features = Tensor::from_data(TensorData::new(features, [labels.len(), shape.features()]), &device);
            let network = Network::<Rounded>::new(shape, parameters)?;
            let outputs = network.dropping(loss::dropout(shape.features(), random, &device)).head(features);
            let scores = loss::scores(outputs, recipe.training.temperature);
            Ok(loss::of_scores(scores, loss::partners(&labels, &device), &labels))
        })
    }
}

fn joined<'a>(batches: impl IntoIterator<Item = &'a (Vec<f32>, Vec<Label>)>) -> (Vec<f32>, Vec<Label>) {
    let (features, labels): (Vec<&[f32]>, Vec<&[Label]>) =
        batches.into_iter().map(|(features, labels)| (features.as_slice(), labels.as_slice())).unzip();
    (features.concat(), labels.concat())
}
