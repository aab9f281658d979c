//! A text, and what was decided about its passages before any of it is judged.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::{Extent, Why};

/// A line that ends with a sentence ends a paragraph.
pub(crate) const LINE_ENDS: [char; 3] = ['\n', '\r', '\u{2029}'];

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Given")]
pub struct Text {
    pub text: String,
    /// Where two overlap, the later holds.
    pub marks: Vec<Mark>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a text must be a string, or an object with \"text\" and \"marks\"")]
enum Given {
    Plain(String),
    Marked { text: String, marks: Vec<Mark> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// UTF-8 byte offsets.
    pub start: usize,
    pub end: usize,
    /// Why it is left out. Without a reason it is restored, and judged whatever it looks like.
    pub why: Option<Why>,
}

/// What would become of one text, by itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Screening {
    /// Sentences, cut where a quotation starts or ends.
    pub passages: Vec<Passage>,
    pub extent: Extent,
    pub oddities: Vec<Oddity>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub start: usize,
    pub end: usize,
    /// Why it is not judged.
    pub why: Option<Why>,
}

/// A character that a reader would not notice, and that may tell one copy of a text from another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Oddity {
    pub character: char,
    /// The letter that it passes for, or a space. Otherwise it is invisible.
    pub looks_like: Option<char>,
    pub offsets: Vec<usize>,
}

impl Screening {
    pub fn paragraphs<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a [Passage]> {
        self.passages.chunk_by(|a, b| !text[a.end..b.start].contains(LINE_ENDS))
    }
}

impl Mark {
    pub fn is_users(&self) -> bool {
        matches!(self.why, None | Some(Why::Excluded))
    }
}

impl Text {
    /// Excludes a passage that is judged, and restores one that is not.
    pub fn toggle(&mut self, Passage { start, end, why }: Passage) {
        match why {
            Some(Why::Excluded) => self.marks.retain(|mark| mark.why != why || mark.end <= start || end <= mark.start),
            _ => self.marks.push(Mark { start, end, why: why.is_none().then_some(Why::Excluded) }),
        }
    }

    /// Each mark moves with its passage, and goes if that was changed.
    pub fn edit(&mut self, text: String) {
        self.marks.retain_mut(|mark| follow([&mut mark.start, &mut mark.end], &self.text, &text));
        self.text = text;
    }

    pub fn is_blank(&self) -> bool {
        self.trim().is_empty()
    }

    pub fn has_sound_marks(&self) -> bool {
        self.marks.iter().all(|mark| self.get(mark.start..mark.end).is_some())
    }
}

/// Moves a span to where its passage stands after an edit. Returns whether it still stands.
pub(crate) fn follow([start, end]: [&mut usize; 2], before: &str, after: &str) -> bool {
    let passage = &before[*start..*end];
    let found = after.match_indices(passage).map(|(found, _)| found).min_by_key(|found| found.abs_diff(*start));
    found.inspect(|&found| (*start, *end) = (found, found + passage.len())).is_some()
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl From<Given> for Text {
    fn from(given: Given) -> Self {
        match given {
            Given::Plain(text) => text.into(),
            Given::Marked { text, marks } => Self { text, marks },
        }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self { text, marks: Vec::new() }
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}
