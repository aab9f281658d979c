//! What was learned about each n-gram as a mark of style, and what that makes of a text's counts.

use super::Sparse;
use super::bag::Bag;
use super::ngrams::{self, SLOTS, WEIGHT_DIMS};
use crate::Result;
use crate::model::{Matrix, Weights};

/// Stored as logarithms, which int8 holds evenly.
const WEIGHTS: &str = "profile.ngrams";
const OFFSETS: &str = "profile.ngram_offsets";

pub struct Tables {
    pub weights: Vec<f32>,
    pub offsets: Vec<f32>,
    pub bag: Bag,
}

pub struct Weighed {
    /// Of length 1.
    pub ngrams: Sparse,
    /// What their length was.
    pub length: f32,
    /// Low for wording that many writers of one kind of text share, whose likeness says little.
    pub offset: f32,
    pub bag: Vec<f32>,
}

impl Tables {
    /// With every weight 1 and every offset 0.
    pub fn new(bag: Bag) -> Self {
        Self { weights: vec![1.0; SLOTS], offsets: vec![0.0; SLOTS], bag }
    }

    pub fn read(weights: &Weights) -> Result<Self> {
        Ok(Self {
            weights: weights.get(WEIGHTS, WEIGHT_DIMS)?.floats().into_iter().map(f32::exp).collect(),
            offsets: weights.get(OFFSETS, WEIGHT_DIMS)?.floats(),
            bag: Bag::read(weights)?,
        })
    }

    pub fn matrices(self) -> impl Iterator<Item = (String, Matrix)> {
        let tables = [(WEIGHTS, self.weights.into_iter().map(f32::ln).collect()), (OFFSETS, self.offsets)];
        let tables =
            tables.map(|(name, values)| (name.to_owned(), Matrix::Float { dims: WEIGHT_DIMS, values }.quantised()));
        tables.into_iter().chain(self.bag.matrices())
    }

    pub fn weigh(&self, mut counts: Sparse) -> Weighed {
        let (bag, mut offset) = (self.bag.sum(&counts), 0.0);
        for (feature, value) in &mut counts.0 {
            let slot = ngrams::slot(*feature);
            *value *= self.weights[slot];
            offset += *value * *value * self.offsets[slot];
        }
        let square = counts.square().max(1e-12);
        Weighed { ngrams: counts.unit(), length: square.sqrt(), offset: offset / square, bag }
    }
}
