//! A whole BERT, RoBERTa or DistilBERT that reads a document in parts: as it comes, or fine-tuned into DBert-ft.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use burn::tensor::Tensor;
use burn::tensor::backend::AutodiffBackend;
use inkprint_engine::arithmetic::{Arithmetic, Integer, States};
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::model::{Fingerprint, TOKENIZER, Weights};
use inkprint_engine::network::{Batch, Dense, Encoder, Shape, Source, Window};
use inkprint_engine::vector::mean;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::data::draw;
use super::recipe::Dbert;
use crate::corpus::random;
use crate::evaluate::sets::{Set, Vectors};
use crate::progress;
use crate::reproduce::kept::digest;
use crate::reproduce::layers::{Dropout, Fresh, cross_entropy, rows};
use crate::train::{Course, base, hub};

const CLASSIFIER: &str = "classifier";

pub struct Transformer {
    pub shape: Shape,
    pub weights: Weights,
    pub tokenizer: String,
    vocabulary: Vocabulary,
    part_tokens: usize,
}

impl Transformer {
    pub fn load(model: &str, part_tokens: usize, models: &Path) -> Result<Self> {
        let (shape, weights) = base::whole(model, models)?;
        let positions = weights.matrices[base::POSITIONS].dims()[0];
        ensure!((3..=positions).contains(&part_tokens), "for {model}, part_tokens must be from 3 to {positions}");
        let tokenizer = String::from_utf8(hub::file(model, TOKENIZER, models)?)?;
        let vocabulary = Vocabulary::new(tokenizer.as_bytes(), weights.token_rows.clone())?;
        Ok(Self { shape, weights, tokenizer, vocabulary, part_tokens })
    }

    /// A softmax learns to tell the reference authors apart by one part, and every layer learns with it.
    pub fn fine_tune<B: AutodiffBackend, A: Arithmetic<Backend = B, Weights = Tensor<B, 2>>>(
        &mut self,
        reference: &Set,
        (recipe, seed): (&Dbert, u64),
        rows_step: usize,
        file: PathBuf,
    ) -> Result<()> {
        let (mut weights, dims) = (self.weights.clone(), [reference.authors.len(), self.shape.width]);
        let first =
            Fresh::weights(random(seed, "first classifier", 0), |fresh| Ok(Dense::<A>::new(CLASSIFIER, dims, fresh)?))?;
        weights.matrices.extend(first.matrices);
        let rate = &|name: &str| match name.split('.').next() {
            Some(CLASSIFIER) => recipe.head_learning_rate.0,
            Some("embedding") => recipe.embedding_learning_rate.0,
            _ => recipe.learning_rate.0,
        };
        let course = Course { title: "Training DBert-ft", steps: recipe.steps.get(), rate, file: Some(file) };
        course.follow::<B>(&mut weights, |parameters, step| {
            let mut random = random(seed, "dbert", step);
            let texts = draw(reference, recipe.parts.get(), &mut random);
            let parts: Vec<Vec<Window>> =
                texts.par_iter().map(|&text| self.parts(&reference.texts[text])).collect::<Result<_>>()?;
            let chosen: Vec<[Window; 1]> =
                parts.iter().flat_map(|parts| parts.choose(&mut random)).map(|part| [part.clone()]).collect();
            let mut dropout = Dropout::new(recipe.dropout.0, random);
            let batch = Batch::packed(&chosen, rows_step, &Default::default());
            let vectors = last_means(&self.encoder::<A>(parameters)?, &batch, &mut dropout);
            let scores = Dense::<A>::new(CLASSIFIER, dims, parameters)?.forward(dropout.apply(vectors));
            Ok(cross_entropy(scores, texts.iter().map(|&text| reference.labels[text])))
        })?;
        weights.matrices.retain(|name, _| !name.starts_with(CLASSIFIER));
        self.weights = weights;
        Ok(())
    }

    /// The mean of each text's parts' vectors, with the int8 arithmetic that the page has.
    pub fn embed(&self, name: &str, Set { name: set, texts, .. }: &Set) -> Result<Vectors> {
        let encoder = self.encoder::<Integer>(&self.weights.on(&Default::default()))?;
        let bar = progress::bar(&format!("Reading {} with {name}", crate::ask::shown(set)), texts.len());
        let vector = |text: &String| {
            let mut vectors = Vec::new();
            for part in self.parts(text)? {
                let batch = Batch::apart(&[[part]], &Default::default());
                vectors.extend(rows(last_means(&encoder, &batch, &mut Dropout::default())));
            }
            bar.inc(1);
            Ok(mean(self.shape.width, vectors.iter().map(|vector| (&vector[..], 1.0))))
        };
        texts.par_iter().map(vector).collect()
    }

    /// It changes with anything that would change a text's vector.
    pub fn digest(&self) -> String {
        digest((Fingerprint::of(&self.weights.write(None)), &self.shape, &self.tokenizer, self.part_tokens))
    }

    fn encoder<A: Arithmetic>(&self, source: &impl Source<A>) -> Result<Encoder<A>> {
        Ok(Encoder::whole(&self.shape, self.weights.matrices[base::POSITIONS].dims()[0], source)?)
    }

    /// One at least, of about equal length, each between the start and end tokens.
    fn parts(&self, text: &str) -> Result<Vec<Window>> {
        let rows = self.vocabulary.rows(text, true)?;
        let [start, body @ .., end] = &rows[..] else { bail!("the tokenizer has no start and end tokens") };
        if body.is_empty() {
            return Ok(vec![rows]);
        }
        let size = body.len().div_ceil(body.len().div_ceil(self.part_tokens - 2));
        Ok(body.chunks(size).map(|part| [&[*start], part, &[*end]].concat()).collect())
    }
}

fn last_means<A: Arithmetic>(encoder: &Encoder<A>, batch: &Batch<A::Backend>, dropout: &mut Dropout) -> States<A> {
    let mut states = encoder.states(batch, |states| dropout.apply(states));
    batch.means::<A>(states.split_off(states.len() - 1))
}
