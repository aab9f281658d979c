//! Stylo: hand-made features of a text.

use inkprint_engine::prepare::{folded, prepare};
use inkprint_engine::profile::ngrams::tokens;
use inkprint_engine::vector::centre;
use rayon::prelude::*;

use crate::evaluate::sets::Vectors;
use crate::metrics::mean;
use crate::reproduce::words::commonest;

const MARKS: &str = ",.;:!?\"'(-";

/// Each feature is in standard deviations from the texts' mean, for their units differ.
pub fn vectors(texts: &[String]) -> Vectors {
    let mut vectors: Vectors = texts.par_iter().map(|text| features(text)).collect();
    for feature in 0..centre(&mut vectors).len() {
        let spread = mean(vectors.iter().map(|vector| vector[feature].powi(2))).sqrt().max(1e-4);
        vectors.iter_mut().for_each(|vector| vector[feature] /= spread);
    }
    vectors
}

fn features(text: &str) -> Vec<f32> {
    let (plain, sentences) = (folded(text), prepare(text));
    let words: Vec<String> =
        tokens(&plain).filter(|token| token.starts_with(char::is_alphanumeric)).map(str::to_lowercase).collect();
    let (count, kinds) = (words.len().max(1) as f32, commonest(&words));
    let [letters, letters_spread] = mean_and_spread(words.iter().map(|word| word.chars().count()));
    let [length, length_spread] =
        mean_and_spread(sentences.iter().map(|sentence| sentence.words + sentence.quoted_words));
    let long_words = mean(words.iter().map(|word| syllables(word) >= 3));
    let syllables = mean(words.iter().map(|word| syllables(word) as f32));
    let readability = [
        206.835 - 1.015 * length - 84.6 * syllables,          // Flesch
        0.39 * length + 11.8 * syllables - 15.59,             // Flesch and Kincaid
        0.4 * (length + 100.0 * long_words),                  // Gunning
        1.043 * (30.0 * long_words * length).sqrt() + 3.1291, // SMOG
        4.71 * letters + 0.5 * length - 21.43,                // The automated readability index
        5.88 * letters - 29.6 / length.max(1.0) - 15.8,       // Coleman and Liau
    ];
    let richness = [
        kinds.len() as f32 / count,
        kinds.values().filter(|&&times| times == 1).count() as f32 / count,
        kinds.values().map(|&times| times as f32 * (times as f32 - 1.0)).sum::<f32>() / (count * count), // Yule's K
    ];
    let sizes = [(sentences.len() as f32).ln_1p(), count.ln(), letters, letters_spread, length, length_spread];
    let rate = |is_one: &dyn Fn(char) -> bool| mean(plain.chars().map(is_one));
    let rates =
        MARKS.chars().map(|mark| rate(&|c| c == mark)).chain([rate(&char::is_uppercase), rate(&char::is_numeric)]);
    readability.into_iter().chain(richness).chain(sizes).chain(rates).collect()
}

fn mean_and_spread(values: impl Iterator<Item = usize> + Clone) -> [f32; 2] {
    let middle = mean(values.clone().map(|value| value as f32));
    [middle, mean(values.map(|value| (value as f32 - middle).powi(2))).sqrt()]
}

/// Roughly: the runs of vowels, but for a silent e.
fn syllables(word: &str) -> usize {
    let runs = word.split(|c| !"aeiouy".contains(c)).filter(|run| !run.is_empty()).count();
    runs.saturating_sub(usize::from(word.ends_with('e') && !word.ends_with("le"))).max(1)
}

#[test]
fn counts_what_a_reader_would() {
    use crate::metrics::assert_close;
    // Ten words of thirteen syllables in two sentences.
    let found = features("The miller came home. The table was bare, and empty.");
    assert_close(&found[..1], &[206.835 - 1.015 * 5.0 - 84.6 * 1.3], 1e-3);
    assert_close(&found[6..9], &[0.9, 0.8, 0.02], 1e-6);
    assert_close(&found[11..17], &[4.0, 1.0, 5.0, 1.0, 1.0 / 52.0, 2.0 / 52.0], 1e-6);
    assert!(vectors(&["\u{200b}".to_owned(), "…".to_owned()]).concat().iter().all(|value| value.is_finite()));
}
