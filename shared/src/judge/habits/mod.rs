//! Two classifiers that are fitted to the candidates' samples on the spot. A sentence is too short for profiles alone.

mod discriminant;
mod tally;

use discriminant::Discriminant;
pub use tally::Tally;

use super::{by_length, size};
use crate::encode::Encoded;
use crate::profile::ngrams::FAMILIES;
use crate::profile::{Profiler, words};
use crate::vector::{centre, dot};

/// For each length term: one for each family of n-grams, and the discriminant's two.
const LIKENESSES: usize = FAMILIES + 2;
const LENGTHS: usize = 3;
pub const TERMS: usize = LIKENESSES * LENGTHS;

pub struct Habits<'a> {
    pub tally: Tally,
    discriminant: Discriminant<'a>,
    /// The mean of the candidates' samples.
    words: usize,
}

impl<'a> Habits<'a> {
    /// Each candidate's texts.
    pub fn new(candidates: &[Vec<&[Encoded]>], profiler: &'a Profiler) -> Self {
        let (tally, discriminant) =
            rayon::join(|| Tally::new(candidates, &profiler.lexicon), || Discriminant::new(candidates, profiler));
        let total: usize = candidates.iter().flatten().map(|text| words(text)).sum();
        Self { tally, discriminant, words: total / candidates.len() }
    }

    /// The terms for each candidate, from the candidates' mean.
    pub fn evidence(&self, questioned: &[Encoded]) -> Vec<Vec<f32>> {
        let (families, vectors) = (self.tally.scores(questioned, None), self.discriminant.scores(questioned));
        let mut likenesses: Vec<Vec<f32>> = families.iter().zip(&vectors).map(|(a, b)| [&a[..], b].concat()).collect();
        centre(&mut likenesses);
        let lengths = self.lengths(questioned);
        likenesses.iter().map(|likeness| by_length(likeness, &lengths)).collect()
    }

    /// What they add to each candidate's log odds.
    pub fn log_odds(&self, questioned: &[Encoded], weights: &[f32]) -> Vec<f32> {
        self.evidence(questioned).iter().map(|terms| dot(terms, weights)).collect()
    }

    /// What `weights` make of each family's score, for this text.
    pub fn family_weights(&self, questioned: &[Encoded], weights: &[f32]) -> [f32; FAMILIES] {
        let lengths = self.lengths(questioned);
        std::array::from_fn(|family| dot(&weights[family * LENGTHS..][..LENGTHS], &lengths))
    }

    fn lengths(&self, questioned: &[Encoded]) -> [f32; LENGTHS] {
        [1.0, size(words(questioned)), size(self.words)]
    }
}
