//! The loss: each sample must pick its author's others out of its outlet's, by scores that mean the same everywhere.
//!
//! Samples never meet another outlet's, so telling outlets apart earns nothing. One threshold has to serve every outlet,
//! so a text in a uniform house style learns a low offset, and its colleagues stop looking like its writer.

use burn::tensor::backend::Backend;
use burn::tensor::{Tensor, TensorData, activation};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::corpus::Label;

/// The offsets start at nothing, and at the head's learning rate they would take too long to grow.
const OFFSET_GAIN: f32 = 15.0;
/// The score at which one writer is as likely as two.
const THRESHOLD: f32 = 3.0;
/// How much the threshold counts beside the ranking.
const THRESHOLD_WEIGHT: f32 = 0.6;
const DROPPED_SHARE: f64 = 0.3;

/// The score of each pair of the network's outputs: their vectors' cosine, and both their offsets.
pub fn scores<B: Backend>(outputs: Tensor<B, 2>, temperature: f32) -> Tensor<B, 2> {
    let dimensions = outputs.dims()[1] - 1;
    let offsets = outputs.clone().narrow(1, dimensions, 1) * OFFSET_GAIN;
    cosines(outputs.narrow(1, 0, dimensions)) / temperature + offsets.clone() + offsets.transpose()
}

pub fn cosines<B: Backend>(vectors: Tensor<B, 2>) -> Tensor<B, 2> {
    let unit = units(vectors);
    unit.clone().matmul(unit.transpose())
}

pub fn units<B: Backend>(vectors: Tensor<B, 2>) -> Tensor<B, 2> {
    vectors.clone() / (vectors.square().sum_dim(1) + 1e-12).sqrt()
}

/// What each sample should choose: its author's other samples, in equal shares.
pub fn partners<B: Backend>(labels: &[Label], device: &B::Device) -> Tensor<B, 2> {
    shares(pairs(labels, device, |a, b| a != b && labels[a] == labels[b]))
}

/// The log probability with which each sample chooses each other one of its outlet.
pub fn log_choices<B: Backend>(scores: Tensor<B, 2>, labels: &[Label]) -> Tensor<B, 2> {
    let unrivalled = pairs(labels, &scores.device(), |a, b| a == b || labels[a].outlet != labels[b].outlet);
    activation::log_softmax(scores - unrivalled * 1e4, 1)
}

/// How far the choices that `scores` make are from `targets`, and how far the pairs are on the threshold's wrong side.
pub fn of_scores<B: Backend>(scores: Tensor<B, 2>, targets: Tensor<B, 2>, labels: &[Label]) -> Tensor<B, 1> {
    let (device, odds) = (scores.device(), scores.clone() - THRESHOLD);
    let colleagues =
        shares(pairs(labels, &device, |a, b| labels[a].outlet == labels[b].outlet && labels[a] != labels[b]));
    let sides =
        activation::log_sigmoid(odds.clone()) * partners(labels, &device) + activation::log_sigmoid(-odds) * colleagues;
    -(log_choices(scores, labels) * targets + sides * THRESHOLD_WEIGHT).sum_dim(1).mean()
}

/// A factor for each feature, which silences some. The head has more weights than there are authors to learn from.
pub fn dropout<B: Backend>(features: usize, mut random: ChaCha8Rng, device: &B::Device) -> Tensor<B, 2> {
    mask([1, features], DROPPED_SHARE, &mut random, device)
}

/// Factors that silence this share of some values, and make up for it with the rest.
pub fn mask<B: Backend>(dims: [usize; 2], share: f64, random: &mut ChaCha8Rng, device: &B::Device) -> Tensor<B, 2> {
    let factor = |_| if random.random_bool(share) { 0.0 } else { (1.0 - share as f32).recip() };
    Tensor::from_data(TensorData::new((0..dims[0] * dims[1]).map(factor).collect(), dims), device)
}

fn pairs<B: Backend>(labels: &[Label], device: &B::Device, holds: impl Fn(usize, usize) -> bool) -> Tensor<B, 2> {
    let count = labels.len();
    let values: Vec<f32> = (0..count * count).map(|index| holds(index / count, index % count).into()).collect();
    Tensor::from_data(TensorData::new(values, [count, count]), device)
}

fn shares<B: Backend>(pairs: Tensor<B, 2>) -> Tensor<B, 2> {
    pairs.clone() / pairs.sum_dim(1).clamp_min(1.0)
}
