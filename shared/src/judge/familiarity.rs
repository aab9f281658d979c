//! How far a match can be trusted, by how much the texts resemble any that the model has seen.
//!
//! In a kind of writing that it has never met, such as plays, everyone seems to share the same rare habits.

use serde::{Deserialize, Serialize};

use super::size;
use crate::profile::Profile;

/// Calibration sees no longer texts.
pub const FITTED_WORDS: usize = 900;

/// The share of its `log10_lr` that a match between the least familiar texts keeps.
const LEAST_TRUST: f32 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Familiarity {
    /// How crowding grows with a text's size alone.
    pub slope: f32,
    /// Up to the first a pair is trusted least, and from the second fully.
    pub bounds: [f32; 2],
}

impl Familiarity {
    /// `texts` are pairs of a part and its whole.
    pub fn slope<'a>(texts: impl Iterator<Item = (&'a Profile, &'a Profile)>) -> f32 {
        let (rise, run) = texts.fold((0.0, 1e-6), |(rise, run), (part, whole)| {
            (rise + whole.crowding - part.crowding, run + size(whole.words) - size(part.words))
        });
        rise / run
    }

    pub fn of(&self, known: &Profile, questioned: &Profile) -> f32 {
        let of = |side: &Profile| side.crowding - self.slope * size((side.words / side.texts).min(FITTED_WORDS));
        (of(known) + of(questioned)) / 2.0
    }

    pub fn temper(&self, log10_lr: f32, familiarity: f32) -> f32 {
        let [low, high] = self.bounds;
        let along = ((familiarity - low) / (high - low).max(1e-6)).clamp(0.0, 1.0);
        log10_lr.min(log10_lr * (LEAST_TRUST + (1.0 - LEAST_TRUST) * along))
    }
}
