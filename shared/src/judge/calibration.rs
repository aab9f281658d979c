//! The numbers that turn evidence into probabilities and verdicts. Export fits them all.

use std::sync::Arc;

use inkprint_protocol::LineupRecord;
use serde::{Deserialize, Serialize};

use super::highlight::{Highlighter, clues};
use super::kinds::Kinds;
use super::scale::Scale;
use super::{habits, pair, round};
use crate::explain::Background;
use crate::model::{CALIBRATION, Files, Manifest, parse, upgrade};
use crate::profile::Profile;
use crate::profile::ngrams::Lexicon;
use crate::{Error, Result};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// For a pair by itself.
    pub pair: Scale,
    /// For a pair beside other writers, with a line-up's evidence.
    pub referenced: Option<Scale>,
    pub kinds: Option<Kinds>,
    /// The weights of a candidate's evidence, in the log odds against an outsider.
    pub lineup: Vec<f32>,
    /// The same, for one sentence.
    pub sentence: Vec<f32>,
    /// The probability from which a candidate is named.
    pub named_at: f32,
    /// From the fewest candidates to the most.
    pub lineup_records: Vec<LineupRecord>,
    pub highlighter: Highlighter,
    pub common_words: Vec<String>,
    /// The longest n-gram of characters.
    pub characters: usize,
    /// Older models have none.
    #[serde(default)]
    pub background: Option<Arc<Background>>,
}

impl Calibration {
    pub fn read(manifest: &Manifest, files: &Files) -> Result<Self> {
        let mut stored: serde_json::Value = parse(CALIBRATION, &manifest.checked(files, CALIBRATION)?)?;
        upgrade::calibration(&mut stored);
        let calibration: Self = serde_json::from_value(stored).map_err(|cause| Error::damaged(CALIBRATION, cause))?;
        let Self { pair, referenced, lineup, sentence, highlighter, .. } = &calibration;
        let lengths = [
            (pair::TERMS, [&pair.weights, &highlighter.grouping.pair]),
            (round::TERMS, [lineup, referenced.as_ref().map_or(lineup, |scale| &scale.weights)]),
            (clues::TERMS, [&highlighter.sampled, &highlighter.found]),
        ];
        let lengths = lengths.into_iter().flat_map(|(terms, parts)| parts.map(|part| (terms, part)));
        if lengths
            .chain([(round::TERMS, sentence), (habits::TERMS, &highlighter.habits)])
            .any(|(terms, part)| part.len() != terms)
        {
            return Err(Error::damaged(CALIBRATION, "it has the wrong number of weights"));
        }
        if calibration.background.as_ref().is_some_and(|background| !background.is_sound()) {
            return Err(Error::damaged(CALIBRATION, "the parts of its background do not fit together"));
        }
        Ok(calibration)
    }

    pub fn kinds_differ(&self, a: &Profile, b: &Profile) -> bool {
        self.kinds.as_ref().is_some_and(|kinds| kinds.differ(a, b))
    }

    pub fn lexicon(&self) -> Lexicon {
        Lexicon::new(&self.common_words, self.characters)
    }
}
