//! Runs each system on the test sets, or takes up what an earlier run kept of it.

use std::path::Path;

use anyhow::Result;
use burn::tensor::Tensor;
use burn::tensor::backend::AutodiffBackend;
use inkprint_engine::Engine;
use inkprint_engine::arithmetic::Arithmetic;
use rand::RngExt;
use rayon::prelude::*;

use super::data::Data;
use super::focus::Probe;
use super::recipe::{Frozen, Recipe};
use super::sna::{Design, Sna, Switches};
use super::tables::Row;
use super::transformer::Transformer;
use super::{doc2vec, lda, stylo, tf_idf};
use crate::corpus::random;
use crate::evaluate::sets::{Set, Vectors};
use crate::naive_bayes::words;
use crate::reproduce::kept::{Kept, digest};
use crate::reproduce::words::Numbered;

pub struct Systems<'a> {
    recipe: &'a Recipe,
    data: &'a Data,
    models: &'a Path,
    kept: Kept,
    reference_digest: String,
}

impl<'a> Systems<'a> {
    pub fn new(recipe: &'a Recipe, data: &'a Data, models: &'a Path, kept: Kept) -> Self {
        Self { recipe, data, models, kept, reference_digest: digest(&data.reference) }
    }

    /// They are fitted to each test set, without its labels.
    pub fn classical(&self) -> Result<Vec<Row<Vectors>>> {
        let (sizes, dimensions) = (&self.recipe.baselines, self.recipe.baselines.dimensions.get());
        let of_set = |(place, set): (usize, &Set)| {
            let (numbered, mut random) =
                (Numbered::new(set.texts.iter().map(|text| words(text))), random(self.recipe.seed, "classical", place));
            Ok([
                set.texts.iter().map(|_| (0..dimensions).map(|_| random.random_range(-1.0..1.0)).collect()).collect(),
                tf_idf::reduced(&tf_idf::weights(&numbered), dimensions)?,
                lda::shares(&numbered, dimensions, sizes.lda_rounds.get(), &mut random),
                stylo::vectors(&set.texts),
                doc2vec::vectors(&numbered, dimensions, sizes.doc2vec_epochs.get(), &mut random),
            ])
        };
        let by_set: Vec<[Vectors; 5]> = self.data.sets.par_iter().enumerate().map(of_set).collect::<Result<_>>()?;
        Ok(rows(["Random", "TF-IDF", "LDA", "Stylo", "Doc2Vec"], &by_set))
    }

    pub fn frozen(&self) -> Result<Vec<Row<Vectors>>> {
        let row = |Frozen { model, part_tokens }: &Frozen| {
            let part_tokens = part_tokens.get().min(self.recipe.dbert.part_tokens.get());
            let name = model.trim_end_matches('/').rsplit('/').next().unwrap_or(model);
            self.embed(name, &Transformer::load(model, part_tokens, self.models)?)
        };
        self.recipe.baselines.frozen.iter().map(row).collect()
    }

    pub fn dbert<B: AutodiffBackend, A: Arithmetic<Backend = B, Weights = Tensor<B, 2>>>(
        &self,
        rows_step: usize,
    ) -> Result<(Row<Vectors>, Transformer)> {
        let Recipe { seed, dbert, .. } = self.recipe;
        let mut transformer = Transformer::load(&dbert.model, dbert.part_tokens.get(), self.models)?;
        let file = self.kept.weights((seed, dbert, transformer.digest(), &self.reference_digest));
        transformer.fine_tune::<B, A>(&self.data.reference, (dbert, *seed), rows_step, file)?;
        Ok((self.embed("DBert-ft", &transformer)?, transformer))
    }

    /// One on the reference set and then, if they attend, one on each test set.
    pub fn train_snas<B: AutodiffBackend>(&self, design: Design<'a>) -> Result<Vec<Sna<'a>>> {
        let Design { recipe, switches, word_vectors } = design;
        let train = |set: &Set, steps: usize| {
            let file = self.kept.weights((self.recipe.seed, recipe, steps, switches, &word_vectors.origin, set));
            design.train::<B>(set, steps, self.recipe.seed, file)
        };
        let sets = self.data.sets.par_iter().filter(|_| !switches.no_attention);
        let (first, others): (_, Vec<_>) = rayon::join(
            || train(&self.data.reference, recipe.steps.get()),
            || sets.map(|set| train(set, recipe.set_steps.get())).collect(),
        );
        [first].into_iter().chain(others).collect()
    }

    pub fn sna(&self, sna: &Sna, switches: Switches) -> Result<Row<Vectors>> {
        let changes = [(switches.no_attention, ", no attention"), (switches.one_direction, ", one direction")];
        let name = format!("SNA{}", changes.map(|(is_on, change)| if is_on { change } else { "" }).concat());
        Ok((name, self.data.sets.iter().map(|set| Ok(sna.read(&set.texts)?.0)).collect::<Result<_>>()?))
    }

    /// The other small set is the next test set, so a lone one has no such row.
    pub fn focus(&self, snas: &[Sna], engine: &mut Engine) -> Result<Vec<Row<f32>>> {
        let (sets, most_words) = (&self.data.sets, self.recipe.sna.words.get());
        let of_set = |(place, set): (usize, &Set)| {
            let probe = Probe::new(set, self.recipe.test.focus_texts.get(), most_words);
            let attention = |sna: usize| anyhow::Ok(snas[sna].read(&probe.texts)?.1);
            let pulls = self.kept.vectors((engine.model.clone(), &probe.texts, most_words), || probe.pulls(engine))?;
            let all = [
                probe.even_attention(),
                attention(1 + place)?,
                attention(1 + (place + 1) % sets.len())?,
                attention(0)?,
                pulls,
            ];
            Ok(all.map(|attention| probe.focus(&attention)))
        };
        let names = [
            "Even attention",
            "SNA, trained on the test set",
            "SNA, on another small set",
            "SNA, on the reference set",
            "Inkprint",
        ];
        let mut rows = rows(names, &sets.iter().enumerate().map(of_set).collect::<Result<Vec<_>>>()?);
        rows.retain(|(name, _)| sets.len() > 1 || name != names[2]);
        Ok(rows)
    }

    fn embed(&self, name: &str, transformer: &Transformer) -> Result<Row<Vectors>> {
        let model = transformer.digest();
        let of_set = |set: &Set| self.kept.vectors((&model, &set.texts), || transformer.embed(name, set));
        Ok((name.to_owned(), self.data.sets.iter().map(of_set).collect::<Result<_>>()?))
    }
}

fn rows<T: Clone, const ROWS: usize>(names: [&str; ROWS], by_set: &[[T; ROWS]]) -> Vec<Row<T>> {
    (0..ROWS).map(|row| (names[row].to_owned(), by_set.iter().map(|column| column[row].clone()).collect())).collect()
}
