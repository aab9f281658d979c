//! The dev error that training shows: how well short excerpts by unseen authors are matched.

use std::path::{Path, PathBuf};

use anyhow::Result;
use burn::backend::Flex;
use burn::tensor::{Tensor, TensorData};
use inkprint_engine::arithmetic::Integer;
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::network::{Batch, Network};
use inkprint_engine::prepare::Sentence;
use rayon::prelude::*;

use super::loss;
use crate::checkpoint::Checkpoint;
use crate::corpus::{self, Excerpts, Label, Outlet, Split, draw_excerpts, random};
use crate::metrics::equal_error_rate;

const AUTHORS: usize = 50;
const EXCERPTS: usize = 10;
const WORDS: usize = 90;

/// The same excerpts in every run, one set for each dev corpus.
pub struct Probe(Vec<Vec<(Label, Vec<Sentence>)>>);

impl Probe {
    /// Without dev corpora, the held-out authors stand in.
    pub fn read(paths: &[PathBuf], data: &Path, split: &Split) -> Result<Self> {
        let corpora: Vec<Vec<Outlet>> =
            paths.iter().map(|path| corpus::outlets(&data.join(path))).collect::<Result<_>>()?;
        let held_out = split.new_authors.iter().chain(&split.new_outlets).filter(|_| paths.is_empty());
        let set = |outlets| {
            draw_excerpts(std::slice::from_ref(outlets), AUTHORS, EXCERPTS, WORDS, &mut random(0, "probe", 0))
        };
        Ok(Self(corpora.iter().chain(held_out).map(set).collect()))
    }

    /// The equal error rate over all pairs of each set, as a mean over the sets.
    pub fn error(&self, Checkpoint { state, weights, .. }: &Checkpoint, vocabulary: &Vocabulary) -> Result<f32> {
        let network = Network::<Integer>::new(&state.shape, &weights.on(&Default::default()))?;
        let error = |drawn: &Vec<(Label, Vec<Sentence>)>| {
            let set = Excerpts::new(drawn, WORDS, vocabulary)?;
            let count = set.labels.len();
            let outputs = TensorData::new(encode(&set, |batch| network.vectors(batch)), [count, state.shape.outputs()]);
            let outputs = Tensor::<Flex, 2>::from_data(outputs, &Default::default());
            let scores: Vec<f32> =
                loss::scores(outputs, state.recipe.training.temperature).into_data().iter().collect();
            let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
            Ok(equal_error_rate(pairs.map(|(a, b)| (scores[a * count + b], set.labels[a] == set.labels[b])).collect()))
        };
        Ok(self.0.iter().map(error).sum::<Result<f32>>()? / self.0.len() as f32)
    }
}

/// One row for each excerpt, computed on every core.
pub fn encode(excerpts: &Excerpts, run: impl Fn(&Batch<Flex>) -> Tensor<Flex, 2> + Sync) -> Vec<f32> {
    let rows = |groups| run(&Batch::apart(groups, &Default::default())).into_data().iter().collect::<Vec<f32>>();
    excerpts.windows.par_chunks(4).map(rows).collect::<Vec<_>>().concat()
}
