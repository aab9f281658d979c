//! Who wrote each sentence: its own evidence, smoothed by its neighbours'.

mod chain;
mod writers;

use inkprint_protocol::Kind;
use rayon::prelude::*;

pub use chain::Belief;
pub use writers::{FITTED_WORDS, Passage, Writers};

use super::Calibration;
use super::lineup::Lineup;
use crate::profile::Profile;
use crate::vector::dot;

/// The chance that a new run of sentences is by someone who is not a candidate.
const OUTSIDER_SHARE: f32 = 0.05;

/// The chance that a new run starts at any one sentence.
fn restart_chance(kind: Kind) -> f32 {
    match kind {
        Kind::Article => 0.15,
        Kind::Thread => 0.35,
    }
}

/// Beliefs over the candidates and then someone else.
pub fn with_samples(lineup: &Lineup, sentences: &[Profile], kind: Kind, calibration: &Calibration) -> Vec<Belief> {
    let count = lineup.candidates.len();
    let log_likelihoods = |sentence: &Profile| match sentence.words {
        0 => vec![0.0; count + 1],
        _ => lineup
            .evidence(sentence, calibration)
            .iter()
            .map(|terms| dot(terms, &calibration.sentence) + (count as f32).ln())
            .chain([0.0])
            .collect(),
    };
    let mut shares = vec![(1.0 - OUTSIDER_SHARE) / count as f32; count];
    shares.push(OUTSIDER_SHARE);
    chain::beliefs(&sentences.par_iter().map(log_likelihoods).collect::<Vec<_>>(), &shares, restart_chance(kind))
}

/// Beliefs over as many writers as the sentences show, numbered as they first appear.
pub fn without_samples(sentences: &[Passage], kind: Kind, writers: &Writers) -> Vec<Belief> {
    let log_likelihoods = writers.log_likelihoods(sentences, restart_chance(kind));
    let count = log_likelihoods.first().map_or(1, Vec::len);
    chain::beliefs(&log_likelihoods, &vec![1.0 / count as f32; count], restart_chance(kind))
}
