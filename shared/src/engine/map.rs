//! Which documents of a pile seem to share a writer?

use inkprint_protocol::wording::words;
use inkprint_protocol::{FEWEST_WORDS, Map, Mapped, Why};
use rayon::prelude::*;

use super::Engine;
use crate::encode::Encoded;
use crate::judge::pile::{Pile, plane};
use crate::profile::Profile;
use crate::screen::Body;
use crate::vector::unit;

const FEWEST_DOCUMENTS: usize = 3;

impl Engine {
    pub(super) fn map(&self, texts: &[Vec<Encoded>]) -> Map {
        // Screened together, so that a shared passage or footer joins no two documents.
        let Body { texts, extent, .. } = Body::alone(texts, &self.profiler.lexicon);
        let lengths = texts.iter().map(|text| crate::profile::words(text)).enumerate();
        let (kept, slight): (Vec<(usize, usize)>, Vec<_>) = lengths.partition(|(_, length)| *length >= FEWEST_WORDS);
        let why = |(text, length): (usize, usize)| {
            let first = extent.set_aside.get(extent.set_aside.partition_point(|aside| aside.text < text));
            match first.filter(|aside| aside.text == text && aside.why == Why::Duplicate) {
                Some(_) => (text, "it repeats an earlier document".to_owned()),
                None => {
                    (text, format!("it has {} of its own in running English, and needs {FEWEST_WORDS}", words(length)))
                }
            }
        };
        let left_out = slight.into_iter().map(why).collect();
        if kept.len() < FEWEST_DOCUMENTS {
            let reason = format!(
                "A map needs {FEWEST_DOCUMENTS} different documents, each with {FEWEST_WORDS} words of English or more."
            );
            return Map { left_out, reason: Some(reason), ..Map::default() };
        }
        let profiles: Vec<Profile> = kept.par_iter().map(|(text, _)| self.profiler.profile(&texts[*text])).collect();
        let pile = Pile::new(&profiles, &self.calibration);
        let (groups, positions) = (pile.groups(), plane::positions(&pile.nearest));
        let mapped = |(place, &(text, words)): (usize, &(usize, usize))| Mapped {
            text,
            words,
            position: positions[place],
            vector: unit(profiles[place].vector.clone()),
            nearest: pile.nearest[place].clone(),
        };
        let documents = kept.iter().enumerate().map(mapped).collect();
        Map { documents, outliers: pile.outliers(&groups), groups, tree: pile.tree, left_out, reason: None }
    }
}
