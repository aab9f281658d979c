//! What the seams are learned from: excerpts and threads, with the style network's features computed once.

use std::path::Path;

use anyhow::Result;
use burn::tensor::Tensor;
use inkprint_engine::arithmetic::Integer;
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::model::Matrix;
use inkprint_engine::network::{Batch, Network, Shape, Window};
use inkprint_engine::prepare::{Sentence, prepare_split};
use inkprint_engine::profile::ngrams::Lexicon;
use inkprint_engine::seams::Outline;
use rayon::prelude::*;

use crate::corpus::{Split, draw_excerpts, random, read_threads};
use crate::progress;
use crate::recipe::Recipe;

const AUTHORS: usize = 12;
const EXCERPTS: usize = 4;
/// Most excerpts are short, for many authors. One batch in so many is long, to show how a whole text flows.
const EXCERPT_WORDS: [usize; 2] = [160, 500];
const BATCHES_A_LONG_ONE: usize = 6;
const SENTENCES_A_PASS: usize = 14;

pub struct Line {
    pub outline: Outline,
    /// One row, in int8 to save memory.
    pub features: Matrix,
}

/// Each author's excerpts, within one outlet.
pub type Desk = Vec<Vec<Vec<Line>>>;

pub struct Material {
    pub short: Vec<Desk>,
    pub long: Vec<Desk>,
    /// With whether the writer changes before each sentence.
    pub threads: Vec<(Vec<Line>, Vec<bool>)>,
}

pub struct Reader<'a> {
    pub network: Network<Integer>,
    pub shape: &'a Shape,
    pub vocabulary: Vocabulary,
    pub lexicon: &'a Lexicon,
}

impl Reader<'_> {
    pub fn read(&self, split: &Split, recipe: &Recipe, data: &Path) -> Result<Material> {
        let threads: Vec<_> =
            recipe.export.threads.iter().map(|path| read_threads(&data.join(path))).collect::<Result<_>>()?;
        let batches = recipe.export.seam_batches();
        let mut desks: [Vec<Desk>; 2] = Default::default();
        for step in progress::bar("Reading for the seams", batches).wrap_iter(0..batches) {
            let length = usize::from(step >= batches - batches.div_ceil(BATCHES_A_LONG_ONE));
            let mut random = random(recipe.seed, "seams", step);
            let excerpts = draw_excerpts(&split.training, AUTHORS, EXCERPTS, EXCERPT_WORDS[length], &mut random);
            for outlet in excerpts.chunk_by(|a, b| a.0.outlet == b.0.outlet) {
                let author =
                    |own: &[(_, Vec<Sentence>)]| own.par_iter().map(|(_, sentences)| self.lines(sentences)).collect();
                desks[length].push(outlet.chunk_by(|a, b| a.0 == b.0).map(author).collect::<Result<_>>()?);
            }
        }
        let bar = progress::bar("Reading the threads", threads.iter().map(Vec::len).sum());
        let threads = threads.par_iter().flatten().inspect(|_| bar.inc(1));
        let threads = threads.map(|thread| Ok((self.lines(&prepare_split(&thread.sentences))?, thread.seams())));
        let [short, long] = desks;
        Ok(Material { short, long, threads: threads.collect::<Result<_>>()? })
    }

    fn lines(&self, sentences: &[Sentence]) -> Result<Vec<Line>> {
        let (width, dimensions) = (self.shape.features(), self.shape.dimensions);
        let mut lines = Vec::new();
        for sentences in sentences.chunks(SENTENCES_A_PASS) {
            let mut windows: Vec<Vec<Window>> =
                sentences.iter().map(|sentence| self.vocabulary.windows(&sentence.own)).collect::<Result<_, _>>()?;
            let is_empty: Vec<bool> = windows.iter().map(Vec::is_empty).collect();
            windows.retain(|windows| !windows.is_empty());
            let mut values: Vec<f32> = Vec::new();
            if !windows.is_empty() {
                let features = self.network.features(&Batch::apart(&windows, &Default::default()));
                let both = vec![
                    self.network.standardised(features.clone()),
                    self.network.head(features).narrow(1, 0, dimensions),
                ];
                values.extend(Tensor::cat(both, 1).into_data().iter::<f32>());
            }
            // The encoder gives zeros for a sentence that is all quotation.
            let (mut rows, zeros) = (values.chunks(width + dimensions), vec![0.0; width + dimensions]);
            for (sentence, is_empty) in sentences.iter().zip(is_empty) {
                let (features, style) = (!is_empty).then(|| rows.next()).flatten().unwrap_or(&zeros).split_at(width);
                lines.push(Line {
                    outline: Outline::new(sentence, style, self.lexicon),
                    features: Matrix::row(features.to_vec()).quantised(),
                });
            }
        }
        Ok(lines)
    }
}
