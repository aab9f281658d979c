//! Shrinks the embedding table: common tokens keep their rows, and similar rare ones share one.
//!
//! Rare tokens are mostly subject matter, so blurring them costs a style model little.

use std::cmp::Reverse;

use inkprint_engine::arithmetic::{Packed, View};
use inkprint_engine::judge::best;
use inkprint_engine::model::Matrix;
use inkprint_engine::vector::dot;

const ROUNDS: usize = 4;

/// A table of `rows` rows, and each token's row in it. `counts` says how common each token is.
pub fn prune(table: &Matrix, counts: &[usize], rows: usize) -> (Matrix, Vec<u32>) {
    let ([tokens, width], values) = (table.dims(), table.floats());
    let row = |token: usize| &values[token * width..][..width];
    let mut order: Vec<usize> = (0..tokens).collect();
    order.sort_by_key(|&token| Reverse(counts[token]));
    let (common, rare) = order.split_at(rows * 2 / 3);
    let shared = rows - common.len();

    // k-means, weighted by count and started from rare tokens of every frequency.
    let members: Vec<f32> = rare.iter().flat_map(|&token| row(token)).copied().collect();
    let mut centres: Vec<f32> = (0..shared).flat_map(|index| row(rare[index * rare.len() / shared])).copied().collect();
    let mut nearest = Vec::new();
    for _ in 0..ROUNDS {
        nearest = nearest_centres(&members, &centres, width);
        let mut masses = vec![0.0; shared];
        for (&token, &centre) in rare.iter().zip(&nearest) {
            let mass = counts[token] as f32 + 1.0;
            masses[centre] += mass;
            for (mean, value) in centres[centre * width..][..width].iter_mut().zip(row(token)) {
                *mean += (value - *mean) * mass / masses[centre];
            }
        }
    }

    let mut token_rows = vec![0; tokens];
    let places = (0..common.len()).chain(nearest.iter().map(|centre| common.len() + centre));
    order.iter().zip(places).for_each(|(&token, place)| token_rows[token] = place as u32);
    let values = common.iter().flat_map(|&token| row(token)).copied().chain(centres).collect();
    (Matrix::Float { dims: [rows, width], values }, token_rows)
}

/// By cosine: by distance, a few short centres would swallow most tokens.
fn nearest_centres(members: &[f32], centres: &[f32], width: usize) -> Vec<usize> {
    let lengths: Vec<f32> =
        centres.chunks(width).map(|centre| dot(centre, centre).sqrt().max(f32::MIN_POSITIVE)).collect();
    let centres = Packed::rounded(View::dense(centres, [lengths.len(), width]));
    let products = centres.multiply(View::dense(members, [members.len() / width, width]));
    let nearest = |products: &[f32]| {
        best(&products.iter().zip(&lengths).map(|(product, length)| product / length).collect::<Vec<f32>>())
    };
    products.chunks(lengths.len()).map(nearest).collect()
}
