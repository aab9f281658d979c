//! Each system learns from some sentences, and guesses the authors of others.

use anyhow::Result;
use burn::backend::{Autodiff, Flex};
use burn::tensor::Tensor;
use burn::tensor::backend::Backend;
use indexmap::IndexSet;
use inkprint_engine::Engine;
use inkprint_engine::arithmetic::Plain;
use inkprint_engine::judge::best;
use inkprint_engine::model::Matrix;
use inkprint_engine::network::Source;
use rand::seq::SliceRandom;

use super::network::{Variant, start_as_mean};
use super::recipe::Networks;
use super::sentences::{Sentence, samples};
use super::tree::Tree;
use crate::corpus::random;
use crate::evaluate::sentences::closest;
use crate::naive_bayes::NaiveBayes;
use crate::reproduce::kept::Kept;
use crate::reproduce::layers::{Dropout, Fresh, Layer, cross_entropy, numbers, rows};
use crate::reproduce::words::WordVectors;
use crate::train::Course;

const WORDS: &str = "words";
/// Pretrained vectors start this small, so that what is learned of a word soon counts as much.
const WORD_SCALE: f32 = 0.3;

pub struct Fold<'a> {
    pub authors: usize,
    pub training: Vec<&'a Sentence>,
    pub test: Vec<&'a Sentence>,
}

/// What every network is made from.
pub struct Workshop<'a> {
    pub recipe: &'a Networks,
    pub seed: u64,
    pub word_vectors: &'a WordVectors,
    pub kept: &'a Kept,
}

impl Fold<'_> {
    pub fn naive_bayes(&self, smoothing: f32) -> Vec<usize> {
        let bayes = NaiveBayes::new(samples(&self.training).values());
        let prior =
            |author: usize| (self.training.iter().filter(|sentence| sentence.author == author).count() as f32).ln();
        let priors: Vec<f32> = (0..self.authors).map(prior).collect();
        let guess = |sentence: &&Sentence| {
            best(
                &bayes
                    .log_likelihoods(&sentence.text, smoothing)
                    .iter()
                    .zip(&priors)
                    .map(|(likelihood, prior)| likelihood + prior)
                    .collect::<Vec<f32>>(),
            )
        };
        self.test.iter().map(guess).collect()
    }

    pub fn inkprint(&self, engine: &mut Engine) -> Result<Vec<usize>> {
        closest(engine, &samples(&self.training), self.test.iter().map(|sentence| (&sentence.text).into()).collect())
    }

    pub fn network(
        &self,
        variant: Variant,
        &Workshop { recipe, seed, word_vectors, kept }: &Workshop,
    ) -> Result<Vec<usize>> {
        // A word that only the test has keeps its pretrained vector.
        let all = self.training.iter().chain(&self.test).flat_map(|sentence| &sentence.tree.words);
        let network = Network {
            variant,
            words: all.map(|word| word.to_lowercase()).collect(),
            units: recipe.units.get(),
            authors: self.authors,
        };
        let first = |fresh: &Fresh| network.scores::<Flex>(&self.training[..1], fresh, &mut Dropout::default());
        let mut weights = Fresh::weights(random(seed, "first network", 0), first)?;
        let values = word_vectors
            .leading(network.units)
            .of(&network.words)?
            .into_iter()
            .map(|value| value * WORD_SCALE)
            .collect();
        weights.matrices.insert(WORDS.to_owned(), Matrix::Float { dims: [network.words.len(), network.units], values });
        start_as_mean(&mut weights);

        let mut order = self.training.repeat(recipe.epochs.get());
        order
            .chunks_mut(self.training.len())
            .enumerate()
            .for_each(|(epoch, order)| order.shuffle(&mut random(seed, "sentences", epoch)));
        let batches: Vec<&[&Sentence]> = order.chunks(recipe.sentences.get()).collect();
        let rate = &|name: &str| if name == WORDS { recipe.word_learning_rate.0 } else { recipe.learning_rate.0 };
        let file = Some(kept.weights((seed, recipe, variant, &word_vectors.origin, &self.training, &self.test)));
        let course = Course { title: variant.title(), steps: batches.len(), rate, file };
        course.follow::<Autodiff<Flex>>(&mut weights, |parameters, step| {
            let mut dropout = Dropout::new(recipe.dropout.0, random(seed, "network", step));
            let (scores, owners) = network.scores(batches[step], parameters, &mut dropout)?;
            Ok(cross_entropy(scores, owners.into_iter().map(|owner| batches[step][owner].author)))
        })?;

        let mut guesses = Vec::new();
        for batch in self.test.chunks(recipe.sentences.get()) {
            let scores =
                rows(network.scores::<Flex>(batch, &weights.on(&Default::default()), &mut Dropout::default())?.0);
            guesses.extend(scores[scores.len() - batch.len()..].iter().map(|root| best(root)));
        }
        Ok(guesses)
    }
}

struct Network {
    variant: Variant,
    words: IndexSet<String>,
    units: usize,
    authors: usize,
}

impl Network {
    /// For each of [`Variant::states`], the authors' scores and the sentence.
    fn scores<B: Backend>(
        &self,
        sentences: &[&Sentence],
        source: &impl Source<Plain<B>>,
        dropout: &mut Dropout,
    ) -> Result<(Tensor<B, 2>, Vec<usize>)> {
        let trees: Vec<&Tree> = sentences.iter().map(|sentence| &sentence.tree).collect();
        let rows =
            trees.iter().flat_map(|tree| &tree.words).filter_map(|word| self.words.get_index_of(&word.to_lowercase()));
        let words = source.weights(WORDS, [self.words.len(), self.units])?.select(0, numbers(rows));
        let (states, owners) = self.variant.states(dropout.apply(words), &trees, source)?;
        Ok((Layer::new("classifier", [self.authors, self.units], source)?.forward(states), owners))
    }
}
