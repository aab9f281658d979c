//! Measures ordinary writing on the training authors, and the classical methods' cuts on held-out ones.

use std::collections::{BTreeMap, HashMap, HashSet};

use inkprint_engine::explain::{Background, Counts, habit};
use inkprint_engine::prepare::Sentence;
use inkprint_engine::profile::ngrams::Lexicon;
use inkprint_protocol::Amount;
use rayon::prelude::*;

use super::panel::{Length, Panel, Text};
use super::upper_quantile;
use crate::corpus::{Split, draw_excerpts, random};
use crate::metrics::mean;
use crate::recipe::Recipe;

const TEXT_WORDS: usize = 600;
const AUTHORS_A_BATCH: usize = 8;
const TRIALS_A_BATCH: usize = 40;
/// How many of the commonest words and marks the classical methods count.
const CLASSICAL_WORDS: usize = 200;
const MOST_HABITS: usize = 3000;
/// A pair of words that fewer texts have may be somebody's own.
const FEWEST_TEXTS: usize = 10;
const IMPOSTORS: usize = 400;
/// The share of pairs of each sort for which a classical method may lean the wrong way.
const MOST_WRONG: f32 = 0.1;

pub fn fit(split: &Split, panels: &[Panel], lexicon: &Lexicon, recipe: &Recipe) -> Background {
    let batch = |step: usize| {
        draw_excerpts(&split.training, AUTHORS_A_BATCH, 1, TEXT_WORDS, &mut random(recipe.seed, "background", step))
    };
    let texts: Vec<_> = (0..recipe.export.trials.div_ceil(TRIALS_A_BATCH)).flat_map(batch).collect();
    let habits = habits(texts.iter().map(|(_, text)| text.as_slice()), lexicon);
    let classical = habits.iter().take(CLASSICAL_WORDS).take_while(|key| !key.contains(' ')).count();
    let mut background =
        Background { rates: habits.into_iter().map(|key| (key, 0.0)).collect(), ..Background::default() };

    let counts: Vec<Counts> = texts.par_iter().map(|(_, text)| background.count(text)).collect();
    let longest = counts.iter().map(|own| own.words).max().unwrap_or(0).min(TEXT_WORDS);
    let ample = || texts.iter().zip(&counts).filter(|(_, own)| 4 * own.words >= 3 * longest);
    let words: usize = counts.iter().map(|own| own.words).sum();
    for (habit, rate) in background.rates.values_mut().enumerate() {
        *rate = 1000.0 * counts.iter().map(|own| own.uses[habit]).sum::<u32>() as f32 / words.max(1) as f32;
    }
    let deviation =
        |word: usize| mean(ample().map(|(_, own)| (own.rate(word) - background.rates[word]).powi(2))).sqrt().max(0.1);
    background.deviations = (0..classical).map(deviation).collect();
    let mut seen = HashSet::new();
    let by_new_authors = ample().filter(|((label, _), _)| seen.insert(label.author)).take(IMPOSTORS);
    background.impostors =
        by_new_authors.map(|(_, own)| Counts { words: own.words, uses: own.uses[..classical].to_vec() }).collect();
    background.cuts = cuts(&background, panels, recipe);
    background
}

/// Single words and marks first, and those that most texts have before the others.
fn habits<'a>(texts: impl Iterator<Item = &'a [Sentence]>, lexicon: &Lexicon) -> Vec<String> {
    let mut users: HashMap<String, usize> = HashMap::new();
    for text in texts {
        let mut own = HashSet::new();
        let mut add = |key: &str| own.extend(habit::is_eligible(key, lexicon).then(|| key.to_owned()));
        text.iter().for_each(|sentence| habit::each_in(&sentence.own, &mut add));
        own.into_iter().for_each(|key| *users.entry(key).or_default() += 1);
    }
    let mut habits: Vec<(String, usize)> =
        users.into_iter().filter(|(key, users)| !key.contains(' ') || *users >= FEWEST_TEXTS).collect();
    habits.sort_by_cached_key(|(key, users)| (key.contains(' '), std::cmp::Reverse(*users), key.clone()));
    habits.into_iter().take(MOST_HABITS).map(|(key, _)| key).collect()
}

fn cuts(background: &Background, panels: &[Panel], recipe: &Recipe) -> BTreeMap<Amount, [[f32; 2]; 2]> {
    let trial = |number: usize| {
        let mut random = random(recipe.seed, "classical", number);
        let (authors, length) =
            (panels[Panel::draw(panels, &mut random)].authors(2, &mut random), Length::draw(&mut random));
        let count = |texts: &[&Text]| {
            background.count(texts.iter().flat_map(|text| length.sentences(text)).map(|own| &own.sentence))
        };
        let known_texts = &authors[0][1..authors[0].len().min([2, 2, 3, 6][number % 4])];
        let known = count(known_texts);
        [0, 1].map(|writer| {
            let questioned = count(&authors[writer][..1]);
            (
                Amount::of(known.words.min(questioned.words), known_texts.len()),
                writer == 0,
                background.likenesses(&known, &questioned),
            )
        })
    };
    let trials: Vec<_> = (0..recipe.export.trials / 6).into_par_iter().flat_map_iter(trial).collect();
    let cuts = |amount: Amount, method: usize| {
        let likenesses = |is_same: bool| {
            trials.iter().filter(|own| (own.0, own.1) == (amount, is_same)).map(|own| own.2[method]).collect()
        };
        let (low, high) =
            (upper_quantile(likenesses(true), 1.0 - MOST_WRONG)?, upper_quantile(likenesses(false), MOST_WRONG)?);
        Some([low.min(high), low.max(high)])
    };
    Amount::ALL.into_iter().filter_map(|amount| Some((amount, [cuts(amount, 0)?, cuts(amount, 1)?]))).collect()
}
