//! The weights on the training device, and the optimiser that moves them.

use std::collections::BTreeMap;

use anyhow::Result;
use burn::optim::{AdamW, AdamWConfig, AdamWState, AdaptiveMomentumState, SimpleOptimizer};
use burn::tensor::Tensor;
use burn::tensor::backend::{AutodiffBackend, Backend};
use inkprint_engine::arithmetic::Arithmetic;
use inkprint_engine::model::{Matrix, Weights};
use inkprint_engine::network::Source;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::team::Team;
use crate::checkpoint::Checkpoint;

const MOMENTS: [&str; 2] = [".moment_1", ".moment_2"];

pub struct Parameters<B: AutodiffBackend> {
    tensors: BTreeMap<String, Tensor<B, 2>>,
    states: BTreeMap<String, AdamWState<B::InnerBackend, 2>>,
    optimiser: AdamW,
}

impl<B: AutodiffBackend> Parameters<B> {
    pub fn of(checkpoint: &Checkpoint, is_trained: impl Fn(&str) -> bool, device: &B::Device) -> Self {
        Self::new((&checkpoint.weights, &checkpoint.moments), checkpoint.state.steps, is_trained, device)
    }

    /// The optimiser has taken `steps` to come to these moments.
    pub fn new(
        (weights, moments): (&Weights, &Weights),
        steps: usize,
        is_trained: impl Fn(&str) -> bool,
        device: &B::Device,
    ) -> Self {
        let (mut tensors, mut states) = (BTreeMap::new(), BTreeMap::new());
        for (name, matrix) in &weights.matrices {
            tensors.insert(name.clone(), matrix.tensor(device).set_require_grad(is_trained(name)));
            if let [Some(first), Some(second)] = MOMENTS.map(|suffix| moments.matrices.get(&format!("{name}{suffix}")))
            {
                let momentum = AdaptiveMomentumState::new(steps, first.tensor(device), second.tensor(device));
                states.insert(name.clone(), AdamWState::new(momentum));
            }
        }
        Self {
            tensors,
            states,
            optimiser: AdamWConfig::new().with_beta_2(0.99).with_epsilon(1e-8).with_weight_decay(0.0).build(),
        }
    }

    /// One step down the loss, at the rate that `rate` gives for each name.
    pub fn descend(&mut self, loss: Tensor<B, 1>, team: &mut Team, rate: impl Fn(&str) -> f64) -> Result<()> {
        let mut gradients = loss.backward();
        for (name, tensor) in &mut self.tensors {
            if let Some(gradient) = tensor.grad_remove(&mut gradients) {
                let (moved, state) = self.optimiser.step(
                    rate(name),
                    tensor.clone().inner(),
                    team.sum(gradient)?,
                    self.states.remove(name),
                );
                *tensor = Tensor::from_inner(moved).require_grad();
                self.states.extend(state.map(|state| (name.clone(), state)));
            }
        }
        Ok(())
    }

    /// Copies the weights and the optimiser's moments off the device.
    pub fn save(&self, weights: &mut Weights, moments: &mut Weights) {
        for (name, state) in &self.states {
            weights.matrices.insert(name.clone(), matrix(self.tensors[name].clone()));
            for (suffix, moment) in MOMENTS.iter().zip([&state.momentum.moment_1, &state.momentum.moment_2]) {
                moments.matrices.insert(format!("{name}{suffix}"), matrix(moment.clone()));
            }
        }
    }
}

/// Random weights to start from, smaller the more inputs there are.
pub fn first_matrix(dims: [usize; 2], gain: f32, random: &mut ChaCha8Rng) -> Matrix {
    let reach = gain / (dims[1] as f32).sqrt();
    Matrix::Float { dims, values: (0..dims[0] * dims[1]).map(|_| reach * random.random_range(-1.0..1.0)).collect() }
}

/// Takes the optimiser's moments from among weights that were stored with them.
pub fn split_moments(all: &mut Weights) -> Weights {
    let matrices = all.matrices.extract_if(.., |name, _| MOMENTS.iter().any(|suffix| name.ends_with(suffix))).collect();
    Weights { matrices, ..Weights::default() }
}

fn matrix<B: Backend>(tensor: Tensor<B, 2>) -> Matrix {
    Matrix::Float { dims: tensor.dims(), values: tensor.into_data().iter().collect() }
}

impl<B: AutodiffBackend, A: Arithmetic<Backend = B, Weights = Tensor<B, 2>>> Source<A> for Parameters<B> {
    fn weights(&self, name: &str, dims: [usize; 2]) -> inkprint_engine::Result<Tensor<B, 2>> {
        Source::<A>::tensor(self, name, dims)
    }

    fn tensor(&self, name: &str, dims: [usize; 2]) -> inkprint_engine::Result<Tensor<B, 2>> {
        let tensor = self.tensors.get(name).filter(|tensor| tensor.dims() == dims);
        tensor.cloned().ok_or_else(|| inkprint_engine::Error::DamagedModel(format!("it has no {name} of {dims:?}")))
    }
}
