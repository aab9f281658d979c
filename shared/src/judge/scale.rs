//! From evidence to a likelihood ratio, from the ratio to a verdict, and how such verdicts did in trials.

use std::f32::consts::LN_10;

use inkprint_protocol::{Amount, Record, Spread, Verdict};
use serde::{Deserialize, Serialize};

use super::familiarity::Familiarity;
use crate::profile::Profile;
use crate::vector::dot;

/// Calibration has a few thousand trials, which cannot vouch for a ratio beyond this power of ten.
const LARGEST: f32 = 3.0;
/// How finely the trials' ratios are tabled.
const MARKS_A_POWER: f32 = 10.0;
/// An outlet with fewer trials shows no rate of its own.
const FEWEST_PAIRS: usize = 400;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    /// The weights of the evidence, in the natural logarithm of the likelihood ratio.
    pub weights: Vec<f32>,
    /// None where references show what is usual.
    pub familiarity: Option<Familiarity>,
    /// For each amount of text, the `log10_lr` up to which writers are "different", and from which they are the "same".
    pub thresholds: [[f32; 2]; Amount::ALL.len()],
    pub tallies: Vec<Tally>,
}

/// The trials with one amount of text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    amount: Amount,
    pairs: usize,
    wrongly_same: f32,
    wrongly_different: f32,
    /// For each mark, the share of pairs by two writers whose ratio reached it, in the outlet where most did.
    reached: Vec<f32>,
    /// Older models have none.
    #[serde(default)]
    spread: Option<Spread>,
}

impl Scale {
    pub fn log10_lr(&self, evidence: &[f32]) -> f32 {
        LARGEST * (dot(evidence, &self.weights) / LN_10 / LARGEST).tanh()
    }

    pub fn familiarity(&self, known: &Profile, questioned: &Profile) -> f32 {
        self.familiarity.map_or(0.0, |familiarity| familiarity.of(known, questioned))
    }

    /// The `log10_lr` of some evidence about texts that are this familiar.
    pub fn tempered(&self, evidence: &[f32], familiarity: f32) -> f32 {
        let log10_lr = self.log10_lr(evidence);
        self.familiarity.map_or(log10_lr, |rule| rule.temper(log10_lr, familiarity))
    }

    pub fn verdict(&self, amount: Amount, log10_lr: f32) -> Verdict {
        match self.thresholds[amount as usize] {
            [different, _] if log10_lr <= different => Verdict::Different,
            [_, same] if log10_lr >= same => Verdict::Same,
            _ => Verdict::Undecided,
        }
    }

    /// Each outlet's trials: a `log10_lr`, and whether one writer wrote both sides.
    pub fn tally(&self, amount: Amount, outlets: &[&[(f32, bool)]]) -> Tally {
        let all = outlets.concat();
        let wrongly = |is_same: bool, verdict: Verdict| {
            let (wrong, pairs) = count(&all, is_same, |ratio| self.verdict(amount, ratio) == verdict);
            wrong / pairs.max(1.0)
        };
        // One more than was seen, for that no trial reached a ratio does not show that none would.
        let in_hardest = |least: usize| {
            let ample = outlets.iter().copied().filter(|trials| trials.len() >= FEWEST_PAIRS).chain([all.as_slice()]);
            let counts = ample.map(|trials| count(trials, false, |ratio| mark(ratio) >= least));
            counts.map(|(reached, pairs)| (reached + 1.0) / (pairs + 1.0)).fold(0.0, f32::max)
        };
        Tally {
            amount,
            pairs: all.len(),
            wrongly_same: wrongly(false, Verdict::Same),
            wrongly_different: wrongly(true, Verdict::Different),
            reached: (0..=mark(LARGEST)).map(in_hardest).collect(),
            spread: Some(Spread::of(&all)),
        }
    }

    pub fn spread(&self, amount: Amount) -> Option<Spread> {
        self.tallies.iter().find(|tally| tally.amount == amount)?.spread.clone()
    }

    pub fn record(&self, amount: Amount, log10_lr: f32) -> Option<Record> {
        let Tally { pairs, wrongly_same, wrongly_different, ref reached, .. } =
            *self.tallies.iter().find(|tally| tally.amount == amount)?;
        Some(Record { amount, pairs, wrongly_same, wrongly_different, chance_match: *reached.get(mark(log10_lr))? })
    }
}

/// Of the pairs by one writer, or of those by two: how many hold, and how many there are.
fn count(trials: &[(f32, bool)], is_same: bool, holds: impl Fn(f32) -> bool) -> (f32, f32) {
    let ratios = || trials.iter().filter(|trial| trial.1 == is_same);
    (ratios().filter(|trial| holds(trial.0)).count() as f32, ratios().count() as f32)
}

pub fn amount(known: &Profile, questioned: &Profile) -> Amount {
    Amount::of(known.words.min(questioned.words), known.texts)
}

fn mark(log10_lr: f32) -> usize {
    ((log10_lr + LARGEST) * MARKS_A_POWER) as usize
}
