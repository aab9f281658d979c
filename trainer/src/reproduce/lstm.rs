//! Long short-term memories, along a sequence or up a tree.

use anyhow::Result;
use burn::tensor::Tensor;
use burn::tensor::activation::sigmoid;
use burn::tensor::backend::Backend;
use inkprint_engine::arithmetic::Plain;
use inkprint_engine::network::Source;

use super::layers::{Layer, numbers};

/// One step, from `MEMORIES` earlier ones: one in a sequence, and two in a binary tree.
pub struct Cell<B: Backend, const MEMORIES: usize> {
    candidate: Layer<B>,
    input: Layer<B>,
    output: Layer<B>,
    forget: Vec<Layer<B>>,
}

impl<B: Backend, const MEMORIES: usize> Cell<B, MEMORIES> {
    pub fn new(name: &str, dims: [usize; 2], source: &impl Source<Plain<B>>) -> Result<Self> {
        let gate = |gate: &str| Layer::new(&format!("{name}.{gate}"), dims, source);
        let forget = (0..MEMORIES).map(|memory| gate(&format!("forget.{memory}"))).collect::<Result<_, _>>()?;
        Ok(Self { candidate: gate("candidate")?, input: gate("input")?, output: gate("output")?, forget })
    }

    /// The new state and memory.
    pub fn step(&self, seen: Tensor<B, 2>, memories: [Tensor<B, 2>; MEMORIES]) -> [Tensor<B, 2>; 2] {
        let gate = |layer: &Layer<B>| layer.forward(seen.clone());
        let mut memory = sigmoid(gate(&self.input)) * gate(&self.candidate).tanh();
        for (forget, earlier) in self.forget.iter().zip(memories) {
            // An untrained cell should mostly remember.
            memory = memory + sigmoid(gate(forget) + 1.0) * earlier;
        }
        [sigmoid(gate(&self.output)) * memory.clone().tanh(), memory]
    }
}

/// Sequences side by side, none of them empty. A matrix of them has every sequence's first row, then every second.
pub struct Sequences {
    lengths: Vec<usize>,
    pub steps: usize,
}

impl Sequences {
    pub fn new(lengths: impl IntoIterator<Item = usize>) -> Self {
        let lengths: Vec<usize> = lengths.into_iter().collect();
        Self { steps: lengths.iter().copied().max().unwrap_or(0), lengths }
    }

    pub fn row(&self, sequence: usize, step: usize) -> usize {
        step * self.lengths.len() + sequence
    }

    /// Each row's sequence and step. The padding after a short sequence repeats its last step.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.steps).flat_map(|step| self.lengths.iter().map(move |length| step.min(length - 1)).enumerate())
    }

    pub fn is_padding(&self, row: usize) -> bool {
        row / self.lengths.len() >= self.lengths[row % self.lengths.len()]
    }

    fn reversed<B: Backend>(&self, rows: Tensor<B, 2>) -> Tensor<B, 2> {
        rows.select(
            0,
            numbers(self.places().map(|(sequence, step)| self.row(sequence, self.lengths[sequence] - 1 - step))),
        )
    }
}

pub struct Lstm<B: Backend> {
    /// Forwards, and perhaps backwards.
    directions: Vec<Cell<B, 1>>,
    units: usize,
}

impl<B: Backend> Lstm<B> {
    pub fn new(
        name: &str,
        [units, inputs]: [usize; 2],
        directions: usize,
        source: &impl Source<Plain<B>>,
    ) -> Result<Self> {
        let cell = |direction: usize| Cell::new(&format!("{name}.{direction}"), [units, inputs + units], source);
        Ok(Self { directions: (0..directions).map(cell).collect::<Result<_>>()?, units })
    }

    /// Each direction's state at each row, side by side.
    pub fn states(&self, inputs: Tensor<B, 2>, sequences: &Sequences) -> Tensor<B, 2> {
        let count = sequences.lengths.len();
        let run = |(direction, cell): (usize, &Cell<B, 1>)| {
            let turned = |rows: Tensor<B, 2>| if direction == 0 { rows } else { sequences.reversed(rows) };
            let [mut state, mut memory] = [(); 2].map(|()| Tensor::zeros([count, self.units], &inputs.device()));
            let states = turned(inputs.clone()).split(count, 0).into_iter().map(|input| {
                [state, memory] = cell.step(Tensor::cat(vec![input, state.clone()], 1), [memory.clone()]);
                state.clone()
            });
            turned(Tensor::cat(states.collect(), 0))
        };
        Tensor::cat(self.directions.iter().enumerate().map(run).collect(), 1)
    }

    /// Of those states, the one in which each direction ends each sequence.
    pub fn ends(&self, states: Tensor<B, 2>, sequences: &Sequences) -> Tensor<B, 2> {
        let end = |(direction, states): (usize, Tensor<B, 2>)| {
            let last = |(sequence, length): (usize, &usize)| {
                sequences.row(sequence, if direction == 0 { length - 1 } else { 0 })
            };
            states.select(0, numbers(sequences.lengths.iter().enumerate().map(last)))
        };
        Tensor::cat(states.split(self.units, 1).into_iter().enumerate().map(end).collect(), 1)
    }
}

#[cfg(test)]
mod tests {
    use burn::backend::Flex;
    use inkprint_engine::model::Matrix;

    use super::*;
    use crate::corpus::random;
    use crate::metrics::assert_close;
    use crate::reproduce::layers::{Fresh, matrix, rows};

    /// From PyTorch's bidirectional `LSTM`, on each sequence alone.
    #[test]
    fn padded_sequences_end_as_they_would_in_pytorch() {
        let mut weights =
            Fresh::weights(random(0, "test", 0), |fresh| Lstm::<Flex>::new("lstm", [1, 1], 2, fresh)).unwrap();
        for (place, matrix) in weights.matrices.values_mut().enumerate() {
            let values = (0..matrix.dims()[1]).map(|column| ((3 * place + column) as f32).sin()).collect();
            *matrix = Matrix::row(values);
        }
        let lstm = Lstm::<Flex>::new("lstm", [1, 1], 2, &weights.on(&Default::default())).unwrap();
        let (inputs, sequences) = ([&[1.0, -2.0][..], &[0.5, 3.0, -1.0, 2.0]], Sequences::new([2, 4]));
        let inputs = matrix(sequences.places().map(|(sequence, step)| inputs[sequence][step]).collect(), 1);
        let ends = rows(lstm.ends(lstm.states(inputs, &sequences), &sequences));
        assert_close(&ends.concat(), &[-0.000514, -0.00615, 0.187764, 0.222894], 1e-5);
    }
}
