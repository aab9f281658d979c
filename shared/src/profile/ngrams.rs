//! Hashed n-grams of characters, of words, and of a skeleton that keeps only the common words.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use super::Sparse;

/// A feature's top bits name its family, and the rest are a hash.
pub const FAMILIES: usize = 8;
/// The table of weights, indexed by a feature's top 20 bits. It holds no text.
pub const WEIGHT_DIMS: [usize; 2] = [1024, 1024];
pub const SLOTS: usize = WEIGHT_DIMS[0] * WEIGHT_DIMS[1];

const ENDINGS: [&str; 12] = ["ing", "ed", "ly", "ion", "ment", "ness", "ity", "er", "est", "al", "ive", "s"];

pub fn slot(feature: u32) -> usize {
    (feature >> (u32::BITS - SLOTS.ilog2())) as usize
}

pub fn family(feature: u32) -> usize {
    (feature >> (u32::BITS - FAMILIES.ilog2())) as usize
}

/// The words and the single punctuation marks of a prepared sentence.
pub fn tokens(sentence: &str) -> impl Iterator<Item = &str> {
    let is_inner = |c: char| c.is_alphanumeric() || c == '\'';
    let mut rest = sentence;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let word = rest[..rest.find(|c| !is_inner(c)).unwrap_or(rest.len())].trim_end_matches('\'');
        let token;
        (token, rest) = rest.split_at(if first.is_alphanumeric() { word.len() } else { first.len_utf8() });
        Some(token)
    })
}

pub struct Lexicon {
    /// The commonest words of the training texts, in lower case.
    common: HashSet<String>,
    /// The longest n-gram of characters.
    characters: usize,
}

impl Lexicon {
    pub fn new(words: &[String], characters: usize) -> Self {
        Self { common: words.iter().cloned().collect(), characters }
    }

    /// With the longer n-grams of characters too, which show a subject as much as a writer.
    pub fn with_every_family(&self) -> Self {
        Self { common: self.common.clone(), characters: 4 }
    }

    pub fn is_common(&self, lower_case: &str) -> bool {
        self.common.contains(lower_case)
    }

    /// The share of the words that are common ones: about 0.6 in running English.
    pub fn share<'a>(&self, sentences: impl Iterator<Item = &'a str>) -> f32 {
        let words = sentences.flat_map(tokens).filter(|token| token.starts_with(char::is_alphanumeric));
        let (common, all) = words
            .fold((0, 0), |(common, all), word| (common + usize::from(self.is_common(&word.to_lowercase())), all + 1));
        common as f32 / all.max(1) as f32
    }

    /// Each n-gram's damped count. None reaches across a sentence's end.
    pub fn count<'a>(&self, sentences: impl Iterator<Item = &'a str>) -> Sparse {
        let mut features = Vec::new();
        for sentence in sentences {
            let mut add = |units: &[u64], families: &[(usize, u32)]| {
                for &(length, family) in families {
                    features.extend(units.windows(length).map(|gram| feature(gram, family)));
                }
            };
            let (words, skeleton): (Vec<u64>, Vec<u64>) = tokens(sentence).map(|token| self.hashes(token)).unzip();
            add(
                &framed(sentence.chars().map(u64::from), ' '.into()),
                &[(1, 0), (2, 0), (3, 1), (4, 2)][..self.characters.min(4)],
            );
            add(&words, &[(1, 3)]);
            add(&framed(words.into_iter(), 1), &[(2, 4)]);
            add(&framed(skeleton.into_iter(), 1), &[(2, 5), (3, 6), (4, 7)]);
        }
        features.sort_unstable();
        Sparse(features.chunk_by(|a, b| a == b).map(|run| (run[0], 1.0 + (run.len() as f32).ln())).collect())
    }

    /// A token as a word, and as a part of the skeleton.
    fn hashes(&self, token: &str) -> (u64, u64) {
        let lower = token.to_lowercase();
        let bone = if self.is_common(&lower) || !token.starts_with(char::is_alphanumeric) {
            token
        } else if token.starts_with(char::is_numeric) {
            "0"
        } else if token.starts_with(char::is_uppercase) {
            "Xx"
        } else {
            ENDINGS.into_iter().find(|ending| lower.ends_with(ending)).unwrap_or("xx")
        };
        (xxh3_64(lower.as_bytes()), xxh3_64(bone.as_bytes()))
    }
}

/// With an edge at each end, so that openings and closings are features too.
fn framed(units: impl Iterator<Item = u64>, edge: u64) -> Vec<u64> {
    [edge].into_iter().chain(units).chain([edge]).collect()
}

fn feature(gram: &[u64], family: u32) -> u32 {
    let family_bits = FAMILIES.ilog2();
    (family << (u32::BITS - family_bits)) | (xxh3_64(bytemuck::cast_slice(gram)) as u32 >> family_bits)
}
