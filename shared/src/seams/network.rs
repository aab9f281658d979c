//! The seam network: convolutions along the sentences, over their roles and their likeness to their neighbours.

use burn::tensor::{Tensor, activation};
use inkprint_protocol::Kind;

use super::likeness::{self, Outline, table};
use super::{ROLE, SUBJECT};
use crate::Result;
use crate::arithmetic::Arithmetic;
use crate::network::{Dense, Source};

pub const OUTPUT_BIAS: &str = "profile.seams.output.bias";
const WIDTH: usize = 64;
/// How far each layer looks to either side.
const STRIDES: [usize; 3] = [1, 2, 4];
const PLAIN_FEATURES: usize = 3;

pub struct SeamNetwork<A: Arithmetic>(Vec<Dense<A>>);

impl<A: Arithmetic> SeamNetwork<A> {
    /// The name and the `[outputs, inputs]` of each layer.
    pub fn layers() -> impl Iterator<Item = (String, [usize; 2])> {
        let input = ("input".to_owned(), [WIDTH, ROLE + likeness::FEATURES + PLAIN_FEATURES]);
        let middle = STRIDES.map(|stride| (format!("stride_{stride}"), [WIDTH, 3 * WIDTH]));
        let layers = [input].into_iter().chain(middle).chain([("output".to_owned(), [1, WIDTH])]);
        layers.map(|(name, dims)| (format!("profile.seams.{name}"), dims))
    }

    pub fn new(source: &impl Source<A>) -> Result<Self> {
        Ok(Self(Self::layers().map(|(name, dims)| Dense::new(&name, dims, source)).collect::<Result<_>>()?))
    }

    /// `flows` are `[windows, length, FLOW]`. What stands past a window's end changes nothing before it.
    pub fn log_odds(
        &self,
        windows: &[Vec<&Outline>],
        flows: Tensor<A::Backend, 3>,
        kind: Kind,
    ) -> Tensor<A::Backend, 2> {
        let ([count, length, _], device) = (flows.dims(), flows.device());
        let plain = table(windows, [length, PLAIN_FEATURES], &device, |window, place, row| {
            let size = (window[place].words.min(100) as f32).ln_1p() - 2.5;
            row.copy_from_slice(&[(kind == Kind::Thread).into(), size, (place == 0).into()]);
        });
        let is_present = table::<A::Backend>(windows, [length, 1], &device, |_, _, row| row[0] = 1.0);
        let roles = Tensor::cat(vec![flows.clone().narrow(2, SUBJECT, ROLE), plain], 2).flatten(0, 1);
        let likeness = likeness::features(windows, flows.narrow(2, 0, SUBJECT));
        let mut state = self.0[0].forward(Tensor::cat(vec![roles, likeness], 1));
        for (layer, stride) in self.0[1..].iter().zip(STRIDES) {
            let active = activation::relu(state.clone()).reshape([count, length, WIDTH]) * is_present.clone();
            let edge = Tensor::zeros([count, stride, WIDTH], &device);
            let padded = Tensor::cat(vec![edge.clone(), active, edge], 1);
            let around = [0, stride, 2 * stride].map(|start| padded.clone().narrow(1, start, length));
            state = state + layer.forward(Tensor::cat(around.into(), 2).flatten(0, 1));
        }
        self.0[STRIDES.len() + 1].forward(activation::relu(state)).reshape([count, length])
    }
}
