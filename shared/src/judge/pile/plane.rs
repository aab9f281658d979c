//! Places documents on a plane by t-SNE, so that those alike lie close.

use bhtsne::{Neighbor, tSNE};

const MOST_PERPLEXITY: f32 = 20.0;
const EPOCHS: usize = 500;
const COARSENESS: f32 = 0.5;

/// `nearest` has each document's neighbours and their scores, the closest first. Positions run from 0 to 1.
pub fn positions(nearest: &[Vec<(usize, f32)>]) -> Vec<[f32; 2]> {
    let neighbours = |own: &Vec<(usize, f32)>| {
        own.iter().map(|&(index, score)| Neighbor { index, distance: (own[0].1 - score + 0.1).sqrt() }).collect()
    };
    let neighbours: Vec<Vec<Neighbor<f32>>> = nearest.iter().map(neighbours).collect();
    let perplexity = ((nearest.len() - 1) as f32 / 3.01).min(MOST_PERPLEXITY);
    let mut layout: tSNE<f32, _> = tSNE::new(nearest);
    layout.perplexity(perplexity).epochs(EPOCHS).stop_lying_epoch(EPOCHS / 4).momentum_switch_epoch(EPOCHS / 4);
    let points = layout.spectral_init().barnes_hut_with_neighbors(COARSENESS, &neighbours).embedding();
    let points = points.as_chunks::<2>().0;
    let bounds = [0, 1].map(|axis| {
        points.iter().fold((f32::MAX, f32::MIN), |(low, high), own| (low.min(own[axis]), high.max(own[axis])))
    });
    let scaled = |value: f32, (low, high): (f32, f32)| if high > low { (value - low) / (high - low) } else { 0.5 };
    points.iter().map(|point| [0, 1].map(|axis| scaled(point[axis], bounds[axis]))).collect()
}
