//! What the papers' networks have in common.

use std::cell::RefCell;

use burn::nn::loss::CrossEntropyLossConfig;
use burn::tensor::backend::Backend;
use burn::tensor::{Int, Tensor, TensorData};
use inkprint_engine::arithmetic::{Arithmetic, Plain};
use inkprint_engine::model::{Matrix, Weights};
use inkprint_engine::network::Source;
use rand::rngs::ChaCha8Rng;

use crate::train::{first_matrix, loss};

/// A dense layer that may be used at every step of a sequence. The engine's transposes its weights at each use, and
/// Burn would hold the gradient of every such copy at once.
pub struct Layer<B: Backend> {
    transposed: Tensor<B, 2>,
    bias: Tensor<B, 2>,
}

impl<B: Backend> Layer<B> {
    pub fn new(name: &str, dims: [usize; 2], source: &impl Source<Plain<B>>) -> inkprint_engine::Result<Self> {
        let transposed = source.weights(&format!("{name}.weight"), dims)?.transpose();
        Ok(Self { transposed, bias: source.tensor(&format!("{name}.bias"), [1, dims[0]])? })
    }

    pub fn forward(&self, input: Tensor<B, 2>) -> Tensor<B, 2> {
        input.matmul(self.transposed.clone()) + self.bias.clone()
    }
}

/// Makes up each weight that a network asks for, so that its shapes are written down once.
pub struct Fresh(RefCell<(Weights, ChaCha8Rng)>);

impl Fresh {
    pub fn weights<N>(random: ChaCha8Rng, network: impl FnOnce(&Self) -> anyhow::Result<N>) -> anyhow::Result<Weights> {
        let fresh = Self(RefCell::new((Weights::default(), random)));
        network(&fresh)?;
        Ok(fresh.0.into_inner().0)
    }

    fn make<B: Backend>(&self, name: &str, dims: [usize; 2], gain: f32) -> Tensor<B, 2> {
        let (weights, random) = &mut *self.0.borrow_mut();
        let matrix: &Matrix = weights.matrices.entry(name.to_owned()).or_insert(first_matrix(dims, gain, random));
        matrix.tensor(&Default::default())
    }
}

impl<B: Backend, A: Arithmetic<Backend = B, Weights = Tensor<B, 2>>> Source<A> for Fresh {
    fn weights(&self, name: &str, dims: [usize; 2]) -> inkprint_engine::Result<Tensor<B, 2>> {
        Ok(self.make(name, dims, 1.0))
    }

    fn tensor(&self, name: &str, dims: [usize; 2]) -> inkprint_engine::Result<Tensor<B, 2>> {
        Ok(self.make(name, dims, 0.0))
    }
}

/// Silences a share of the values in training. By default, none.
#[derive(Default)]
pub struct Dropout(Option<(f64, ChaCha8Rng)>);

impl Dropout {
    pub fn new(share: f64, random: ChaCha8Rng) -> Self {
        Self(Some((share, random)))
    }

    pub fn apply<B: Backend>(&mut self, values: Tensor<B, 2>) -> Tensor<B, 2> {
        match &mut self.0 {
            Some((share, random)) => loss::mask(values.dims(), *share, random, &values.device()) * values,
            None => values,
        }
    }
}

pub fn cross_entropy<B: Backend>(scores: Tensor<B, 2>, labels: impl IntoIterator<Item = usize>) -> Tensor<B, 1> {
    CrossEntropyLossConfig::new().init(&scores.device()).forward(scores, numbers(labels))
}

pub fn numbers<B: Backend>(values: impl IntoIterator<Item = usize>) -> Tensor<B, 1, Int> {
    let values: Vec<i32> = values.into_iter().map(|value| value as i32).collect();
    let count = values.len();
    Tensor::from_data(TensorData::new(values, [count]), &Default::default())
}

pub fn matrix<B: Backend>(values: Vec<f32>, columns: usize) -> Tensor<B, 2> {
    let rows = values.len() / columns;
    Tensor::from_data(TensorData::new(values, [rows, columns]), &Default::default())
}

pub fn rows<B: Backend>(matrix: Tensor<B, 2>) -> Vec<Vec<f32>> {
    let columns = matrix.dims()[1];
    matrix.into_data().iter().collect::<Vec<f32>>().chunks(columns).map(<[f32]>::to_vec).collect()
}
