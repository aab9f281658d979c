//! One transformer layer, on `[tokens, width]` so that each weight is one matrix product.

use burn::tensor::Tensor;

use super::batch::Layout;
use super::{Shape, Source};
use crate::Result;
use crate::arithmetic::{Arithmetic, States, attend};

pub struct Layer<A: Arithmetic> {
    heads: usize,
    query: Dense<A>,
    key: Dense<A>,
    value: Dense<A>,
    mix: Dense<A>,
    mix_norm: Norm<A>,
    expand: Dense<A>,
    /// A style network's last layer has none.
    contract: Option<(Dense<A>, Norm<A>)>,
}

impl<A: Arithmetic> Layer<A> {
    pub fn new(index: usize, is_whole: bool, shape: &Shape, source: &impl Source<A>) -> Result<Self> {
        let Shape { width, hidden, .. } = *shape;
        let dense = |part: &str, dims: [usize; 2]| Dense::new(&format!("layer.{index}.{part}"), dims, source);
        let norm = |part: &str| Norm::new(&format!("layer.{index}.{part}"), shape, source);
        let contract = || Ok((dense("contract", [width, hidden])?, norm("contract_norm")?));
        Ok(Self {
            heads: shape.heads,
            query: dense("query", [width, width])?,
            key: dense("key", [width, width])?,
            value: dense("value", [width, width])?,
            mix: dense("mix", [width, width])?,
            mix_norm: norm("mix_norm")?,
            expand: dense("expand", [hidden, width])?,
            contract: is_whole.then(contract).transpose()?,
        })
    }

    /// The next layer's input or, from a layer that is not whole, the attended state and the hidden units.
    pub fn forward(
        &self,
        input: States<A>,
        layout: &Layout<A::Backend>,
        dropout: &mut impl FnMut(States<A>) -> States<A>,
    ) -> Vec<States<A>> {
        let projected = [&self.query, &self.key, &self.value].map(|dense| dense.forward(input.clone()));
        let context = match layout {
            Layout::Packed(mask) => attend::<A>(projected, mask.dims()[3], self.heads, Some(mask)),
            Layout::Apart(windows) => A::attend_apart(projected, windows, self.heads),
        };
        let attended = self.mix_norm.forward(self.mix.forward(context) + input);
        let hidden = A::gelu(self.expand.forward(attended.clone()));
        match &self.contract {
            Some((dense, norm)) => vec![norm.forward(dropout(dense.forward(hidden)) + attended)],
            None => vec![attended, hidden],
        }
    }
}

pub struct Dense<A: Arithmetic> {
    weights: A::Weights,
    bias: Tensor<A::Backend, 2>,
}

impl<A: Arithmetic> Dense<A> {
    pub fn new(name: &str, dims: [usize; 2], source: &impl Source<A>) -> Result<Self> {
        Ok(Self {
            weights: source.weights(&format!("{name}.weight"), dims)?,
            bias: source.tensor(&format!("{name}.bias"), [1, dims[0]])?,
        })
    }

    pub fn forward(&self, input: Tensor<A::Backend, 2>) -> Tensor<A::Backend, 2> {
        A::dense(input, &self.weights, &self.bias)
    }
}

pub struct Norm<A: Arithmetic> {
    gain_and_bias: [Tensor<A::Backend, 1>; 2],
    epsilon: f64,
}

impl<A: Arithmetic> Norm<A> {
    pub fn new(name: &str, shape: &Shape, source: &impl Source<A>) -> Result<Self> {
        let part = |part: &str| Ok(source.tensor(&format!("{name}.{part}"), [1, shape.width])?.reshape([shape.width]));
        Ok(Self { gain_and_bias: [part("weight")?, part("bias")?], epsilon: shape.norm_epsilon })
    }

    pub fn forward(&self, input: Tensor<A::Backend, 2>) -> Tensor<A::Backend, 2> {
        A::normalise(input, &self.gain_and_bias, self.epsilon)
    }
}
