//! Doc2Vec's distributed bag of words (Le and Mikolov, 2014): a text's vector learns to tell its words from random ones.

use inkprint_engine::vector::{add_scaled, dot};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::evaluate::sets::Vectors;
use crate::reproduce::words::Numbered;

const NOISE_WORDS: usize = 5;
const FIRST_RATE: f32 = 0.025;
/// Words with more than this share of the corpus are sometimes skipped.
const COMMON_SHARE: f32 = 1e-3;

pub fn vectors(
    Numbered { words, texts }: &Numbered,
    dimensions: usize,
    epochs: usize,
    random: &mut ChaCha8Rng,
) -> Vectors {
    let mut counts = vec![0.0f32; words.len()];
    texts.iter().flatten().for_each(|&word| counts[word] += 1.0);
    let common = COMMON_SHARE * counts.iter().sum::<f32>();
    let noise: Vec<usize> =
        counts.iter().enumerate().flat_map(|(word, count)| vec![word; count.powf(0.75).round() as usize]).collect();
    let mut first = || (0..dimensions).map(|_| random.random_range(-1.0..1.0) / dimensions as f32).collect();
    let (mut vectors, mut outputs): (Vectors, _) =
        (texts.iter().map(|_| first()).collect(), vec![vec![0.0; dimensions]; words.len()]);
    let (mut order, mut change): (Vec<usize>, _) = ((0..texts.len()).collect(), vec![0.0; dimensions]);
    for epoch in 0..epochs {
        let rate = FIRST_RATE * (1.0 - epoch as f32 / epochs as f32);
        order.shuffle(random);
        for (text, word) in order.iter().flat_map(|&text| texts[text].iter().map(move |word| (text, word))) {
            if random.random::<f32>() > (common / counts[*word]).sqrt() + common / counts[*word] {
                continue;
            }
            change.fill(0.0);
            let others = (0..NOISE_WORDS).filter_map(|_| noise.choose(random)).filter(|other| *other != word);
            for (&word, truth) in [(word, 1.0)].into_iter().chain(others.map(|other| (other, 0.0))) {
                let step = rate * (truth - (1.0 + (-dot(&vectors[text], &outputs[word])).exp()).recip());
                add_scaled(&mut change, &outputs[word], step);
                add_scaled(&mut outputs[word], &vectors[text], step);
            }
            add_scaled(&mut vectors[text], &change, 1.0);
        }
    }
    vectors
}

#[test]
fn texts_with_one_vocabulary_come_together() {
    let (mut random, labels) = (crate::corpus::random(1, "test", 0), [0, 1, 2].repeat(6));
    let texts = labels
        .iter()
        .map(|label| (0..200).map(|_| (random.random_range(0..150) + 100 * label).to_string()).collect::<Vec<_>>());
    let vectors = vectors(&Numbered::new(texts), 16, 20, &mut random);
    assert!(crate::metrics::clusters::simrank(&vectors, &labels) > 0.99);
}
