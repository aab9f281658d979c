//! SNA, the stylometric neural attention network: an LSTM over words, attention, two dense layers and a softmax.

use std::path::PathBuf;

use anyhow::Result;
use burn::backend::Flex;
use burn::tensor::Tensor;
use burn::tensor::activation::{relu, softmax};
use burn::tensor::backend::{AutodiffBackend, Backend};
use inkprint_engine::arithmetic::Plain;
use inkprint_engine::model::Weights;
use inkprint_engine::network::Source;
use rand::RngExt;
use rayon::prelude::*;

use super::data::draw;
use super::recipe;
use crate::corpus::random;
use crate::evaluate::sets::{Set, Vectors};
use crate::naive_bayes::words;
use crate::reproduce::layers::{Dropout, Fresh, Layer, cross_entropy, matrix, rows};
use crate::reproduce::lstm::{Lstm, Sequences};
use crate::reproduce::words::{Numbered, WordVectors};
use crate::train::Course;

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Switches {
    /// Give SNA its LSTM's last states in place of attention, and leave out Table 3
    #[arg(long)]
    pub no_attention: bool,
    /// Let SNA's LSTM read forwards only
    #[arg(long)]
    pub one_direction: bool,
}

/// All that SNAs have in common.
#[derive(Clone, Copy)]
pub struct Design<'a> {
    pub recipe: &'a recipe::Sna,
    pub switches: Switches,
    pub word_vectors: &'a WordVectors,
}

pub struct Sna<'a> {
    design: Design<'a>,
    authors: usize,
    weights: Weights,
}

struct Network<B: Backend> {
    lstm: Lstm<B>,
    attention: Option<[Layer<B>; 2]>,
    dense: [Layer<B>; 2],
    classifier: Layer<B>,
}

/// Texts, none of them empty, and a vector for each of their words.
struct Material {
    texts: Vec<Vec<usize>>,
    vectors: Vec<f32>,
    width: usize,
}

impl<'a> Design<'a> {
    pub fn train<B: AutodiffBackend>(self, set: &Set, steps: usize, seed: u64, file: PathBuf) -> Result<Sna<'a>> {
        let (recipe, material, authors) = (self.recipe, self.material(&set.texts)?, set.authors.len());
        let mut weights = Fresh::weights(random(seed, "first sna", 0), |fresh| self.network::<Flex>(authors, fresh))?;
        let (title, rate) =
            (&format!("Training SNA on {}", crate::ask::shown(&set.name)), &|_: &str| recipe.learning_rate.0);
        Course { title, steps, rate, file: Some(file) }.follow::<B>(&mut weights, |parameters, step| {
            let mut random = random(seed, "sna", step);
            let drawn = draw(set, recipe.texts.get(), &mut random);
            // From anywhere in a long text, so that a small recipe learns from all of it.
            let run = |&text: &usize| {
                let (words, length) = (&material.texts[text], recipe.words.get().min(material.texts[text].len()));
                &words[random.random_range(0..=words.len() - length)..][..length]
            };
            let (runs, network): (Vec<&[usize]>, _) =
                (drawn.iter().map(run).collect(), self.network(authors, parameters)?);
            let mut dropout = Dropout::new(recipe.dropout.0, random);
            let (vectors, _) = network.forward(&runs, &material, &mut dropout);
            Ok(cross_entropy(
                network.classifier.forward(dropout.apply(vectors)),
                drawn.iter().map(|&text| set.labels[text]),
            ))
        })?;
        Ok(Sna { design: self, authors, weights })
    }

    fn network<B: Backend>(&self, authors: usize, source: &impl Source<Plain<B>>) -> Result<Network<B>> {
        let (units, dense) = (self.recipe.units.get(), self.recipe.dense_units.get());
        let directions = if self.switches.one_direction { 1 } else { 2 };
        let layer = |name: &str, dims: [usize; 2]| Layer::new(name, dims, source);
        let attention =
            || anyhow::Ok([layer("attention.0", [units, directions * units])?, layer("attention.1", [1, units])?]);
        Ok(Network {
            lstm: Lstm::new("lstm", [units, self.recipe.word_dimensions.get()], directions, source)?,
            attention: (!self.switches.no_attention).then(attention).transpose()?,
            dense: [layer("dense.0", [dense, directions * units])?, layer("dense.1", [dense, dense])?],
            classifier: layer("classifier", [authors, dense])?,
        })
    }

    fn material(&self, texts: &[String]) -> Result<Material> {
        let padded = |text: &String| Some(words(text)).filter(|words| !words.is_empty()).unwrap_or(vec![String::new()]);
        let (Numbered { words, texts }, width) =
            (Numbered::new(texts.iter().map(padded)), self.recipe.word_dimensions.get());
        Ok(Material { texts, vectors: self.word_vectors.leading(width).of(&words)?, width })
    }
}

impl Sna<'_> {
    /// Each text's vector and, if there is attention, the weight that each of its first words got.
    pub fn read(&self, texts: &[String]) -> Result<(Vectors, Vectors)> {
        let (material, recipe) = (self.design.material(texts)?, self.design.recipe);
        let network = self.design.network::<Flex>(self.authors, &self.weights.on(&Default::default()))?;
        let batch = |texts: &[Vec<usize>]| {
            let runs: Vec<&[usize]> = texts.iter().map(|words| &words[..words.len().min(recipe.words.get())]).collect();
            let (vectors, attention) = network.forward(&runs, &material, &mut Dropout::default());
            let mut attention = attention.map_or_else(Vec::new, |attention| rows(attention.transpose()));
            attention.iter_mut().zip(&runs).for_each(|(weights, run)| weights.truncate(run.len()));
            (rows(vectors), attention)
        };
        let (vectors, attention): (Vec<Vectors>, Vec<Vectors>) =
            material.texts.par_chunks(recipe.texts.get()).map(batch).unzip();
        Ok((vectors.concat(), attention.concat()))
    }
}

impl<B: Backend> Network<B> {
    /// The last hidden layer, and the attention as `[steps, runs]`.
    fn forward(
        &self,
        runs: &[&[usize]],
        material: &Material,
        dropout: &mut Dropout,
    ) -> (Tensor<B, 2>, Option<Tensor<B, 2>>) {
        let (sequences, width) = (Sequences::new(runs.iter().map(|run| run.len())), material.width);
        let inputs = sequences.places().flat_map(|(run, step)| &material.vectors[runs[run][step] * width..][..width]);
        let states = self.lstm.states(dropout.apply(matrix(inputs.copied().collect(), width)), &sequences);
        let ([steps, count], [rows, units]) = ([sequences.steps, runs.len()], states.dims());
        let attention = self.attention.as_ref().map(|[hidden, score]| {
            let unseen = matrix((0..rows).map(|row| -1e4 * f32::from(sequences.is_padding(row))).collect(), 1);
            softmax((score.forward(hidden.forward(states.clone()).tanh()) + unseen).reshape([steps, count]), 0)
        });
        let pooled = match attention.clone() {
            Some(weights) => {
                (states * weights.reshape([rows, 1])).reshape([steps, count * units]).sum_dim(0).reshape([count, units])
            }
            None => self.lstm.ends(states, &sequences),
        };
        (self.dense.iter().fold(pooled, |values, layer| relu(layer.forward(dropout.apply(values)))), attention)
    }
}
