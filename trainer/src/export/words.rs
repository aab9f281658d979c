//! The only text that a model holds: its commonest words.

use std::collections::{BTreeMap, BTreeSet};

use inkprint_engine::profile::ngrams;

use crate::corpus::{Split, draw_excerpts, random};

const COMMON_WORDS: usize = 400;
const AUTHORS: usize = 48;

/// The words that most authors use. Rarer strings stay out of the model.
pub fn commonest(split: &Split, seed: u64) -> Vec<String> {
    let mut users: BTreeMap<String, usize> = BTreeMap::new();
    for step in 0..100 {
        for (_, sentences) in draw_excerpts(&split.training, AUTHORS, 1, 300, &mut random(seed, "words", step)) {
            let words = sentences
                .iter()
                .flat_map(|sentence| ngrams::tokens(&sentence.own))
                .filter(|token| token.starts_with(char::is_alphabetic));
            words
                .map(str::to_lowercase)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .for_each(|word| *users.entry(word).or_default() += 1);
        }
    }
    let mut words: Vec<(String, usize)> = users.into_iter().collect();
    words.sort_by_key(|(_, users)| std::cmp::Reverse(*users));
    words.into_iter().take(COMMON_WORDS).map(|(word, _)| word).collect()
}
