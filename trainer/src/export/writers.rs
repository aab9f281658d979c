//! Fits what finding writers without samples needs, so that one writer's text is seldom split.

use inkprint_engine::judge::best;
use inkprint_engine::judge::highlight::{Passage, Writers, without_samples};
use inkprint_engine::profile::Profiler;
use inkprint_engine::vector::{centre, mean};
use inkprint_protocol::Kind;
use rayon::prelude::*;

use super::panel::{Panel, Text};
use super::space::sentence_noise;
use crate::corpus::random;
use crate::recipe::Recipe;

/// How often a text by one writer may be split.
const MOST_SPLIT: f32 = 0.015;
/// A text is split if its main writer has less of it than this.
const WHOLE: f32 = 0.9;

pub fn fit(panels: &[Panel], profiler: &Profiler, recipe: &Recipe) -> Writers {
    let draw = |number: usize| {
        let mut random = random(recipe.seed, "writers", number);
        let texts = panels[Panel::draw(panels, &mut random)].authors(1, &mut random).remove(0);
        // Long texts are the ones at risk.
        Passage::each(
            &texts.into_iter().max_by_key(|text| text.whole.words).expect("an author has texts").sentences,
            profiler,
        )
    };
    let texts: Vec<Vec<Passage>> = (0..recipe.export.trials.div_ceil(20)).into_par_iter().map(draw).collect();
    let dimensions = texts[0][0].vector.len();
    let mut writers = Writers { noise: noise(&texts, dimensions), spread: spread(panels, dimensions), cost: 0.0 };
    let (mut low, mut high) = (0.0, 64.0);
    for _ in 0..7 {
        writers.cost = (low + high) / 2.0;
        let split = texts.par_iter().filter(|text| is_split(text, &writers)).count();
        *(if split as f32 > MOST_SPLIT * texts.len() as f32 { &mut low } else { &mut high }) = writers.cost;
    }
    Writers { cost: high, ..writers }
}

fn is_split(text: &[Passage], writers: &Writers) -> bool {
    let beliefs = without_samples(text, Kind::Article, writers);
    let mut words = vec![0.0; beliefs[0].probabilities.len()];
    beliefs.iter().zip(text).for_each(|(belief, sentence)| words[best(&belief.probabilities)] += sentence.words);
    words[best(&words)] < WHOLE * words.iter().sum::<f32>()
}

fn noise(texts: &[Vec<Passage>], dimensions: usize) -> Vec<f32> {
    let mut squares: Vec<Vec<f32>> = texts.iter().flat_map(|text| sentence_noise(text)).collect();
    squares.iter_mut().flatten().for_each(|value| *value = *value * *value + 1e-12);
    mean(dimensions, squares.iter().map(|square| (square.as_slice(), 1.0)))
}

/// From the products of two texts by one author, which hold no noise on average.
fn spread(panels: &[Panel], dimensions: usize) -> Vec<f32> {
    let mut products: Vec<Vec<f32>> = Vec::new();
    for panel in panels {
        let halves = [0, 1].map(|half| {
            let of_author = |texts: &Vec<Text>| {
                mean(dimensions, texts.iter().skip(half).step_by(2).map(|text| (text.whole.vector.as_slice(), 1.0)))
            };
            let mut vectors: Vec<Vec<f32>> = panel.authors.iter().map(of_author).collect();
            centre(&mut vectors);
            vectors
        });
        products.extend(halves[0].iter().zip(&halves[1]).map(|(a, b)| a.iter().zip(b).map(|(a, b)| a * b).collect()));
    }
    mean(dimensions, products.iter().map(|product| (product.as_slice(), 1.0)))
        .into_iter()
        .map(|variance| variance.max(0.0))
        .collect()
}
