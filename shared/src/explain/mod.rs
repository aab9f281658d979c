//! Habits that a person can count, how usual they are, and the classical methods that rest on them.

pub mod classical;
pub mod habit;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use inkprint_protocol::Amount;
use serde::{Deserialize, Serialize};

use crate::prepare::Sentence;

/// Ordinary writing. It holds counts of common words, and neither texts nor names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Background {
    /// Each habit's uses in a thousand words. The classical methods' words come first, so it is stored as a list.
    #[serde(with = "indexmap::map::serde_seq")]
    pub rates: IndexMap<String, f32>,
    /// How those words' rates vary from text to text.
    pub deviations: Vec<f32>,
    /// Texts by as many people, with counts for those words alone.
    pub impostors: Vec<Counts>,
    /// For each classical method, the likeness below which it leans to two writers, and above which to one.
    pub cuts: BTreeMap<Amount, [[f32; 2]; 2]>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub words: usize,
    /// In the order of the background's habits.
    pub uses: Vec<u32>,
}

impl Background {
    pub fn count<'a>(&self, sentences: impl IntoIterator<Item = &'a Sentence>) -> Counts {
        let mut counts = Counts { words: 0, uses: vec![0; self.rates.len()] };
        for sentence in sentences {
            counts.words += sentence.words;
            habit::each_in(&sentence.own, |key| {
                self.rates.get_index_of(key).into_iter().for_each(|habit| counts.uses[habit] += 1)
            });
        }
        counts
    }

    pub fn is_sound(&self) -> bool {
        (1..=self.rates.len()).contains(&self.deviations.len())
            && self.impostors.iter().all(|impostor| impostor.uses.len() == self.deviations.len())
    }

    /// Up to `most` habits that both sides have more than is usual, or else that one has far more than the other.
    pub fn striking(&self, sides: &[Counts; 2], are_shared: bool, most: usize) -> Vec<usize> {
        /// In standard deviations.
        const LEAST_SURPRISE: f32 = 0.7;
        let surprise = |(habit, ordinary): (usize, &f32)| {
            let [a, b] = sides.each_ref().map(|side| (side.uses[habit] as f32, side.words as f32 / 1000.0));
            let excess = |(uses, length): (f32, f32)| (uses - ordinary * length) / (ordinary * length + 0.5).sqrt();
            let gap = (a.0 / a.1 - b.0 / b.1).abs() / ((a.0 + b.0 + 1.0) / (a.1 * b.1)).sqrt();
            let shared = excess(a).min(excess(b));
            let surprise = if are_shared {
                shared
            } else if shared < LEAST_SURPRISE && a.0.max(b.0) > 1.0 {
                gap
            } else {
                0.0
            };
            // A frequent habit has more of the texts to weigh with.
            (surprise >= LEAST_SURPRISE).then(|| (habit, surprise * (a.0 + b.0).powf(0.35)))
        };
        let mut habits: Vec<(usize, f32)> = self.rates.values().enumerate().filter_map(surprise).collect();
        habits.sort_by(|a, b| b.1.total_cmp(&a.1));
        habits.into_iter().take(most).map(|(habit, _)| habit).collect()
    }
}

impl Counts {
    /// In a thousand words.
    pub fn rate(&self, habit: usize) -> f32 {
        1000.0 * self.uses[habit] as f32 / self.words.max(1) as f32
    }
}
