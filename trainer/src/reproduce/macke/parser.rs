//! A small constituency parser: a bidirectional LSTM scores each span's labels, and a chart finds the best tree
//! (Gaddy, Stern and Klein, 2018).

use anyhow::Result;
use burn::backend::{Autodiff, Flex};
use burn::tensor::Tensor;
use burn::tensor::activation::relu;
use burn::tensor::backend::Backend;
use indexmap::IndexSet;
use inkprint_engine::arithmetic::Plain;
use inkprint_engine::model::Weights;
use inkprint_engine::network::Source;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::chart::{decode, spans};
use super::recipe;
use super::tree::{CHAIN, Phrase, Tree};
use crate::corpus::random;
use crate::reproduce::kept::Kept;
use crate::reproduce::layers::{Dropout, Fresh, Layer, cross_entropy, matrix, numbers, rows};
use crate::reproduce::lstm::{Lstm, Sequences};
use crate::reproduce::words::{Leading, WordVectors, commonest};
use crate::train::Course;

const LABELS: usize = 32;
/// Rarer cues share the first row.
const FEWEST_SIGHTINGS: usize = 4;
const CUES: &str = "cues";
/// The cues' rows start small and are each seen seldom, so they learn faster than the rest.
const CUE_RATE_FACTOR: f64 = 8.0;

pub struct Parser<'a> {
    recipe: &'a recipe::Parser,
    pretrained: Leading<'a>,
    /// The first of each is empty.
    cues: IndexSet<String>,
    labels: IndexSet<String>,
    weights: Weights,
}

impl<'a> Parser<'a> {
    pub fn train(
        mut trees: Vec<&Tree>,
        recipe: &'a recipe::Parser,
        word_vectors: &'a WordVectors,
        seed: u64,
        kept: &Kept,
    ) -> Result<Self> {
        let cues = commonest(trees.iter().flat_map(|tree| &tree.words).flat_map(|word| cues(word)));
        let cues = cues.into_iter().filter(|(_, count)| *count >= FEWEST_SIGHTINGS).map(|(cue, _)| cue);
        let labels = commonest(trees.iter().flat_map(|tree| &tree.phrases).map(|phrase| phrase.label.clone()))
            .into_keys()
            .take(LABELS);
        let (cues, labels) =
            ([String::new()].into_iter().chain(cues).collect(), [String::new()].into_iter().chain(labels).collect());
        let pretrained = word_vectors.leading(recipe.word_dimensions.get());
        let parser = Self { recipe, pretrained, cues, labels, weights: Weights::default() };
        let mut weights = Fresh::weights(random(seed, "first parser", 0), |fresh| {
            parser.scores::<Flex>(&[&trees[0].words], fresh, &mut Dropout::default())
        })?;

        // Sentences of one length need no padding.
        trees.shuffle(&mut random(seed, "treebank", 0));
        trees.sort_by_key(|tree| tree.words.len());
        let mut batches = trees.chunks(recipe.sentences.get()).collect::<Vec<_>>().repeat(recipe.epochs.get());
        batches.shuffle(&mut random(seed, "treebank", 1));
        let rate = &|name: &str| recipe.learning_rate.0 * if name == CUES { CUE_RATE_FACTOR } else { 1.0 };
        let file = Some(kept.weights((seed, recipe, &word_vectors.origin, &trees)));
        let course = Course { title: "Training the parser", steps: batches.len(), rate, file };
        course.follow::<Autodiff<Flex>>(&mut weights, |parameters, step| {
            let sentences: Vec<&[String]> = batches[step].iter().map(|tree| &tree.words[..]).collect();
            let mut dropout = Dropout::new(recipe.dropout.0, random(seed, "parser", step));
            let scores = parser.scores(&sentences, parameters, &mut dropout)?;
            let labels =
                batches[step].iter().flat_map(|tree| spans(tree.words.len()).map(|span| parser.label(tree, span)));
            // The mean is over spans, and nearly all of a long sentence's are easy.
            Ok(cross_entropy(scores, labels) * (sentences[0].len() as f32).powi(2))
        })?;
        Ok(Self { weights, ..parser })
    }

    /// No sentence is empty.
    pub fn parse(&self, sentences: &[&[String]]) -> Result<Vec<Tree>> {
        let batch = |sentences: &[&[String]]| {
            let scores =
                rows(self.scores::<Flex>(sentences, &self.weights.on(&Default::default()), &mut Dropout::default())?);
            let mut rest = &scores[..];
            let tree = |words: &&[String]| {
                let phrase = |([start, end], label): ([usize; 2], usize)| Phrase {
                    start,
                    end,
                    label: self.labels[label].clone(),
                };
                let own = rest.split_off(..spans(words.len()).count()).unwrap_or_default();
                Tree { words: words.to_vec(), phrases: decode(words.len(), own).into_iter().map(phrase).collect() }
            };
            Ok(sentences.iter().map(tree).collect())
        };
        Ok(sentences.par_chunks(self.recipe.sentences.get()).map(batch).collect::<Result<Vec<Vec<Tree>>>>()?.concat())
    }

    /// A rare chain of labels counts as its outermost.
    fn label(&self, tree: &Tree, span: [usize; 2]) -> usize {
        let label =
            tree.phrases.iter().find(|phrase| [phrase.start, phrase.end] == span).map_or("", |phrase| &phrase.label);
        [label].into_iter().chain(label.split(CHAIN)).find_map(|label| self.labels.get_index_of(label)).unwrap_or(0)
    }

    /// A row for each span of each sentence.
    fn scores<B: Backend>(
        &self,
        sentences: &[&[String]],
        source: &impl Source<Plain<B>>,
        dropout: &mut Dropout,
    ) -> Result<Tensor<B, 2>> {
        let (width, units) = (self.recipe.word_dimensions.get(), self.recipe.units.get());
        // An empty word stands before and after each sentence.
        let sequences = Sequences::new(sentences.iter().map(|words| words.len() + 2));
        let word =
            |(sentence, step): (usize, usize)| sentences[sentence].get(step.wrapping_sub(1)).map_or("", String::as_str);
        let words: Vec<&str> = sequences.places().map(word).collect();
        let cues = words.iter().flat_map(|word| cues(word)).map(|cue| self.cues.get_index_of(&cue).unwrap_or(0));
        let cued = source.weights(CUES, [self.cues.len(), width])?.select(0, numbers(cues));
        let known = self.pretrained.of(&words.iter().map(|word| word.to_lowercase()).collect::<Vec<String>>())?;
        let mut states =
            cued.reshape([words.len() as i32, -1, width as i32]).sum_dim(1).squeeze_dim(1) + matrix(known, width);
        for layer in 0..self.recipe.layers.get() {
            let lstm = Lstm::new(&format!("lstm.{layer}"), [units, states.dims()[1]], 2, source)?;
            states = lstm.states(dropout.apply(states), &sequences);
        }

        // A gap between words is seen from the word on each side.
        let (gaps, states) = (words.len() - sentences.len(), dropout.apply(states));
        let gaps = Tensor::cat(vec![states.clone().narrow(0, 0, gaps), states.narrow(0, sentences.len(), gaps)], 1);
        let edge = |side: usize| {
            let all = sentences
                .iter()
                .enumerate()
                .flat_map(|(sentence, words)| spans(words.len()).map(move |span| (sentence, span[side])));
            let places = numbers(all.map(|(sentence, gap)| sequences.row(sentence, gap)));
            anyhow::Ok(
                Layer::new(&format!("edge.{side}"), [units, 4 * units], source)?
                    .forward(gaps.clone())
                    .select(0, places),
            )
        };
        Ok(Layer::new("labels", [self.labels.len(), units], source)?.forward(relu(edge(0)? + edge(1)?)))
    }
}

/// The word, its ending and its shape.
fn cues(word: &str) -> [String; 3] {
    let lower = word.to_lowercase();
    let ending = |letters: usize| lower.chars().rev().take(letters).collect::<String>();
    let shape = [
        word.is_empty(),
        word.starts_with(char::is_uppercase),
        word.contains(char::is_lowercase),
        word.contains(char::is_numeric),
    ];
    [format!("-{}", ending(3)), format!("{shape:?}{}", ending(1)), format!("={lower}")]
}
