//! The two operations that take nearly all of the network's time, and the ways to compute them.

mod gelu;
mod product;
mod tile;

use std::marker::PhantomData;

use burn::backend::Flex;
use burn::backend::flex::FlexTensor;
use burn::tensor::backend::Backend;
use burn::tensor::{Tensor, TensorData, TensorPrimitive, activation};

pub use gelu::{gelu, gelu_backward};
pub use product::{Packed, View};

use crate::model::Matrix;

/// How a network multiplies by its weights. All else in it is plain Burn.
pub trait Arithmetic {
    type Backend: Backend;
    /// A matrix of `[outputs, inputs]`, in the form that this arithmetic multiplies by.
    type Weights: Send + Sync;

    /// `input × weightsᵀ`
    fn product(input: Tensor<Self::Backend, 2>, weights: &Self::Weights) -> Tensor<Self::Backend, 2>;

    fn gelu(input: Tensor<Self::Backend, 2>) -> Tensor<Self::Backend, 2>;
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

    fn gelu(input: Tensor<B, 2>) -> Tensor<B, 2> {
        activation::gelu(input)
    }
}

impl<B: Backend> Inference for Plain<B> {
    fn weights(matrix: &Matrix, device: &B::Device) -> Tensor<B, 2> {
        matrix.tensor(device)
    }
}

/// Integer SIMD on the CPU. A row's result does not depend on the rows beside it.
pub struct Integer;

impl Arithmetic for Integer {
    type Backend = Flex;
    type Weights = Packed;

    fn product(input: Tensor<Flex, 2>, weights: &Packed) -> Tensor<Flex, 2> {
        let input = input.into_primitive().tensor();
        Tensor::from_primitive(TensorPrimitive::Float(multiply(&input, weights)))
    }

    fn gelu(input: Tensor<Flex, 2>) -> Tensor<Flex, 2> {
        Tensor::from_primitive(TensorPrimitive::Float(gelu(input.into_primitive().tensor())))
    }
}

impl Inference for Integer {
    fn weights(matrix: &Matrix, _: &burn::tensor::Device<Flex>) -> Packed {
        match matrix {
            Matrix::Float { dims, values } => Packed::rounded(View::dense(values, *dims)),
            Matrix::Int8 { dims, values, scales } => Packed::exact(values, scales, *dims),
        }
    }
}

/// `left × rightᵀ`
pub fn multiply(left: &FlexTensor, right: &Packed) -> FlexTensor {
    let left = View::of(left);
    FlexTensor::from_data(TensorData::new(right.multiply(left), [left.rows, right.rows]))
}

#[cfg(test)]
mod tests;
