//! Who wrote each sentence, and the ways in which that is shown.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::text::LINE_ENDS;
use crate::{Extent, Probabilities, Why, someone_else};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Highlighting {
    pub sentences: Vec<Highlight>,
    /// Each writer's expected share of the judged words.
    pub shares: Probabilities,
    pub extent: Extent,
    /// Why the labels are no better than guesses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Where writers were found without samples: how often that befell one writer's documents in trials.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wrongly_split: Option<f32>,
    /// The candidates' samples look like one writer's, so every probability was drawn towards even.
    pub samples_alike: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Highlight {
    /// UTF-8 byte offsets into the text as it was given.
    pub start: usize,
    pub end: usize,
    pub best: String,
    /// The probability that the previous sentence has another writer.
    pub change: f32,
    pub probabilities: Probabilities,
    /// All of it is quotation, so only its neighbours decide its label.
    pub quoted: bool,
    /// Why it shows nobody's style.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aside: Option<Why>,
    pub pinned: bool,
    /// Its words and marks that weighed most for `best` against the next writer.
    pub cues: Vec<String>,
}

/// Neighbouring sentences that are about equally likely one writer's.
pub struct Stretch {
    /// Of the first.
    pub place: usize,
    /// As shares of the document.
    pub from: f32,
    pub to: f32,
    /// Their probability, to the nearest quarter.
    pub level: f32,
}

impl Highlighting {
    /// No change of writer was found, and a single label would only look surer than it is.
    pub fn is_unsplit(&self) -> bool {
        let is_certain = |sentence: &Highlight| !sentence.pinned && sentence.probabilities.values().eq(&[1.0]);
        self.sentences.iter().all(is_certain)
    }

    /// Where the writer at a place may have written. The place after the last is someone else's.
    pub fn lane(&self, writer: usize) -> Vec<Stretch> {
        let length = self.sentences.last().map_or(1, |last| last.end) as f32;
        let mut stretches: Vec<Stretch> = Vec::new();
        for (place, Highlight { end, probabilities, aside, .. }) in self.sentences.iter().enumerate() {
            let probability =
                probabilities.get_index(writer).map_or_else(|| someone_else(probabilities), |(_, own)| *own);
            let (level, to) =
                (if aside.is_some() { 0.0 } else { (probability * 4.0).round() / 4.0 }, *end as f32 / length);
            match stretches.last_mut() {
                Some(last) if last.level == level => last.to = to,
                last => {
                    let from = last.map_or(0.0, |last| last.to);
                    stretches.push(Stretch { place, from, to, level });
                }
            }
        }
        stretches.retain(|stretch| stretch.level > 0.0);
        stretches
    }

    /// The places of the sentences of each paragraph.
    pub fn paragraphs(&self, text: &str) -> Vec<Range<usize>> {
        let paragraphs = self.sentences.chunk_by(|a, b| !text[a.end..b.start].contains(LINE_ENDS));
        let mut end = 0;
        let places = |paragraph: &[Highlight]| {
            end += paragraph.len();
            end - paragraph.len()..end
        };
        paragraphs.map(places).collect()
    }
}

impl Highlight {
    /// The place among the writers and the probability of the one to show, if any is likelier than not.
    pub fn writer(&self) -> Option<(usize, f32)> {
        let (place, _, &probability) = self.probabilities.get_full(&self.best)?;
        (probability > 0.5 && self.aside.is_none()).then_some((place, probability))
    }
}
