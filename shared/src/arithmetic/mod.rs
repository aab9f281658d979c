//! The operations that take nearly all of the network's time, and the ways to compute them.

mod attention;
mod bytes;
mod gelu;
mod integer;
mod norm;
mod registers;
mod words;

use std::marker::PhantomData;
use std::ops::Range;

use burn::tensor::backend::Backend;
use burn::tensor::ops::ModuleOps;
use burn::tensor::{IndexingUpdateOp, Int, Tensor, TensorPrimitive, activation};

pub use bytes::use_relaxed_simd;
pub use gelu::{gelu, gelu_backward};
pub use integer::Integer;
pub use words::{Packed, View};

use crate::model::Matrix;

/// `[tokens, width]`
pub type States<A> = Tensor<<A as Arithmetic>::Backend, 2>;

/// How a network does its heavy work. What is written here is the definition, and all else in it is plain Burn.
pub trait Arithmetic {
    type Backend: Backend;
    /// A matrix of `[outputs, inputs]`, in the form that this arithmetic multiplies by.
    type Weights: Send + Sync;

    /// `input × weightsᵀ`
    fn product(input: States<Self>, weights: &Self::Weights) -> States<Self>;

    fn select(weights: &Self::Weights, rows: Tensor<Self::Backend, 1, Int>) -> States<Self>;

    fn look_up(table: &States<Self>, rows: Tensor<Self::Backend, 1, Int>) -> States<Self> {
        table.clone().select(0, rows)
    }

    /// A row for each of `count` groups.
    fn sums(states: States<Self>, groups: Tensor<Self::Backend, 1, Int>, count: usize) -> States<Self> {
        let sums = Tensor::zeros([count, states.dims()[1]], &states.device());
        sums.select_assign(0, groups, states, IndexingUpdateOp::Add)
    }

    fn dense(input: States<Self>, weights: &Self::Weights, bias: &States<Self>) -> States<Self> {
        Self::product(input, weights) + bias.clone()
    }

    fn gelu(input: States<Self>) -> States<Self> {
        activation::gelu(input)
    }

    fn normalise(input: States<Self>, gain_and_bias: &[Tensor<Self::Backend, 1>; 2], epsilon: f64) -> States<Self> {
        let [gain, bias] = gain_and_bias.clone().map(|part| part.into_primitive().tensor());
        let input = input.into_primitive().tensor();
        Tensor::from_primitive(TensorPrimitive::Float(Self::Backend::layer_norm(input, gain, Some(bias), epsilon)))
    }

    /// Swaps the middle two dimensions.
    fn regroup(states: Tensor<Self::Backend, 4>) -> Tensor<Self::Backend, 4> {
        states.swap_dims(1, 2)
    }

    /// Attention within each of `windows`, which follow one another.
    fn attend_apart(projected: [States<Self>; 3], windows: &[Range<usize>], heads: usize) -> States<Self> {
        let alone = windows.iter().map(|window| {
            attend::<Self>(
                projected.clone().map(|all| all.narrow(0, window.start, window.len())),
                window.len(),
                heads,
                None,
            )
        });
        Tensor::cat(alone.collect(), 0)
    }
}

/// Attention within each run of `length` tokens.
pub(crate) fn attend<A: Arithmetic + ?Sized>(
    projected: [States<A>; 3],
    length: usize,
    heads: usize,
    mask: Option<&Tensor<A::Backend, 4>>,
) -> States<A> {
    let [tokens, width] = projected[0].dims();
    let head_width = width / heads;
    let [query, key, value] =
        projected.map(|part| A::regroup(part.reshape([tokens / length, length, heads, head_width])));
    let mut scores = query.matmul(key.swap_dims(2, 3)) * (head_width as f32).sqrt().recip();
    if let Some(mask) = mask {
        scores = scores + mask.clone();
    }
    A::regroup(activation::softmax(scores, 3).matmul(value)).reshape([tokens, width])
}

/// An arithmetic that can run a stored model.
pub trait Inference: Arithmetic {
    fn weights(matrix: &Matrix, device: &burn::tensor::Device<Self::Backend>) -> Self::Weights;
}

/// Burn's own operations: for GPUs, and as the reference that the others are tested against.
pub struct Plain<B>(PhantomData<B>);

impl<B: Backend> Arithmetic for Plain<B> {
    type Backend = B;
    type Weights = Tensor<B, 2>;

    fn product(input: Tensor<B, 2>, weights: &Tensor<B, 2>) -> Tensor<B, 2> {
        input.matmul(weights.clone().transpose())
    }

    fn select(weights: &Tensor<B, 2>, rows: Tensor<B, 1, Int>) -> Tensor<B, 2> {
        Self::look_up(weights, rows)
    }
}

impl<B: Backend> Inference for Plain<B> {
    fn weights(matrix: &Matrix, device: &B::Device) -> Tensor<B, 2> {
        matrix.tensor(device)
    }
}

#[cfg(test)]
mod tests;
