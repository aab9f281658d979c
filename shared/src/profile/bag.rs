//! A vector for each of the commonest n-grams. Through their sum, habits that go together count as alike.

use super::Sparse;
use super::ngrams::{self, SLOTS};
use crate::model::{Matrix, SIX_BITS, Weights};
use crate::vector::add_scaled;
use crate::{Error, Result};

const VECTORS: &str = "profile.bag";
/// The slot of each of those rows.
const ROW_SLOTS: &str = "profile.bag_slots";
pub const DIMENSIONS: usize = 64;

pub struct Bag {
    pub vectors: Vec<f32>,
    slots: Vec<usize>,
    rows: Vec<u32>,
}

impl Bag {
    pub fn new(slots: Vec<usize>, vectors: Vec<f32>) -> Self {
        let mut rows = vec![u32::MAX; SLOTS];
        slots.iter().zip(0..).for_each(|(&slot, row)| rows[slot] = row);
        Self { vectors, slots, rows }
    }

    /// It makes nothing of any text.
    pub fn empty() -> Self {
        Self::new(vec![0], vec![0.0; DIMENSIONS])
    }

    pub fn read(weights: &Weights) -> Result<Self> {
        let rows = weights.matrices.get(VECTORS).map_or(0, |vectors| vectors.dims()[0]);
        let vectors = weights.get(VECTORS, [rows, DIMENSIONS])?.floats();
        let slots = weights.get(ROW_SLOTS, [1, rows])?.floats();
        let slots: Vec<usize> = slots.into_iter().map(|slot| slot as usize).collect();
        if slots.iter().any(|&slot| slot >= SLOTS) {
            return Err(Error::damaged(ROW_SLOTS, "it points outside the table"));
        }
        Ok(Self::new(slots, vectors))
    }

    pub fn matrices(self) -> [(String, Matrix); 2] {
        let vectors = Matrix::Float { dims: [self.slots.len(), DIMENSIONS], values: self.vectors };
        let slots = Matrix::row(self.slots.iter().map(|&slot| slot as f32).collect());
        [(VECTORS.to_owned(), vectors.quantised_to(|_| SIX_BITS)), (ROW_SLOTS.to_owned(), slots)]
    }

    pub fn row(&self, feature: u32) -> Option<usize> {
        Some(self.rows[ngrams::slot(feature)]).filter(|&row| row != u32::MAX).map(|row| row as usize)
    }

    pub fn sum(&self, counts: &Sparse) -> Vec<f32> {
        let mut sum = vec![0.0; DIMENSIONS];
        for (row, count) in counts.0.iter().filter_map(|&(feature, count)| Some((self.row(feature)?, count))) {
            add_scaled(&mut sum, &self.vectors[row * DIMENSIONS..], count);
        }
        sum
    }
}
