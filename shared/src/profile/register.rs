//! The rates that differ most between kinds of text, after Biber (1988): persons, tenses, formality and the like.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::ngrams::{Lexicon, tokens};

const GROUPS: [&str; 20] = [
    "i me my myself i'm i've i'd i'll",
    "we us our we're we've",
    "you your you're",
    "he she him her his",
    "it it's",
    "said says told",
    "was were had",
    "is are has",
    "will shall must should may",
    "would could might",
    "not no never nothing",
    "the",
    "a an",
    "of",
    "but so though yet",
    "very really just quite rather",
    "be been being",
    "by",
    "that which who",
    "and or",
];
const ABSTRACT_ENDINGS: [&str; 8] = ["tion", "tions", "ment", "ments", "ness", "ity", "ance", "ence"];
const MARKS: usize = 9;
pub const FEATURES: usize = GROUPS.len() + MARKS;

static GROUP_OF: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
    (0..).zip(GROUPS).flat_map(|(group, words)| words.split(' ').map(move |word| (word, group))).collect()
});

/// As square roots, so that chance moves common and rare ones about equally.
pub fn rates<'a>(sentences: impl Iterator<Item = &'a str>, lexicon: &Lexicon) -> [f32; FEATURES] {
    let (mut counts, mut words) = ([0usize; FEATURES], 0);
    for token in sentences.flat_map(tokens) {
        let lower = token.to_lowercase();
        let marks: [bool; MARKS] = [
            lower.len() >= 8,
            ABSTRACT_ENDINGS.iter().any(|ending| lower.ends_with(ending)),
            lower.ends_with("ed"),
            lower.ends_with("ly"),
            lower.len() > 1 && lower.contains('\''),
            token.starts_with(char::is_numeric),
            token.starts_with(char::is_uppercase),
            token == "?" || token == "!",
            lexicon.is_common(&lower),
        ];
        counts[GROUPS.len()..].iter_mut().zip(marks).for_each(|(count, mark)| *count += usize::from(mark));
        GROUP_OF.get(lower.as_str()).inspect(|&&group| counts[group] += 1);
        words += usize::from(token.starts_with(char::is_alphanumeric));
    }
    counts.map(|count| (count as f32 / words.max(1) as f32 + 0.002).sqrt())
}
