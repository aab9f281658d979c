//! Mixed precision for GPUs: products in `bf16`, and all else in `f32`.

use std::marker::PhantomData;

use burn::tensor::backend::Backend;
use burn::tensor::{DType, Int, Tensor};
use inkprint_engine::arithmetic::{Arithmetic, Plain};

/// `bf16` has the range of `f32`, so small gradients survive without scaling the loss.
pub struct Mixed<B>(PhantomData<B>);

impl<B: Backend> Arithmetic for Mixed<B> {
    type Backend = B;
    type Weights = Tensor<B, 2>;

    fn product(input: Tensor<B, 2>, weights: &Tensor<B, 2>) -> Tensor<B, 2> {
        Plain::product(input.cast(DType::BF16), &weights.clone().cast(DType::BF16)).cast(DType::F32)
    }

    fn select(weights: &Tensor<B, 2>, rows: Tensor<B, 1, Int>) -> Tensor<B, 2> {
        Plain::select(weights, rows)
    }
}
