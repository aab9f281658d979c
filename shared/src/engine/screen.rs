//! Sets repeated sentences aside, and says when what is left cannot be judged.

use std::collections::HashSet;

use inkprint_protocol::wording::words;
use inkprint_protocol::{Extent, FEWEST_WORDS};

use crate::encode::Encoded;
use crate::profile::ngrams::Lexicon;

/// Shorter sentences recur by habit or by chance.
const FEWEST_COPIED_WORDS: usize = 8;
/// With fewer common words than this share, a text is a list, code or another language.
const LEAST_COMMON_SHARE: f32 = 0.25;

pub type Wordings<'a> = HashSet<&'a str>;

pub fn wordings(texts: &[Vec<Encoded>]) -> Wordings<'_> {
    texts.iter().flatten().map(|encoded| encoded.sentence.own.as_str()).collect()
}

/// One side of a comparison.
pub struct Body {
    pub texts: Vec<Vec<Encoded>>,
    pub extent: Extent,
    copied_words: usize,
}

impl Body {
    /// Keeps each long sentence once, and none that is in `samples`: a copy says nothing about style.
    pub fn new(texts: &[Vec<Encoded>], samples: &Wordings) -> Self {
        let mut body = Self { texts: Vec::new(), extent: Extent::default(), copied_words: 0 };
        let mut seen = Wordings::default();
        for text in texts {
            let is_duplicate = text.iter().all(|encoded| seen.contains(encoded.sentence.own.as_str()));
            let mut kept = Vec::new();
            for encoded in text {
                let sentence = &encoded.sentence;
                let (is_long, is_new) = (sentence.words >= FEWEST_COPIED_WORDS, seen.insert(&sentence.own));
                let is_copied = is_long && samples.contains(sentence.own.as_str());
                body.extent.quoted_words += sentence.quoted_words;
                body.copied_words += if is_copied { sentence.words } else { 0 };
                if is_duplicate || is_copied || is_long && !is_new {
                    body.extent.repeated_words += sentence.words;
                } else {
                    body.extent.words += sentence.words;
                    kept.push(encoded.clone());
                }
            }
            body.texts.push(kept);
        }
        body
    }

    /// Why this gets no verdict, in a sentence about `subject`.
    pub fn objection(&self, subject: &str, lexicon: &Lexicon) -> Option<String> {
        let Extent { words: own, quoted_words, repeated_words } = self.extent;
        if self.is_copy() {
            Some(format!(
                "{subject} is mostly a copy of the known writing, word for word. That says nothing about who wrote it."
            ))
        } else if own < FEWEST_WORDS {
            let besides = if quoted_words + repeated_words > 0 { " besides quotations and repeats" } else { "" };
            Some(format!(
                "{subject} has {}{besides}. At least {FEWEST_WORDS} are needed, and a few hundred are better.",
                words(own)
            ))
        } else if !self.is_prose(lexicon) {
            Some(format!(
                "{subject} does not read as running English. Other languages, code, tables and lists cannot be judged."
            ))
        } else {
            None
        }
    }

    /// A lone sentence gets no verdict, but its probabilities are calibrated.
    pub fn is_merely_short(&self, lexicon: &Lexicon) -> bool {
        !self.is_copy() && self.is_prose(lexicon)
    }

    fn is_copy(&self) -> bool {
        self.copied_words > self.extent.words
    }

    fn is_prose(&self, lexicon: &Lexicon) -> bool {
        lexicon.share(self.texts.iter().flatten().map(|encoded| encoded.sentence.own.as_str())) >= LEAST_COMMON_SHARE
    }
}
