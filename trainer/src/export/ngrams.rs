//! Learns the n-grams' tables under the network's loss, so that the score of two texts follows their writer.

use burn::backend::{Autodiff, Flex};
use burn::tensor::{Tensor, TensorData};
use inkprint_engine::profile::bag::{Bag, DIMENSIONS};
use inkprint_engine::profile::ngrams::{self, FAMILIES, Lexicon, SLOTS};
use inkprint_engine::profile::tables::{Tables, Weighed};
use inkprint_engine::profile::{Index, Posting, Sparse};
use inkprint_engine::vector::{add_scaled, dot};
use rand::RngExt;
use rayon::prelude::*;

use super::adagrad::Adagrad;
use crate::corpus::{Label, Split, draw_excerpts, random};
use crate::progress;
use crate::recipe::Recipe;
use crate::train::{loss, schedule};

const AUTHORS: usize = 48;
const EXCERPTS: usize = 4;
/// Batches take these lengths in turn.
const EXCERPT_WORDS: [usize; 3] = [100, 250, 600];
const COUNTED_BATCHES: usize = 48;
/// N-grams of one family and about one frequency share a weight and an offset, which rare ones have to go by.
const FREQUENCY_BANDS: usize = 16;
/// For each length: the log sharpness of the n-grams and of the bag, a bias, a slope by length, and the log sharpness
/// and the bias of the bag alone.
const FIRST_DIALS: [f32; 6] = [3.7, 1.5, 0.0, -0.5, 2.2, 0.0];
/// The bag is also trained by itself, or it would learn only what the sparse cosine gets wrong in training.
const BAG_ALONE: f32 = 0.5;
/// Tables that were trained on far more text move this much as fast as new ones.
const INHERITED_PACE: f32 = 0.1;

pub fn train(split: &Split, lexicon: &Lexicon, inherited: Option<Tables>, recipe: &Recipe) -> Tables {
    let batch = |purpose: &str, step: usize| -> (Vec<Label>, (Vec<usize>, Vec<Sparse>)) {
        let words = EXCERPT_WORDS[step % EXCERPT_WORDS.len()];
        let excerpts =
            draw_excerpts(&split.training, AUTHORS, EXCERPTS, words, &mut random(recipe.seed, purpose, step));
        let counted = excerpts.par_iter().map(|(label, sentences)| {
            let words: usize = sentences.iter().map(|sentence| sentence.words).sum();
            (*label, (words, lexicon.count(sentences.iter().map(|sentence| sentence.own.as_str()))))
        });
        counted.unzip()
    };
    let (mut frequencies, steps) = (vec![0u32; SLOTS], recipe.export.ngram_steps);
    for step in 0..COUNTED_BATCHES.min(steps) {
        let (_, (_, counts)) = batch("frequencies", step);
        counts.iter().flat_map(|counts| &counts.0).for_each(|&(feature, _)| frequencies[ngrams::slot(feature)] += 1);
    }
    let pace = if inherited.is_some() { INHERITED_PACE } else { 1.0 };
    let mut model = Model::new(inherited.unwrap_or_else(|| first_tables(&frequencies, recipe)), &frequencies);
    for step in progress::bar("Weighing n-grams", steps).wrap_iter(0..steps) {
        let (labels, (words, counts)) = batch("ngrams", step);
        model.step(counts, &words, &labels, step % EXCERPT_WORDS.len(), pace * schedule(step, steps) as f32);
    }
    model.tables
}

fn first_tables(frequencies: &[u32], recipe: &Recipe) -> Tables {
    let mut slots: Vec<usize> = (0..SLOTS).collect();
    slots.sort_by_key(|&slot| std::cmp::Reverse(frequencies[slot]));
    slots.truncate(recipe.export.bag_rows);
    slots.sort_unstable();
    let mut random = random(recipe.seed, "bag", 0);
    let bag = (0..slots.len() * DIMENSIONS).map(|_| random.random_range(-0.01..0.01)).collect();
    Tables::new(Bag::new(slots, bag))
}

struct Model {
    tables: Tables,
    bands: Vec<usize>,
    dials: [[f32; 6]; EXCERPT_WORDS.len()],
    /// Each for the log weights, and for the offsets.
    of_slot: [Adagrad; 2],
    of_band: [Adagrad; 2],
    of_bag: Adagrad,
    of_dials: Adagrad,
}

/// The loss's slopes at what a batch's texts come to.
struct Slopes {
    /// At each cosine, from both of its sides.
    pulls: Vec<f32>,
    offsets: Vec<f32>,
    bags: Vec<f32>,
    dials: Vec<f32>,
}

impl Model {
    fn new(tables: Tables, frequencies: &[u32]) -> Self {
        let band = |(slot, frequency): (usize, &u32)| {
            slot * FAMILIES / SLOTS * FREQUENCY_BANDS + ((frequency + 1).ilog2() as usize).min(FREQUENCY_BANDS - 1)
        };
        let bands = FAMILIES * FREQUENCY_BANDS;
        Self {
            bands: frequencies.iter().enumerate().map(band).collect(),
            dials: [FIRST_DIALS; _],
            of_slot: [Adagrad::new(SLOTS, 0.4, 1e-3), Adagrad::new(SLOTS, 0.5, 1e-4)],
            of_band: [Adagrad::new(bands, 0.2, 1e-2), Adagrad::new(bands, 0.15, 1e-3)],
            of_bag: Adagrad::new(tables.bag.vectors.len() / DIMENSIONS, 0.05, 1e-3),
            of_dials: Adagrad::new(EXCERPT_WORDS.len() * FIRST_DIALS.len(), 0.3, 1e-2),
            tables,
        }
    }

    /// Burn gives the slopes at the texts; from there to the tables they are sparse, and written out.
    fn step(&mut self, counts: Vec<Sparse>, words: &[usize], labels: &[Label], length: usize, pace: f32) {
        let texts: Vec<Weighed> = counts.into_par_iter().map(|counts| self.tables.weigh(counts)).collect();
        let (count, index) = (texts.len(), Index::new(texts.iter().map(|text| &text.ngrams)));
        let cosines: Vec<f32> = texts.par_iter().flat_map_iter(|text| index.dots(&text.ngrams)).collect();
        let slopes = slopes(&texts, &cosines, words, labels, &self.dials[length]);
        // What keeping each text at length 1 takes back.
        let stretches: Vec<f32> =
            slopes.pulls.chunks(count).zip(cosines.chunks(count)).map(|(a, b)| dot(a, b)).collect();

        let at_feature = |postings: &&[Posting]| {
            let (slot, row) = (ngrams::slot(postings[0].feature), self.tables.bag.row(postings[0].feature));
            let mut at_bag = vec![0.0; row.map_or(0, |_| DIMENSIONS)];
            let (mut at_weight, mut at_offset) = (0.0, 0.0);
            for &Posting { owner, value, .. } in *postings {
                let owner = owner as usize;
                let pulls = &slopes.pulls[owner * count..];
                let pull: f32 = postings.iter().map(|other| pulls[other.owner as usize] * other.value).sum();
                at_weight += value * (pull - value * stretches[owner]);
                at_offset += value * value * slopes.offsets[owner];
                let counted = value * texts[owner].length / self.tables.weights[slot];
                add_scaled(&mut at_bag, &slopes.bags[owner * DIMENSIONS..], counted);
            }
            (slot, [at_weight, at_offset], row, at_bag)
        };
        let features: Vec<_> = index.features().collect::<Vec<_>>().par_iter().map(at_feature).collect();

        let mut at_bands = vec![[0.0; 2]; FAMILIES * FREQUENCY_BANDS];
        for (slot, slopes, row, at_bag) in features {
            add_scaled(&mut at_bands[self.bands[slot]], &slopes, 1.0);
            let [weight, offset] = [0, 1].map(|part| pace * self.of_slot[part].step(slot, slopes[part]));
            self.tables.weights[slot] *= weight.exp();
            self.tables.offsets[slot] += offset;
            if let Some(row) = row {
                let factor = pace * self.of_bag.factor(row, dot(&at_bag, &at_bag) / DIMENSIONS as f32);
                add_scaled(&mut self.tables.bag.vectors[row * DIMENSIONS..], &at_bag, factor);
            }
        }
        let band_step = |(band, slopes): (usize, [f32; 2])| {
            let [weight, offset] = [0, 1].map(|part| pace * self.of_band[part].step(band, slopes[part]));
            (weight.exp(), offset)
        };
        let steps: Vec<(f32, f32)> = at_bands.into_iter().enumerate().map(band_step).collect();
        for ((weight, offset), &band) in self.tables.weights.iter_mut().zip(&mut self.tables.offsets).zip(&self.bands) {
            (*weight, *offset) = (*weight * steps[band].0, *offset + steps[band].1);
        }
        for (place, (dial, slope)) in self.dials[length].iter_mut().zip(slopes.dials).enumerate() {
            *dial += self.of_dials.step(length * FIRST_DIALS.len() + place, slope);
        }
    }
}

fn slopes(texts: &[Weighed], cosines: &[f32], words: &[usize], labels: &[Label], dials: &[f32]) -> Slopes {
    let (count, device) = (texts.len(), Default::default());
    let tracked = |values: Vec<f32>, rows: usize| {
        let dims = [rows, values.len() / rows];
        Tensor::<Autodiff<Flex>, 2>::from_data(TensorData::new(values, dims), &device).require_grad()
    };
    let (cosines, dials) = (tracked(cosines.to_vec(), count), tracked(dials.to_vec(), 1));
    let offsets = tracked(texts.iter().map(|text| text.offset).collect(), count);
    let bags = tracked(texts.iter().flat_map(|text| text.bag.iter().copied()).collect(), count);
    let lengths = tracked(words.iter().map(|&words| (words.max(10) as f32 / 300.0).ln()).collect(), count);

    let (dial, of_bags) = (|place: usize| dials.clone().narrow(1, place, 1), loss::cosines(bags.clone()));
    let each = offsets.clone() + lengths * dial(3);
    let together = cosines.clone() * dial(0).exp() + of_bags.clone() * dial(1).exp() + dial(2);
    let loss = |scores| loss::of_scores(scores, loss::partners(labels, &device), labels);
    let total = loss(together + each.clone() + each.transpose()) + loss(of_bags * dial(4).exp() + dial(5)) * BAG_ALONE;

    let gradients = total.backward();
    let [one_way, offsets, bags, dials] =
        [cosines, offsets, bags, dials].map(|tensor| tensor.grad(&gradients).expect("the loss depends on each"));
    let [pulls, offsets, bags, dials] =
        [one_way.clone() + one_way.transpose(), offsets, bags, dials].map(|slope| slope.into_data().iter().collect());
    Slopes { pulls, offsets, bags, dials }
}
