//! The arithmetic of a stored model on the CPU.

use std::ops::Range;

use burn::backend::Flex;
use burn::backend::flex::FlexTensor;
use burn::tensor::{Device, Int, Tensor, TensorData, TensorPrimitive};

use super::bytes::{Bytes, Tile};
use super::{Arithmetic, Inference, States, attention, gelu, norm};
use crate::model::Matrix;

/// A window's result is the same to the bit on every processor, whatever windows are beside it.
pub struct Integer;

impl Arithmetic for Integer {
    type Backend = Flex;
    type Weights = Bytes;

    fn product(input: States<Self>, weights: &Bytes) -> States<Self> {
        Self::dense(input, weights, &matrix(vec![0.0; weights.rows], weights.rows))
    }

    fn select(weights: &Bytes, rows: Tensor<Flex, 1, Int>) -> States<Self> {
        matrix(weights.select(&rows.into_data().iter().collect::<Vec<i32>>()), weights.columns)
    }

    fn dense(input: States<Self>, weights: &Bytes, bias: &States<Self>) -> States<Self> {
        assert_eq!(input.dims()[1], weights.columns, "the matrices' inner sizes differ");
        matrix(weights.multiply(flat(input).storage(), flat(bias.clone()).storage()), weights.rows)
    }

    fn gelu(input: States<Self>) -> States<Self> {
        Tensor::from_primitive(TensorPrimitive::Float(gelu(flat(input))))
    }

    fn normalise(input: States<Self>, gain_and_bias: &[Tensor<Flex, 1>; 2], epsilon: f64) -> States<Self> {
        let (width, mut output, [gain, bias]) = (input.dims()[1], flat(input), gain_and_bias.clone().map(flat));
        for row in output.storage_mut().chunks_exact_mut(width) {
            norm::normalise(row, gain.storage(), bias.storage(), epsilon as f32);
        }
        Tensor::from_primitive(TensorPrimitive::Float(output))
    }

    fn attend_apart(projected: [States<Self>; 3], windows: &[Range<usize>], heads: usize) -> States<Self> {
        let ([tokens, width], projected) = (projected[0].dims(), projected.map(flat));
        let mut context = vec![0.0; tokens * width];
        for own in windows.iter().map(|window| window.start * width..window.end * width) {
            let parts = projected.each_ref().map(|all| &all.storage()[own.clone()]);
            attention::attend(parts, width, heads, &mut context[own]);
        }
        matrix(context, width)
    }
}

impl Inference for Integer {
    /// Floats are quantised as an export would.
    fn weights(matrix: &Matrix, _: &Device<Flex>) -> Bytes {
        match matrix {
            Matrix::Int8 { dims, values, scales } => Bytes::new(values, scales, *dims, Tile::available()[0]),
            Matrix::Float { .. } => Self::weights(&matrix.quantised(), &Default::default()),
        }
    }
}

fn flat<const DIMS: usize>(tensor: Tensor<Flex, DIMS>) -> FlexTensor {
    whole(tensor.into_primitive().tensor())
}

/// A tensor whose storage is exactly its values, in order.
pub(super) fn whole(tensor: FlexTensor) -> FlexTensor {
    let all = Some((0, tensor.storage::<f32>().len()));
    if tensor.layout().contiguous_offsets() == all { tensor } else { FlexTensor::from_data(tensor.into_data()) }
}

fn matrix(values: Vec<f32>, columns: usize) -> Tensor<Flex, 2> {
    let rows = values.len() / columns;
    Tensor::from_data(TensorData::new(values, [rows, columns]), &Default::default())
}
