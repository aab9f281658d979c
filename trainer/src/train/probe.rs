//! The dev error that training shows: how well short excerpts by unseen authors are matched.

use std::path::{Path, PathBuf};

use anyhow::Result;
use burn::backend::Flex;
use burn::tensor::Tensor;
use inkprint_engine::arithmetic::Integer;
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::model::Weights;
use inkprint_engine::network::{Batch, Network, Shape};
use inkprint_engine::prepare::Sentence;
use inkprint_engine::vector::{centre, cosine};
use rayon::prelude::*;

use crate::corpus::{self, Excerpts, Label, draw_excerpts, random};

const AUTHORS: usize = 50;
const EXCERPTS: usize = 10;
const WORDS: usize = 90;

/// The same excerpts in every run, one set for each dev corpus.
pub struct Probe(Vec<Vec<(Label, Vec<Sentence>)>>);

impl Probe {
    pub fn read(paths: &[PathBuf], data: &Path) -> Result<Self> {
        let set = |path: &PathBuf| {
            Ok(draw_excerpts(
                &[corpus::outlets(&data.join(path))?],
                AUTHORS,
                EXCERPTS,
                WORDS,
                &mut random(0, "probe", 0),
            ))
        };
        Ok(Self(paths.iter().map(set).collect::<Result<_>>()?))
    }

    /// The equal error rate over all pairs of each set, centred on the set, as a mean over the sets.
    pub fn error(&self, shape: &Shape, weights: &Weights, vocabulary: &Vocabulary) -> Result<f32> {
        let network = Network::<Integer>::new(shape, &weights.on(&Default::default()))?;
        let error = |drawn: &Vec<(Label, Vec<Sentence>)>| {
            let set = Excerpts::new(drawn, WORDS, vocabulary)?;
            let values = encode(&set, |batch| network.vectors(batch));
            let mut vectors: Vec<Vec<f32>> = values.chunks(shape.dimensions).map(<[f32]>::to_vec).collect();
            centre(&mut vectors);
            let pairs = (0..vectors.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            Ok(equal_error_rate(
                pairs.map(|(a, b)| (cosine(&vectors[a], &vectors[b]), set.labels[a] == set.labels[b])).collect(),
            ))
        };
        Ok(self.0.iter().map(error).sum::<Result<f32>>()? / self.0.len() as f32)
    }
}

/// One row for each excerpt, computed on every core.
pub fn encode(excerpts: &Excerpts, run: impl Fn(&Batch<Flex>) -> Tensor<Flex, 2> + Sync) -> Vec<f32> {
    let rows = |groups| run(&Batch::apart(groups, &Default::default())).into_data().iter().collect::<Vec<f32>>();
    excerpts.windows.par_chunks(4).map(rows).collect::<Vec<_>>().concat()
}

/// The rate at which false matches equal missed ones. Each trial is a score and whether it is a match.
pub fn equal_error_rate(mut trials: Vec<(f32, bool)>) -> f32 {
    trials.sort_by(|a, b| a.0.total_cmp(&b.0));
    let matches = trials.iter().filter(|trial| trial.1).count() as f32;
    let others = trials.len() as f32 - matches;
    let (mut missed, mut accepted) = (0.0, 1.0);
    for (_, is_match) in trials {
        if missed >= accepted {
            break;
        } else if is_match {
            missed += 1.0 / matches;
        } else {
            accepted -= 1.0 / others;
        }
    }
    (missed + accepted) / 2.0
}
