//! The style network: the first layers of a BERT-like encoder, pooled and projected.
//!
//! It is defined here once. Training, the CPU and the GPU differ only in their [`Arithmetic`].

mod batch;
mod layer;

use burn::tensor::Tensor;
use serde::{Deserialize, Serialize};

pub use batch::{Batch, WINDOW_TOKENS, Window};
use layer::Layer;
pub use layer::{Dense, Norm};

use crate::Result;
use crate::arithmetic::{Arithmetic, States};
use crate::seams::{FLOW, FLOW_HEAD};

/// The sizes of a network.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub embedding_rows: usize,
    pub width: usize,
    pub heads: usize,
    pub hidden: usize,
    pub layers: usize,
    pub norm_epsilon: f64,
    /// The length of a style vector.
    pub dimensions: usize,
}

impl Shape {
    /// A style vector, and then an offset: what to add to a text's cosines, for how common its kind of style is.
    pub fn outputs(&self) -> usize {
        self.dimensions + 1
    }

    /// How many pooled values the head reads.
    pub fn features(&self) -> usize {
        (self.layers + 1) * self.width + self.hidden
    }
}

/// Where a network gets its weights, by name.
pub trait Source<A: Arithmetic> {
    fn weights(&self, name: &str, dims: [usize; 2]) -> Result<A::Weights>;
    fn tensor(&self, name: &str, dims: [usize; 2]) -> Result<Tensor<A::Backend, 2>>;
}

/// The transformer, without the head that makes style vectors of its states.
pub struct Encoder<A: Arithmetic> {
    tokens: A::Weights,
    positions: Tensor<A::Backend, 2>,
    norm: Norm<A>,
    layers: Vec<Layer<A>>,
}

impl<A: Arithmetic> Encoder<A> {
    /// Its last layer stops at its hidden units. They tell more than their projection would.
    pub fn new(shape: &Shape, source: &impl Source<A>) -> Result<Self> {
        Self::with(shape, WINDOW_TOKENS, shape.layers - 1, source)
    }

    /// As the base model's makers defined it.
    pub fn whole(shape: &Shape, positions: usize, source: &impl Source<A>) -> Result<Self> {
        Self::with(shape, positions, shape.layers, source)
    }

    fn with(shape: &Shape, positions: usize, whole_layers: usize, source: &impl Source<A>) -> Result<Self> {
        let layer = |index: usize| Layer::new(index, index < whole_layers, shape, source);
        Ok(Self {
            tokens: source.weights("embedding.tokens", [shape.embedding_rows, shape.width])?,
            positions: source.tensor("embedding.positions", [positions, shape.width])?,
            norm: Norm::new("embedding.norm", shape, source)?,
            layers: (0..shape.layers).map(layer).collect::<Result<_>>()?,
        })
    }

    /// For each token: every layer's input, then what the last layer gives.
    pub fn states(&self, batch: &Batch<A::Backend>, mut dropout: impl FnMut(States<A>) -> States<A>) -> Vec<States<A>> {
        let embedded =
            A::select(&self.tokens, batch.tokens.clone()) + A::look_up(&self.positions, batch.positions.clone());
        let mut states = vec![dropout(self.norm.forward(embedded))];
        for layer in &self.layers {
            let input = states[states.len() - 1].clone();
            states.extend(layer.forward(input, &batch.layout, &mut dropout));
        }
        states
    }

    /// The mean of the states over each group of windows.
    pub fn features(&self, batch: &Batch<A::Backend>) -> Tensor<A::Backend, 2> {
        batch.means::<A>(self.states(batch, |states| states))
    }
}

/// The encoder and its head. The head is affine, so a text's vector is the mean of its windows'.
pub struct Network<A: Arithmetic> {
    encoder: Encoder<A>,
    mean: Tensor<A::Backend, 2>,
    scale: Tensor<A::Backend, 2>,
    head: Dense<A>,
}

impl<A: Arithmetic> Network<A> {
    pub fn new(shape: &Shape, source: &impl Source<A>) -> Result<Self> {
        Ok(Self {
            encoder: Encoder::new(shape, source)?,
            mean: source.tensor("features.mean", [1, shape.features()])?,
            scale: source.tensor("features.scale", [1, shape.features()])?,
            head: Dense::new("head", [shape.outputs(), shape.features()], source)?,
        })
    }

    /// The outputs for each group of windows.
    pub fn vectors(&self, batch: &Batch<A::Backend>) -> Tensor<A::Backend, 2> {
        self.head(self.features(batch))
    }

    pub fn features(&self, batch: &Batch<A::Backend>) -> Tensor<A::Backend, 2> {
        self.encoder.features(batch)
    }

    pub fn standardised(&self, features: Tensor<A::Backend, 2>) -> Tensor<A::Backend, 2> {
        (features - self.mean.clone()) * self.scale.clone()
    }

    pub fn head(&self, features: Tensor<A::Backend, 2>) -> Tensor<A::Backend, 2> {
        self.head.forward(self.standardised(features))
    }

    /// For training: the same network, with each feature multiplied by a factor.
    pub fn dropping(self, factors: Tensor<A::Backend, 2>) -> Self {
        Self { scale: self.scale * factors, ..self }
    }
}

/// An exported network, which has the flow head too.
pub struct Exported<A: Arithmetic> {
    network: Network<A>,
    flow: A::Weights,
}

impl<A: Arithmetic> Exported<A> {
    pub fn new(shape: &Shape, source: &impl Source<A>) -> Result<Self> {
        Ok(Self { network: Network::new(shape, source)?, flow: source.weights(FLOW_HEAD, [FLOW, shape.features()])? })
    }

    /// For each group of windows: the network's outputs, and then its flow.
    pub fn vectors(&self, batch: &Batch<A::Backend>) -> Tensor<A::Backend, 2> {
        let features = self.network.standardised(self.network.features(batch));
        Tensor::cat(vec![self.network.head.forward(features.clone()), A::product(features, &self.flow)], 1)
    }
}
