//! Finds sentences that stand elsewhere, word for word or lightly edited.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use crate::encode::Encoded;
use crate::prepare::Sentence;
use crate::profile::ngrams::tokens;

const PHRASE_WORDS: usize = 6;
/// Shorter sentences recur by habit or by chance.
const FEWEST_WORDS: usize = 8;
/// A sentence is a copy if known phrases cover more than this share of it.
const COVERED_SHARE: f32 = 0.6;

/// Every run of a few words in some texts, whatever their case and punctuation.
#[derive(Default)]
pub struct Phrases(HashSet<u64>);

impl Phrases {
    pub fn of(texts: &[Vec<Encoded>]) -> Self {
        Self(texts.iter().flatten().flat_map(|encoded| phrases(&encoded.sentence)).collect())
    }

    pub fn hold(&self, sentence: &Sentence) -> bool {
        self.cover(&phrases(sentence))
    }

    /// Returns whether they held the sentence already.
    pub fn add(&mut self, sentence: &Sentence) -> bool {
        let own = phrases(sentence);
        let was_held = self.cover(&own);
        self.0.extend(own);
        was_held
    }

    fn cover(&self, phrases: &[u64]) -> bool {
        let (mut covered, mut end) = (0, 0);
        for (start, _) in phrases.iter().enumerate().filter(|(_, phrase)| self.0.contains(phrase)) {
            covered += start + PHRASE_WORDS - start.max(end);
            end = start + PHRASE_WORDS;
        }
        let words = phrases.len() + PHRASE_WORDS - 1;
        words >= FEWEST_WORDS && covered as f32 > COVERED_SHARE * words as f32
    }
}

fn phrases(sentence: &Sentence) -> Vec<u64> {
    let lower = sentence.own.to_lowercase();
    let words = tokens(&lower).filter(|token| token.starts_with(char::is_alphanumeric));
    let words: Vec<u64> = words.map(|word| xxh3_64(word.as_bytes())).collect();
    words.windows(PHRASE_WORDS).map(|phrase| xxh3_64(bytemuck::cast_slice(phrase))).collect()
}
