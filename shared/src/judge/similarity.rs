//! How alike each pair of a set of texts is, beyond what the whole set shares.

use rayon::prelude::*;

use crate::profile::{Index, Profile};
use crate::vector::{add_scaled, dot};

type Square = Vec<Vec<f32>>;

/// The n-grams' cosines are smaller than the network's, so they are scaled up.
const NGRAM_WEIGHT: f32 = 16.0;
const BAG_WEIGHT: f32 = 0.5;
/// A few texts say little about their set, so its figures are shrunk as if there were this many more.
const PRIOR_TEXTS: f32 = 4.0;
/// A text is joined by up to this many others, if they stand out by about this many standard deviations.
const COMPANIONS: usize = 5;
const STANDS_OUT: f32 = 4.0;
/// No two texts are more alike than a text is to itself, which is this.
const ITSELF: f32 = 6.0;

/// In standard deviations above each text's usual likeness to the others.
pub fn scores(profiles: &[Profile]) -> Square {
    let index = Index::new(profiles.iter().map(|profile| &profile.ngrams));
    let dense = |part: fn(&Profile) -> &[f32]| -> Square {
        profiles.par_iter().map(|a| profiles.iter().map(|b| dot(part(a), part(b))).collect()).collect()
    };
    let mut fused = centred_cosines(dense(|profile| &profile.direction));
    let mut add = |products: Square, weight: f32| {
        fused.iter_mut().zip(centred_cosines(products)).for_each(|(sum, row)| add_scaled(sum, &row, weight));
    };
    add(dense(|profile| &profile.bag), BAG_WEIGHT);
    add(profiles.par_iter().map(|profile| index.dots(&profile.ngrams)).collect(), NGRAM_WEIGHT);
    standardised(with_companions(standardised(fused)))
}

/// From all dot products, the cosines that the vectors would have with their mean taken away.
fn centred_cosines(mut products: Square) -> Square {
    let count = products.len() as f32 + PRIOR_TEXTS;
    let with_mean: Vec<f32> = products.iter().map(|row| row.iter().sum::<f32>() / count).collect();
    let of_mean = with_mean.iter().sum::<f32>() / count;
    update(&mut products, |product, a, b| product - (with_mean[a] + with_mean[b]) + of_mean);
    cosines(products)
}

fn cosines(mut products: Square) -> Square {
    let lengths: Vec<f32> = products.iter().enumerate().map(|(a, row)| row[a].max(1e-12).sqrt()).collect();
    update(&mut products, |product, a, b| product / (lengths[a] * lengths[b]));
    products
}

/// Some texts resemble everything a little. This takes that away from both sides of each pair.
fn standardised(mut scores: Square) -> Square {
    let count = scores.len() as f32 - 1.0 + PRIOR_TEXTS;
    let moments = |(a, row): (usize, &Vec<f32>)| {
        let others = || row.iter().enumerate().filter(move |(b, _)| *b != a).map(|(_, score)| score);
        let mean = others().sum::<f32>() / count;
        let prior = PRIOR_TEXTS * (row[a] / 20.0).powi(2) + 1e-12;
        (mean, ((others().map(|score| (score - mean).powi(2)).sum::<f32>() + prior) / count).sqrt())
    };
    let moments: Vec<(f32, f32)> = scores.par_iter().enumerate().map(moments).collect();
    let from = |score: f32, side: usize| (score - moments[side].0) / moments[side].1;
    update(&mut scores, |score, a, b| (from(score, a) + from(score, b)) / 2.0);
    scores
}

/// Texts that are plainly by one writer lend each other their evidence.
fn with_companions(mut scores: Square) -> Square {
    let group = |(a, row): (usize, &Vec<f32>)| {
        let mut others: Vec<(usize, f32)> = row.iter().copied().enumerate().filter(|(b, _)| *b != a).collect();
        others.sort_by(|a, b| b.1.total_cmp(&a.1));
        let share = |&(b, score): &(usize, f32)| (b, 0.5 / (1.0 + (1.5 * (STANDS_OUT - score)).exp()));
        others.iter().take(COMPANIONS).map(share).chain([(a, 1.0)]).collect()
    };
    let groups: Vec<Vec<(usize, f32)>> = scores.par_iter().enumerate().map(group).collect();
    update(&mut scores, |score, a, b| if a == b { ITSELF } else { score.min(ITSELF) });
    let against_groups = |group: &Vec<(usize, f32)>| {
        let mut row = vec![0.0; scores.len()];
        group.iter().for_each(|&(member, share)| add_scaled(&mut row, &scores[member], share));
        groups.iter().map(|other| other.iter().map(|&(member, share)| share * row[member]).sum()).collect()
    };
    cosines(groups.par_iter().map(against_groups).collect())
}

fn update(square: &mut Square, change: impl Fn(f32, usize, usize) -> f32 + Sync) {
    square.par_iter_mut().enumerate().for_each(|(a, row)| {
        row.iter_mut().enumerate().for_each(|(b, value)| *value = change(*value, a, b));
    });
}
