//! The likelihood ratio for two profiles: one writer, against two writers of the same kind of text.

use std::f32::consts::LN_10;

use inkprint_protocol::Verdict;

use super::{Calibration, by_length, scale};
use crate::profile::Profile;
use crate::vector::{cosine, dot};

pub const TERMS: usize = 28;
/// Calibration has a few thousand trials, which cannot vouch for a ratio beyond this power of ten.
const LARGEST: f32 = 3.0;

/// How alike two profiles are, in terms that each grow or fade with the texts' lengths.
pub fn evidence(known: &Profile, questioned: &Profile) -> Vec<f32> {
    let (a, b) = (&known.vector, &questioned.vector);
    // Texts of an unfamiliar kind all lie one way from the centre. That raises the cosine, but not the distance.
    let distance = (dot(a, a) + dot(b, b) - 2.0 * dot(a, b)).max(1e-3).ln();
    let likeness = [
        1.0,
        cosine(a, b),
        distance,
        cosine(&known.manner, &questioned.manner),
        known.ngrams.dot(&questioned.ngrams).max(0.0).sqrt(),
        known.crowding + questioned.crowding,
        known.coherence.sqrt(),
    ];
    let lengths = [
        1.0,
        scale(known.words.min(questioned.words)),
        scale(known.words.max(questioned.words)),
        1.0 - 1.0 / known.texts as f32,
    ];
    by_length(&likeness, &lengths)
}

pub fn log10_lr(known: &Profile, questioned: &Profile, calibration: &Calibration) -> f32 {
    weigh(&evidence(known, questioned), &calibration.pair)
}

/// The `log10_lr` of some evidence.
pub fn weigh(evidence: &[f32], weights: &[f32]) -> f32 {
    LARGEST * (dot(evidence, weights) / LN_10 / LARGEST).tanh()
}

pub fn verdict(log10_lr: f32, calibration: &Calibration) -> Verdict {
    match calibration.thresholds {
        [different, _] if log10_lr <= different => Verdict::Different,
        [_, same] if log10_lr >= same => Verdict::Same,
        _ => Verdict::Undecided,
    }
}
