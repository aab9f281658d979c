//! How alike each pair of a set of texts is, beyond what the whole set shares.

use rayon::prelude::*;

use crate::profile::{Index, Profile};
use crate::vector::dot;

/// The n-grams' cosines are smaller than the vectors', so they are scaled up.
const NGRAM_WEIGHT: f32 = 16.0;
/// A few texts say little about their set, so their mean is shrunk as if there were this many more.
const PRIOR_TEXTS: f32 = 4.0;

pub fn scores(profiles: &[Profile]) -> Vec<Vec<f32>> {
    let index = Index::new(profiles.iter().map(|profile| &profile.ngrams));
    let vectors = centred_cosines(
        profiles.par_iter().map(|a| profiles.iter().map(|b| dot(&a.vector, &b.vector)).collect()).collect(),
    );
    let ngrams = centred_cosines(profiles.par_iter().map(|profile| index.dots(&profile.ngrams)).collect());
    let fuse = |(vector, ngram): (&f32, &f32)| (vector + NGRAM_WEIGHT * ngram) / (1.0 + NGRAM_WEIGHT);
    vectors.iter().zip(&ngrams).map(|(vectors, ngrams)| vectors.iter().zip(ngrams).map(fuse).collect()).collect()
}

/// From all dot products, the cosines that the vectors would have with their mean taken away.
fn centred_cosines(mut products: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
    let count = products.len() as f32 + PRIOR_TEXTS;
    let with_mean: Vec<f32> = products.iter().map(|row| row.iter().sum::<f32>() / count).collect();
    let of_mean = with_mean.iter().sum::<f32>() / count;
    let centred = |product: f32, a: usize, b: usize| product - (with_mean[a] + with_mean[b]) + of_mean;
    let lengths: Vec<f32> =
        products.iter().enumerate().map(|(a, row)| centred(row[a], a, a).max(1e-12).sqrt()).collect();
    for (a, row) in products.iter_mut().enumerate() {
        row.iter_mut()
            .enumerate()
            .for_each(|(b, product)| *product = centred(*product, a, b) / (lengths[a] * lengths[b]));
    }
    products
}
