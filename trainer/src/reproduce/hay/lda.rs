//! Latent Dirichlet allocation, by batch variational Bayes (Blei and others, 2003).

use inkprint_engine::profile::Sparse;
use inkprint_engine::vector::{add_scaled, dot};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;
use statrs::function::gamma::digamma;

use super::tf_idf::{counts, spreads};
use crate::evaluate::sets::Vectors;
use crate::reproduce::words::Numbered;

const MOST_TEXT_ROUNDS: usize = 100;
const TOLERANCE: f32 = 1e-3;

/// Each topic's share of each text.
pub fn shares(numbered: &Numbered, topics: usize, rounds: usize, random: &mut ChaCha8Rng) -> Vectors {
    let (texts, words) = topical(numbered);
    // How much of each word each topic has.
    let mut masses: Vectors =
        (0..words).map(|_| (0..topics).map(|_| random.random_range(0.85..1.15)).collect()).collect();
    let mut mixes = Vectors::new();
    for _ in 0..=rounds {
        let mut totals = vec![0.0; topics];
        masses.iter().for_each(|word| add_scaled(&mut totals, word, 1.0));
        let of_word = |word: &Vec<f32>| word.iter().zip(&totals).map(|(mass, total)| expected(*mass, *total)).collect();
        let likelihoods: Vectors = masses.par_iter().map(of_word).collect();
        mixes = texts.par_iter().map(|text| mix(text, &likelihoods, topics)).collect();
        masses.iter_mut().for_each(|word| word.fill(0.0));
        for (text, mix) in texts.iter().zip(&mixes) {
            let chances = chances(mix);
            for (word, weight) in word_weights(text, &likelihoods, &chances) {
                add_scaled(&mut masses[word], &chances, weight);
            }
        }
        for (mass, likelihood) in masses.iter_mut().flatten().zip(likelihoods.iter().flatten()) {
            *mass = (topics as f32).recip() + *mass * likelihood;
        }
    }
    mixes.iter().map(|mix| mix.iter().map(|mass| mass / mix.iter().sum::<f32>()).collect()).collect()
}

/// Counts of the words that are in two texts or more but not in most, numbered anew, and how many such words there are.
fn topical(numbered: &Numbered) -> (Vec<Sparse>, usize) {
    let texts = counts(numbered);
    let (spreads, most) = (spreads(numbered, &texts), texts.len() as f32 / 2.0);
    let words: Vec<u32> =
        (0..spreads.len() as u32).filter(|&word| (2.0..=most).contains(&spreads[word as usize])).collect();
    let renumbered = |(word, count): (u32, f32)| Some((words.binary_search(&word).ok()? as u32, count));
    (texts.into_iter().map(|text| Sparse(text.0.into_iter().filter_map(renumbered).collect())).collect(), words.len())
}

/// How many of a text's words each topic has, with the prior.
fn mix(text: &Sparse, likelihoods: &Vectors, topics: usize) -> Vec<f32> {
    let mut mix = vec![1.0; topics];
    for _ in 0..MOST_TEXT_ROUNDS {
        let (chances, mut sums) = (chances(&mix), vec![0.0; topics]);
        word_weights(text, likelihoods, &chances)
            .for_each(|(word, weight)| add_scaled(&mut sums, &likelihoods[word], weight));
        let next: Vec<f32> =
            sums.iter().zip(&chances).map(|(sum, chance)| (topics as f32).recip() + sum * chance).collect();
        let change: f32 = next.iter().zip(&mix).map(|(next, last)| (next - last).abs()).sum();
        mix = next;
        if change < TOLERANCE * topics as f32 {
            break;
        }
    }
    mix
}

fn word_weights(text: &Sparse, likelihoods: &Vectors, chances: &[f32]) -> impl Iterator<Item = (usize, f32)> {
    text.0.iter().map(|&(word, count)| (word as usize, count / dot(&likelihoods[word as usize], chances)))
}

fn chances(mix: &[f32]) -> Vec<f32> {
    let total = mix.iter().sum();
    mix.iter().map(|&mass| expected(mass, total)).collect()
}

/// The geometric mean of a share under a Dirichlet distribution. The floor keeps products from being slow subnormals.
fn expected(mass: f32, total: f32) -> f32 {
    ((digamma(mass.into()) - digamma(total.into())) as f32).max(-35.0).exp()
}

/// From `LatentDirichletAllocation(2, max_iter=100)`, which comes to these from any start.
#[test]
fn matches_scikit_learn() {
    let texts = ["a a b b b c", "a b c c", "a a c b x", "x y y z", "y z z z x x", "c z y y x", "b b a", "z y z"];
    let numbered = Numbered::new(texts.map(|text| text.split(' ').map(String::from)));
    let shares = shares(&numbered, 2, 100, &mut crate::corpus::random(1, "test", 0));
    let first = inkprint_engine::judge::best(&shares[0]);
    crate::metrics::assert_close(
        &shares.iter().map(|text| text[first]).collect::<Vec<f32>>(),
        &[0.9277, 0.8977, 0.8305, 0.1015, 0.0727, 0.1678, 0.8742, 0.1258],
        3e-3,
    );
}
