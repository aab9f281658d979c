//! The supervised contrastive loss, within each outlet.

use burn::tensor::backend::Backend;
use burn::tensor::{Tensor, TensorData, activation};

use crate::corpus::Label;

/// How badly each sample picks its author's other samples out of its outlet's, by cosine.
///
/// Vectors are centred on their outlet and never meet another outlet's, so house style earns nothing.
pub fn contrastive<B: Backend>(vectors: Tensor<B, 2>, labels: &[Label], temperature: f32) -> Tensor<B, 1> {
    let colleagues = pairs(labels, &vectors.device(), |a, b| labels[a].outlet == labels[b].outlet);
    let centred = vectors.clone() - shares(colleagues).matmul(vectors);
    let unit = centred.clone() / (centred.square().sum_dim(1) + 1e-12).sqrt();
    of_scores(unit.clone().matmul(unit.transpose()) / temperature, labels)
}

/// The same loss, from a score for every pair of samples.
pub fn of_scores<B: Backend>(scores: Tensor<B, 2>, labels: &[Label]) -> Tensor<B, 1> {
    let device = scores.device();
    let unrivalled = pairs(labels, &device, |a, b| a == b || labels[a].outlet != labels[b].outlet);
    let partners = pairs(labels, &device, |a, b| a != b && labels[a] == labels[b]);
    -(activation::log_softmax(scores - unrivalled * 1e4, 1) * shares(partners)).sum_dim(1).mean()
}

fn pairs<B: Backend>(labels: &[Label], device: &B::Device, holds: impl Fn(usize, usize) -> bool) -> Tensor<B, 2> {
    let count = labels.len();
    let values: Vec<f32> = (0..count * count).map(|index| holds(index / count, index % count).into()).collect();
    Tensor::from_data(TensorData::new(values, [count, count]), device)
}

fn shares<B: Backend>(pairs: Tensor<B, 2>) -> Tensor<B, 2> {
    pairs.clone() / pairs.sum_dim(1).clamp_min(1.0)
}
