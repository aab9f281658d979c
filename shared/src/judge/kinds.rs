//! Whether two texts are of different kinds, and how little their ratio then weighs.

use serde::{Deserialize, Serialize};

use crate::profile::Profile;

/// Across kinds one writer looks like two, and trials of that are few. So no ratio there goes below this power of ten.
const LOWEST: f32 = 0.95;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Kinds {
    /// Texts differ in kind from this [`gap`], which few texts of one outlet reach.
    pub cutoff: f32,
    /// The share of a `log10_lr` that held in trials whose texts differed so.
    pub trust: f32,
}

impl Kinds {
    pub fn differ(&self, a: &Profile, b: &Profile) -> bool {
        gap(a, b) > self.cutoff
    }

    pub fn weaken(&self, log10_lr: f32) -> f32 {
        let trusted = self.trust * log10_lr;
        if trusted < 0.0 { LOWEST * (trusted / LOWEST).tanh() } else { trusted }
    }
}

/// The squared distance between two kinds, over what chance alone gives texts of those lengths.
pub fn gap(a: &Profile, b: &Profile) -> f32 {
    /// In a text of this length, chance moves its kind as much as its writer and subject do.
    const NOISY_WORDS: f32 = 150.0;
    let noise = |profile: &Profile| 1.0 + NOISY_WORDS / profile.words.max(1) as f32;
    a.kind.iter().zip(&b.kind).map(|(a, b)| (a - b) * (a - b)).sum::<f32>() / (noise(a) + noise(b))
}
