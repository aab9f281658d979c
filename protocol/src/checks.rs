//! The parts of a reply that say how far to trust it.

use serde::{Deserialize, Serialize};

use crate::Verdict;

/// How many words were judged, and what was set aside.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extent {
    pub words: usize,
    pub quoted_words: usize,
    /// In passages that stand on the other side too, or earlier on this one.
    pub repeated_words: usize,
    /// In boilerplate, and in what is not running English.
    pub other_words: usize,
    /// In passages that are marked to be left out.
    pub marked_words: usize,
    /// Those of `words` that are judged because the user said so.
    pub restored_words: usize,
    pub set_aside: Vec<Aside>,
}

/// A passage that was not judged.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aside {
    /// The place of its text among that side's, from 0.
    pub text: usize,
    /// UTF-8 byte offsets into that text as it was given.
    pub start: usize,
    pub end: usize,
    pub why: Why,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Quotation,
    Shared,
    Repeated,
    Duplicate,
    Boilerplate,
    NotProse,
    /// The rest are only ever marked: this one by the user, and the others by a file's reader.
    Excluded,
    Navigation,
    Header,
    Footnote,
    Comment,
    Signature,
    EarlierMessage,
    Garbled,
}

/// One known text, judged against its writer's others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SelfTest {
    pub text: usize,
    pub log10_lr: f32,
    pub verdict: Verdict,
    pub kinds_differ: bool,
}

/// How much text a comparison has, by its shorter side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Paragraph,
    Page,
    OneText,
    SeveralTexts,
}

impl Amount {
    pub const ALL: [Self; 4] = [Self::Paragraph, Self::Page, Self::OneText, Self::SeveralTexts];
    pub const PARAGRAPH_WORDS: usize = 150;
    pub const PAGE_WORDS: usize = 300;

    pub fn of(words: usize, known_texts: usize) -> Self {
        match (words, known_texts) {
            (..Self::PARAGRAPH_WORDS, _) => Self::Paragraph,
            (..Self::PAGE_WORDS, _) => Self::Page,
            (_, ..2) => Self::OneText,
            _ => Self::SeveralTexts,
        }
    }
}

/// How comparisons with this much text did, on writers that the model never saw.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub amount: Amount,
    pub pairs: usize,
    /// Of the pairs by two writers.
    pub wrongly_same: f32,
    /// Of the pairs by one writer.
    pub wrongly_different: f32,
    /// The share of pairs by two writers whose ratio was at least this one's, in the hardest outlet.
    pub chance_match: f32,
}

/// How line-ups of about this size did, with a questioned text of about this length.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LineupRecord {
    /// The fewest and the most.
    pub candidates: [usize; 2],
    pub is_long: bool,
    pub cases: usize,
    /// The share of outsiders' texts for which a candidate was named.
    pub pinned: f32,
    /// The share of candidates' texts for which another candidate was named.
    pub misnamed: f32,
}

impl LineupRecord {
    pub fn is_long(words: usize) -> bool {
        words >= Amount::PAGE_WORDS
    }
}
