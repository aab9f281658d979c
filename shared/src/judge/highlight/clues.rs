//! Blends all that speaks for each writer at each sentence into probabilities.
//!
//! A chain alone takes neighbours for independent witnesses, and is far too sure. So its results are only terms.

use inkprint_protocol::Kind;

use super::{Document, chain};
use crate::judge::by_length;
use crate::judge::lineup::probabilities;
use crate::vector::{dot, mean};

pub const TERMS: usize = 24;
/// The places among the terms of a constant, and of the logarithm of the probability in a chain that knows no seams.
pub const CONSTANT: usize = 0;
pub const SEAMLESS: usize = 2;
/// The chance of a new run where no seam shows.
const LEAST_RESTART: f32 = 0.02;
const SEAMLESS_RESTART: f32 = 0.15;

/// Log odds, for each writer.
pub struct Clues {
    /// Of each sentence by itself.
    pub sentences: Vec<Vec<f32>>,
    /// Of each sentence's passage.
    pub passages: Vec<Vec<f32>>,
    /// Of all the sentences that seem to be that writer's.
    pub writers: Vec<f32>,
}

/// What the whole document says about one sentence.
#[derive(Debug, Clone, PartialEq)]
pub struct Belief {
    /// What they lack of 1 belongs to someone else.
    pub probabilities: Vec<f32>,
    /// The probability that the previous sentence has another writer.
    pub change: f32,
}

impl Clues {
    /// The writers' probabilities in a chain whose runs start at the seams.
    pub fn along_seams(&self, document: &Document) -> Vec<Vec<f32>> {
        chain::probabilities(&self.sentences, |place| restart(document, place))
    }

    /// For each sentence and writer.
    pub fn terms(&self, document: &Document) -> Vec<Vec<Vec<f32>>> {
        let (seamed, seamless) =
            (self.along_seams(document), chain::probabilities(&self.sentences, |_| SEAMLESS_RESTART));
        let count = self.writers.len() as f32;
        let shares = mean(self.writers.len(), seamed.iter().map(|row| (row.as_slice(), 1.0)));
        let (flows, logarithm) = ([1.0, document.is_flowing().into()], |probability: f32| (probability + 1e-4).ln());
        let of_sentence = |place: usize| {
            let [seamed, own, passage] = [&seamed, &self.sentences, &self.passages].map(|rows| &rows[place]);
            let of_writer = |writer: usize| {
                let terms = [
                    1.0,
                    logarithm(seamless[place][writer]),
                    logarithm(seamed[writer]),
                    seamed[writer],
                    count.ln(),
                    count.recip(),
                    (shares[writer] + 0.02).ln(),
                    own[writer].clamp(-8.0, 8.0),
                    passage[writer],
                    self.writers[writer],
                    dot(seamed, passage),
                    dot(seamed, &self.writers),
                ];
                by_length(&terms, &flows)
            };
            (0..self.writers.len()).map(of_writer).collect()
        };
        (0..self.sentences.len()).map(of_sentence).collect()
    }

    /// `pinned` has the writer whom the user gave each sentence. `doubt` is the share of an even chance in each belief.
    pub fn beliefs(&self, document: &Document, pinned: &[Option<usize>], weights: &[f32], doubt: f32) -> Vec<Belief> {
        let of_sentence = |(terms, pin): (&Vec<Vec<f32>>, &Option<usize>)| match pin {
            Some(pin) => (0..terms.len()).map(|writer| (writer == *pin).into()).collect(),
            None => {
                let (log_odds, even): (Vec<f32>, f32) =
                    (terms.iter().map(|terms| dot(terms, weights)).collect(), 1.0 / (terms.len() + 1) as f32);
                probabilities(&log_odds).iter().map(|probability| probability + doubt * (even - probability)).collect()
            }
        };
        with_changes(self.terms(document).iter().zip(pinned).map(of_sentence).collect(), document)
    }

    /// Makes the pinned sentences certain, for their neighbours to follow.
    pub fn pinning(mut self, pinned: &[Option<usize>]) -> Self {
        for (row, pin) in self.sentences.iter_mut().zip(pinned).filter_map(|(row, pin)| Some((row, (*pin)?))) {
            row.iter_mut().enumerate().for_each(|(writer, odds)| *odds = if writer == pin { 0.0 } else { -20.0 });
        }
        self
    }
}

fn restart(document: &Document, place: usize) -> f32 {
    LEAST_RESTART + (1.0 - LEAST_RESTART) * document.seams[place]
}

pub fn with_changes(rows: Vec<Vec<f32>>, document: &Document) -> Vec<Belief> {
    let whole = |row: &[f32]| [row, &[(1.0 - row.iter().sum::<f32>()).max(0.0)]].concat();
    let change = |place: usize| {
        let (before, here, seam) = (whole(&rows[place - 1]), whole(&rows[place]), document.seams[place]);
        // Across a seam the writers are independent. Elsewhere only as much changes as must.
        let least = 1.0 - before.iter().zip(&here).map(|(a, b)| a.min(*b)).sum::<f32>();
        match (document.pins[place - 1].zip(document.pins[place]), document.kind) {
            (None, Kind::Thread) => seam,
            _ => (least + seam * (1.0 - dot(&before, &here) - least)).clamp(0.0, 1.0),
        }
    };
    let changes: Vec<f32> = (0..rows.len()).map(|place| if place == 0 { 0.0 } else { change(place) }).collect();
    rows.into_iter().zip(changes).map(|(probabilities, change)| Belief { probabilities, change }).collect()
}
