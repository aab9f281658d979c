//! Training arithmetic for GPUs.
//!
//! Burn sums over the tokens with one thread for each column, which leaves nearly all of a GPU idle. So the tokens are
//! dealt into lanes, and every such sum, forwards or in a gradient, is done within the lanes and then across them.

use std::marker::PhantomData;

use burn::tensor::backend::Backend;
use burn::tensor::{BasicOps, DType, IndexingUpdateOp, Int, Tensor, TensorPrimitive};
use inkprint_engine::arithmetic::Arithmetic;

/// Where each lane needs a whole matrix of its own.
const FEW_LANES: usize = 32;
/// Where each needs only a row.
const MANY_LANES: usize = 256;

/// If `MIXED`, products are in `bf16`. It has the range of `f32`, so small gradients survive without scaling the loss.
pub struct Spread<B, const MIXED: bool>(PhantomData<B>);

impl<B: Backend, const MIXED: bool> Arithmetic for Spread<B, MIXED> {
    type Backend = B;
    type Weights = Tensor<B, 2>;

    fn product(input: Tensor<B, 2>, weights: &Tensor<B, 2>) -> Tensor<B, 2> {
        let precision = if MIXED { DType::BF16 } else { DType::F32 };
        let weights = weights.clone().cast(precision).unsqueeze::<3>().transpose();
        dealt(input.cast(precision), FEW_LANES).matmul(weights).cast(DType::F32).flatten(0, 1)
    }

    fn dense(input: Tensor<B, 2>, weights: &Tensor<B, 2>, bias: &Tensor<B, 2>) -> Tensor<B, 2> {
        (dealt(Self::product(input, weights), MANY_LANES) + bias.clone().unsqueeze()).flatten(0, 1)
    }

    fn normalise(input: Tensor<B, 2>, gain_and_bias: &[Tensor<B, 1>; 2], epsilon: f64) -> Tensor<B, 2> {
        let [gain, bias] = gain_and_bias.clone().map(|part| part.into_primitive().tensor());
        let output = B::layer_norm(dealt(input, MANY_LANES).into_primitive().tensor(), gain, Some(bias), epsilon);
        Tensor::<B, 3>::from_primitive(TensorPrimitive::Float(output)).flatten(0, 1)
    }

    fn select(weights: &Tensor<B, 2>, rows: Tensor<B, 1, Int>) -> Tensor<B, 2> {
        Self::look_up(weights, rows)
    }

    fn look_up(table: &Tensor<B, 2>, rows: Tensor<B, 1, Int>) -> Tensor<B, 2> {
        let [count, width] = table.dims();
        let places = places(rows, width);
        table.clone().unsqueeze::<3>().expand([places.dims()[0], count, width]).gather(1, places).flatten(0, 1)
    }

    fn sums(states: Tensor<B, 2>, groups: Tensor<B, 1, Int>, count: usize) -> Tensor<B, 2> {
        let states = dealt(states, FEW_LANES);
        let [lanes, _, width] = states.dims();
        let sums = Tensor::<B, 3>::zeros([lanes, count, width], &states.device());
        sums.scatter(1, places(groups, width), states, IndexingUpdateOp::Add).sum_dim(0).squeeze_dim(0)
    }
}

/// `[lanes, rows in each, width]`. `most` is a power of two.
fn dealt<B: Backend, K: BasicOps<B>>(rows: Tensor<B, 2, K>, most: usize) -> Tensor<B, 3, K> {
    let [count, width] = rows.dims();
    let lanes = most.min(1 << count.trailing_zeros());
    rows.reshape([lanes, count / lanes, width])
}

/// Each token's row, once for every column.
fn places<B: Backend>(rows: Tensor<B, 1, Int>, width: usize) -> Tensor<B, 3, Int> {
    let rows = dealt(rows.unsqueeze_dim(1), FEW_LANES);
    let [lanes, count, _] = rows.dims();
    rows.expand([lanes, count, width])
}
