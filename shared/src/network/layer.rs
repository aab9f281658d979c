//! One transformer layer, on `[tokens, width]` so that each weight is one matrix product.

use burn::tensor::backend::Backend;
use burn::tensor::{Tensor, TensorPrimitive, activation};

use super::batch::{Layout, WINDOW_TOKENS};
use super::{Shape, Source};
use crate::Result;
use crate::arithmetic::Arithmetic;

pub struct Layer<A: Arithmetic> {
    heads: usize,
    query: Dense<A>,
    key: Dense<A>,
    value: Dense<A>,
    mix: Dense<A>,
    mix_norm: Norm<A::Backend>,
    expand: Dense<A>,
    /// The last layer has none.
    contract: Option<(Dense<A>, Norm<A::Backend>)>,
}

impl<A: Arithmetic> Layer<A> {
    pub fn new(index: usize, shape: &Shape, source: &impl Source<A>) -> Result<Self> {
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
            contract: (index + 1 < shape.layers).then(contract).transpose()?,
        })
    }

    /// The next layer's input or, from the last layer, the attended state and the hidden units.
    pub fn forward(&self, input: Tensor<A::Backend, 2>, layout: &Layout<A::Backend>) -> Vec<Tensor<A::Backend, 2>> {
        let projected = [&self.query, &self.key, &self.value].map(|dense| dense.forward(input.clone()));
        let context = match layout {
            Layout::Packed(mask) => attend(projected, WINDOW_TOKENS, self.heads, Some(mask)),
            Layout::Apart(windows) => {
                let alone = windows.iter().map(|window| {
                    let own = projected.clone().map(|all| all.narrow(0, window.start, window.len()));
                    attend(own, window.len(), self.heads, None)
                });
                Tensor::cat(alone.collect(), 0)
            }
        };
        let attended = self.mix_norm.forward(self.mix.forward(context) + input);
        let hidden = A::gelu(self.expand.forward(attended.clone()));
        match &self.contract {
            Some((dense, norm)) => vec![norm.forward(dense.forward(hidden) + attended)],
            None => vec![attended, hidden],
        }
    }
}

/// Attention within each run of `length` tokens.
fn attend<B: Backend>(
    projected: [Tensor<B, 2>; 3],
    length: usize,
    heads: usize,
    mask: Option<&Tensor<B, 4>>,
) -> Tensor<B, 2> {
    let [tokens, width] = projected[0].dims();
    let head_width = width / heads;
    let [query, key, value] =
        projected.map(|part| part.reshape([tokens / length, length, heads, head_width]).swap_dims(1, 2));
    let mut scores = query.matmul(key.swap_dims(2, 3)) * (head_width as f32).sqrt().recip();
    if let Some(mask) = mask {
        scores = scores + mask.clone();
    }
    activation::softmax(scores, 3).matmul(value).swap_dims(1, 2).reshape([tokens, width])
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
        A::product(input, &self.weights) + self.bias.clone()
    }
}

pub struct Norm<B: Backend> {
    gain: Tensor<B, 1>,
    bias: Tensor<B, 1>,
    epsilon: f64,
}

impl<B: Backend> Norm<B> {
    pub fn new<A: Arithmetic<Backend = B>>(name: &str, shape: &Shape, source: &impl Source<A>) -> Result<Self> {
        let part = |part: &str| Ok(source.tensor(&format!("{name}.{part}"), [1, shape.width])?.reshape([shape.width]));
        Ok(Self { gain: part("weight")?, bias: part("bias")?, epsilon: shape.norm_epsilon })
    }

    pub fn forward(&self, input: Tensor<B, 2>) -> Tensor<B, 2> {
        let [gain, bias] = [&self.gain, &self.bias].map(|part| part.clone().into_primitive().tensor());
        Tensor::from_primitive(TensorPrimitive::Float(B::layer_norm(
            input.into_primitive().tensor(),
            gain,
            Some(bias),
            self.epsilon,
        )))
    }
}
