//! The recursive network, and the variants of it that the paper tried or proposed.

use anyhow::Result;
use burn::tensor::Tensor;
use burn::tensor::activation::relu;
use burn::tensor::backend::Backend;
use inkprint_engine::arithmetic::Plain;
use inkprint_engine::model::{Matrix, Weights};
use inkprint_engine::network::Source;

use super::forest::{Forest, PHRASE_TYPES};
use super::tree::Tree;
use crate::reproduce::layers::{Layer, numbers};
use crate::reproduce::lstm::{Cell, Lstm, Sequences};

/// The layer from two children to their parent.
const JOIN: &str = "join";
/// The tensor has very many weights, and at full strength they would drown the rest.
const TENSOR_GAIN: f32 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Variant {
    /// One shared layer with a ReLU at each node, and a softmax at the root
    Recursive,
    /// The same, trained with a softmax at every node
    EveryNode,
    TreeLstm,
    /// A recursive neural tensor network
    Tensor,
    /// Weights for each type of phrase
    PhraseTypes,
    /// A plain recurrent LSTM, which ignores the tree
    Lstm,
}

impl Variant {
    pub fn title(self) -> &'static str {
        match self {
            Self::Recursive => "Recursive network",
            Self::EveryNode => "Softmax at every node",
            Self::TreeLstm => "Tree LSTM",
            Self::Tensor => "Tensor network",
            Self::PhraseTypes => "Weights by phrase type",
            Self::Lstm => "Recurrent LSTM",
        }
    }

    /// From a row for each word of each tree: the states that the softmax reads, and the tree of each. The last of
    /// them are the roots', in order.
    pub fn states<B: Backend>(
        self,
        words: Tensor<B, 2>,
        trees: &[&Tree],
        source: &impl Source<Plain<B>>,
    ) -> Result<(Tensor<B, 2>, Vec<usize>)> {
        let (units, forest) = (words.dims()[1], Forest::new(trees));
        let join = |types: usize| Layer::new(JOIN, [types * units, 2 * units], source);
        let nodes = match self {
            Self::Lstm => return Ok((along(words, trees, source)?, (0..trees.len()).collect())),
            Self::Recursive | Self::EveryNode => {
                let join = join(1)?;
                climb(words, &forest, |children, _| relu(join.forward(children)))
            }
            Self::PhraseTypes => {
                let (join, types) = (join(PHRASE_TYPES.len())?, PHRASE_TYPES.len());
                climb(words, &forest, |children, kinds| {
                    let own = numbers(kinds.iter().enumerate().map(|(node, kind)| node * types + kind));
                    relu(join.forward(children).reshape([kinds.len() * types, units]).select(0, own))
                })
            }
            Self::Tensor => {
                let (join, tensor) = (join(1)?, source.weights("tensor", [2 * units * units, 2 * units])?.transpose());
                climb(words, &forest, |children, kinds| {
                    let halves = children.clone().matmul(tensor.clone()).reshape([kinds.len(), units, 2 * units]);
                    let forms = halves.matmul(children.clone().unsqueeze_dim(2)).squeeze_dim(2);
                    // Under a ReLU, squares of squares would grow without bound.
                    (forms * TENSOR_GAIN + join.forward(children)).tanh()
                })
            }
            Self::TreeLstm => {
                let cell = Cell::<B, 2>::new("cell", [units, 2 * units], source)?;
                // A node's row is its state and then its memory. A word's vector is both.
                let nodes = climb(Tensor::cat(vec![words.clone(), words], 1), &forest, |children, _| {
                    let part = |part: usize| children.clone().narrow(1, part * units, units);
                    Tensor::cat(cell.step(Tensor::cat(vec![part(0), part(2)], 1), [part(1), part(3)]).into(), 1)
                });
                nodes.narrow(1, 0, units)
            }
        };
        let inner = (0..forest.owners.len()).filter(|node| self == Self::EveryNode && !forest.roots.contains(node));
        let read: Vec<usize> = inner.chain(forest.roots.iter().copied()).collect();
        Ok((nodes.select(0, numbers(read.iter().copied())), read.iter().map(|&node| forest.owners[node]).collect()))
    }
}

/// Makes an untrained [`JOIN`] about the mean of its children, so that a word deep in a tree is heard at its root.
pub fn start_as_mean(weights: &mut Weights) {
    if let Some(Matrix::Float { dims: [_, inputs], values }) = weights.matrices.get_mut(&format!("{JOIN}.weight")) {
        let units = *inputs / 2;
        for (place, value) in values.iter_mut().enumerate() {
            *value = 0.2 * *value + 0.5 * f32::from(place % units == place / *inputs % units);
        }
    }
}

/// A row for every node. `join` gets each node's two children side by side, and its type of phrase.
fn climb<B: Backend>(
    words: Tensor<B, 2>,
    forest: &Forest,
    join: impl Fn(Tensor<B, 2>, &[usize]) -> Tensor<B, 2>,
) -> Tensor<B, 2> {
    forest.levels.iter().fold(words, |nodes, level| {
        let (children, kinds): (Vec<[usize; 2]>, Vec<usize>) = level.iter().copied().unzip();
        let children = nodes.clone().select(0, numbers(children.concat())).reshape([level.len(), 2 * nodes.dims()[1]]);
        Tensor::cat(vec![nodes, join(children, &kinds)], 0)
    })
}

fn along<B: Backend>(words: Tensor<B, 2>, trees: &[&Tree], source: &impl Source<Plain<B>>) -> Result<Tensor<B, 2>> {
    let (sequences, units) = (Sequences::new(trees.iter().map(|tree| tree.words.len())), words.dims()[1]);
    let firsts: Vec<usize> =
        trees.iter().scan(0, |next, tree| Some(std::mem::replace(next, *next + tree.words.len()))).collect();
    let inputs = words.select(0, numbers(sequences.places().map(|(tree, step)| firsts[tree] + step)));
    let lstm = Lstm::new("lstm", [units, units], 1, source)?;
    Ok(lstm.ends(lstm.states(inputs, &sequences), &sequences))
}
