//! The clues to a document's writers, where there are samples of theirs.

use rayon::prelude::*;

use super::{Clues, Document};
use crate::encode::Encoded;
use crate::judge::habits::Habits;
use crate::judge::lineup::Lineup;
use crate::judge::{Calibration, best};
use crate::profile::{Profiler, words};
use crate::vector::dot;

/// The candidates, ready to be tried on a document.
pub struct Sampled<'a> {
    pub lineup: Lineup,
    pub habits: Habits<'a>,
    pub profiler: &'a Profiler,
}

impl Sampled<'_> {
    pub fn clues(&self, document: &Document, calibration: &Calibration) -> Clues {
        let count = self.lineup.candidates.len();
        let log_odds = |text: &[Encoded], weights: &[f32]| -> Vec<f32> {
            let evidence = self.lineup.evidence(&self.profiler.profile(text), calibration);
            evidence.iter().map(|terms| if words(text) == 0 { 0.0 } else { dot(terms, weights) }).collect()
        };
        // Beyond this a line-up's odds say more about the length of a text than about its writer.
        let of_text = |text: &[Encoded]| -> Vec<f32> {
            log_odds(text, &calibration.lineup)
                .iter()
                .map(|odds| 8.0 * ((odds + (count as f32).ln()) / 8.0).tanh())
                .collect()
        };
        let of_sentence = |sentence: &[Encoded]| {
            let habits = self.habits.log_odds(sentence, &calibration.highlighter.habits);
            let both = log_odds(sentence, &calibration.sentence).into_iter().zip(habits);
            both.map(|(odds, habit)| if words(sentence) == 0 { 0.0 } else { odds + habit }).collect()
        };
        let passages = document.passages().into_par_iter();
        let mut clues = Clues {
            sentences: document.sentences.par_chunks(1).map(of_sentence).collect(),
            passages: passages
                .flat_map_iter(|passage| vec![of_text(&document.sentences[passage.clone()]); passage.len()])
                .collect(),
            writers: Vec::new(),
        }
        .pinning(&document.pins);

        let mut parts = vec![Vec::new(); count];
        for (row, sentence) in clues.along_seams(document).iter().zip(&document.sentences) {
            parts[best(row)].push(sentence.clone());
        }
        clues.writers = parts.par_iter().enumerate().map(|(writer, part)| of_text(part)[writer]).collect();
        clues
    }
}
