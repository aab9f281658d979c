//! Training arithmetic for the CPU: the engine's integer product and GELU, with their gradients.

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind, binary, unary};
use burn::backend::flex::FlexTensor;
use burn::backend::{Autodiff, Flex};
use burn::tensor::{Int, Tensor, TensorData, TensorPrimitive};
use inkprint_engine::arithmetic::{Arithmetic, Packed, Plain, View, gelu, gelu_backward};

type Tracked = Tensor<Autodiff<Flex>, 2>;

/// Rounds the operands of each product to 12 bits. Weights and their updates stay in `f32`.
pub struct Rounded;

impl Arithmetic for Rounded {
    type Backend = Autodiff<Flex>;
    type Weights = Tracked;

    fn product(input: Tracked, weights: &Tracked) -> Tracked {
        let (input, weights) = (input.into_primitive().tensor(), weights.clone().into_primitive().tensor());
        let output = times_transposed(&input.primitive, &weights.primitive);
        let output = match Product
            .prepare::<NoCheckpointing>([input.node.clone(), weights.node.clone()])
            .compute_bound()
            .stateful()
        {
            OpsKind::Tracked(step) => step.finish((input.primitive, weights.primitive), output),
            OpsKind::UnTracked(step) => step.finish(output),
        };
        Tensor::from_primitive(TensorPrimitive::Float(output))
    }

    fn select(weights: &Tracked, rows: Tensor<Self::Backend, 1, Int>) -> Tracked {
        Plain::select(weights, rows)
    }

    /// Burn would copy a swapped tensor one value at a time, and it selects whole rows.
    fn regroup(states: Tensor<Self::Backend, 4>) -> Tensor<Self::Backend, 4> {
        let [runs, first, second, depth] = states.dims();
        let rows = runs * first * second;
        let order = Tensor::arange(0..rows as i64, &states.device()).reshape([runs, first, second]).swap_dims(1, 2);
        states.reshape([rows, depth]).select(0, order.reshape([rows])).reshape([runs, second, first, depth])
    }

    fn gelu(input: Tracked) -> Tracked {
        let input = input.into_primitive().tensor();
        let output = gelu(input.primitive.clone());
        let output = match Gelu.prepare::<NoCheckpointing>([input.node.clone()]).compute_bound().stateful() {
            OpsKind::Tracked(step) => step.finish(input.primitive, output),
            OpsKind::UnTracked(step) => step.finish(output),
        };
        Tensor::from_primitive(TensorPrimitive::Float(output))
    }
}

fn times_transposed(left: &FlexTensor, right: &FlexTensor) -> FlexTensor {
    let (left, right) = (View::of(left), Packed::rounded(View::of(right)));
    FlexTensor::from_data(TensorData::new(right.multiply(left), [left.rows, right.rows]))
}

#[derive(Debug)]
struct Product;

impl Backward<Flex, 2> for Product {
    type State = (FlexTensor, FlexTensor);

    fn backward(self, ops: Ops<Self::State, 2>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let (input, weights) = ops.state;
        binary::<Flex, _, _>(
            ops.parents,
            ops.node,
            gradients,
            |gradient| times_transposed(&gradient, &weights.transpose(0, 1)),
            |gradient| times_transposed(&gradient.transpose(0, 1), &input.transpose(0, 1)),
        );
    }
}

#[derive(Debug)]
struct Gelu;

impl Backward<Flex, 1> for Gelu {
    type State = FlexTensor;

    fn backward(self, ops: Ops<Self::State, 1>, gradients: &mut Gradients, _: &mut Checkpointer) {
        unary::<Flex, _>(ops.parents, ops.node, gradients, |gradient| gelu_backward(ops.state, gradient));
    }
}
