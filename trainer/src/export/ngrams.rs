//! Learns a weight for each n-gram, so that the cosine of two texts follows their writer.

use std::collections::{BTreeMap, BTreeSet};

use burn::backend::{Autodiff, Flex};
use burn::tensor::{Tensor, TensorData};
use inkprint_engine::model::Matrix;
use inkprint_engine::profile::ngrams::{self, FAMILIES, Lexicon, SLOTS, WEIGHT_DIMS};
use inkprint_engine::profile::{Index, Sparse};
use inkprint_engine::vector::dot;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::corpus::{Label, Split, draw_excerpts, random};
use crate::progress;
use crate::recipe::Recipe;
use crate::train::{loss, schedule};

const COMMON_WORDS: usize = 400;
const AUTHORS: usize = 48;
const EXCERPTS: usize = 4;
const EXCERPT_WORDS: [usize; 3] = [100, 250, 600];
/// N-grams of one family and about one frequency share a weight, which rare ones have to go by.
const FREQUENCY_BANDS: usize = 16;

/// The words that most authors use. Rarer strings stay out of the model.
pub fn common_words(split: &Split, seed: u64) -> Vec<String> {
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

/// The logarithms of the weights.
pub fn train(split: &Split, common_words: &[String], recipe: &Recipe) -> Matrix {
    let (lexicon, steps) = (Lexicon::new(common_words), recipe.export.ngram_steps);
    let batch = |purpose: &str, step: usize| -> (Vec<Label>, Vec<Sparse>) {
        let mut random = random(recipe.seed, purpose, step);
        let words = *EXCERPT_WORDS.choose(&mut random).expect("there are lengths");
        let excerpts = draw_excerpts(&split.training, AUTHORS, EXCERPTS, words, &mut random);
        excerpts
            .par_iter()
            .map(|(label, sentences)| (*label, lexicon.count(sentences.iter().map(|sentence| sentence.own.as_str()))))
            .unzip()
    };
    let mut frequencies = vec![0u32; SLOTS];
    for step in progress::bar("Counting n-grams", steps / 4).wrap_iter(0..steps / 4) {
        batch("frequencies", step)
            .1
            .iter()
            .flat_map(|counts| &counts.0)
            .for_each(|&(feature, _)| frequencies[ngrams::slot(feature)] += 1);
    }
    let mut model = Model::new(&frequencies);
    for step in progress::bar("Weighing n-grams", steps).wrap_iter(0..steps) {
        let (labels, counts) = batch("ngrams", step);
        model.step(counts, &labels, schedule(step, steps) as f32);
    }
    Matrix::Float { dims: WEIGHT_DIMS, values: (0..SLOTS).map(|slot| model.logarithm(slot)).collect() }
}

struct Model {
    bands: Vec<usize>,
    of_band: Adagrad,
    of_slot: Adagrad,
    sharpness: Adagrad,
}

impl Model {
    fn new(frequencies: &[u32]) -> Self {
        let band = |(slot, frequency): (usize, &u32)| {
            slot * FAMILIES / SLOTS * FREQUENCY_BANDS + ((frequency + 1).ilog2() as usize).min(FREQUENCY_BANDS - 1)
        };
        Self {
            bands: frequencies.iter().enumerate().map(band).collect(),
            of_band: Adagrad::new(vec![0.0; FAMILIES * FREQUENCY_BANDS], 0.2, 1e-2),
            of_slot: Adagrad::new(vec![0.0; SLOTS], 0.2, 1e-3),
            sharpness: Adagrad::new(vec![4.0], 0.2, 1e-2),
        }
    }

    fn logarithm(&self, slot: usize) -> f32 {
        self.of_band.values[self.bands[slot]] + self.of_slot.values[slot]
    }

    /// Burn gives the gradient at the cosines; from there to the weights it is sparse, and written out.
    fn step(&mut self, mut texts: Vec<Sparse>, labels: &[Label], rate: f32) {
        texts.par_iter_mut().for_each(|text| {
            text.0.iter_mut().for_each(|(feature, value)| *value *= self.logarithm(ngrams::slot(*feature)).exp());
            *text = std::mem::take(text).unit();
        });
        let (count, index) = (texts.len(), Index::new(&texts));
        let cosines: Vec<f32> = texts.par_iter().flat_map_iter(|text| index.dots(text)).collect();
        let tracked = Tensor::<Autodiff<Flex>, 2>::from_data(
            TensorData::new(cosines.clone(), [count, count]),
            &Default::default(),
        )
        .require_grad();
        let gradients = loss::of_scores(tracked.clone() * self.sharpness.values[0].exp(), labels).backward();
        let one_way = tracked.grad(&gradients).expect("the loss depends on the cosines");
        let pulls: Vec<f32> = (one_way.clone() + one_way.transpose()).into_data().iter().collect();
        // What keeping each text at length 1 takes back.
        let stretches: Vec<f32> =
            pulls.chunks(count).zip(cosines.chunks(count)).map(|(pulls, cosines)| dot(pulls, cosines)).collect();

        let features: Vec<_> = index.features().collect();
        let slopes = features.par_iter().map(|postings| {
            let slope = postings.iter().map(|posting| {
                let pulls = &pulls[posting.owner as usize * count..];
                let pull: f32 = postings.iter().map(|other| pulls[other.owner as usize] * other.value).sum();
                posting.value * (pull - posting.value * stretches[posting.owner as usize])
            });
            (ngrams::slot(postings[0].feature), slope.sum::<f32>())
        });
        let mut band_slopes = vec![0.0; self.of_band.values.len()];
        for (slot, slope) in slopes.collect::<Vec<_>>() {
            band_slopes[self.bands[slot]] += slope;
            self.of_slot.descend(slot, slope, rate);
        }
        band_slopes.into_iter().enumerate().for_each(|(band, slope)| self.of_band.descend(band, slope, rate));
        self.sharpness.descend(0, stretches.iter().sum::<f32>() / 2.0, rate);
    }
}

/// Burn's optimisers move every value at every step; a batch touches few of these.
struct Adagrad {
    values: Vec<f32>,
    squares: Vec<f32>,
    rate: f32,
}

impl Adagrad {
    /// Slopes much smaller than `floor` hardly move a value.
    fn new(values: Vec<f32>, rate: f32, floor: f32) -> Self {
        Self { squares: vec![floor * floor; values.len()], values, rate }
    }

    fn descend(&mut self, place: usize, slope: f32, rate: f32) {
        self.squares[place] += slope * slope;
        self.values[place] -= rate * self.rate * slope / self.squares[place].sqrt();
    }
}
