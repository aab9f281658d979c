//! Hay and others' test of a representation: how it clusters, and serves to attribute, the texts of one outlet.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::{Result, ensure};
use inkprint_engine::Engine;
use inkprint_engine::judge::best;
use inkprint_engine::vector::{self, centre, dot};
use inkprint_protocol::{Reply, Request};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::ask;
use crate::corpus::{self, Author, Outlet, random};
use crate::metrics::{Confusion, clusters, mean};
use crate::svm;

/// Each is tested by a machine that was trained on the other 80%.
const FOLDS: usize = 5;
/// For vectors whose mean square length is 1.
const COST: f32 = 1.0;

/// A vector for each text.
pub type Vectors = Vec<Vec<f32>>;

#[derive(Debug)]
pub struct Set {
    pub name: String,
    pub authors: Vec<String>,
    /// Each author's follow one another.
    pub texts: Vec<String>,
    pub labels: Vec<usize>,
}

impl Set {
    /// A set for each outlet, of up to this many authors and texts by each.
    pub fn read(path: &Path, [authors, texts]: [usize; 2], seed: u64) -> Result<Vec<Self>> {
        let (outlets, mut random) = (corpus::outlets(path)?, random(seed, "sets", 0));
        ensure!(!outlets.is_empty(), "{} needs two authors of one outlet, each with two texts", path.display());
        let (title, is_alone) = (corpus::title(path), outlets.len() == 1);
        let set = |mut outlet: Outlet| {
            outlet.authors.shuffle(&mut random);
            outlet.authors.sort_by_key(|author| Reverse(author.texts.len().min(texts)));
            outlet.authors.truncate(authors);
            for author in &mut outlet.authors {
                author.texts.shuffle(&mut random);
                author.texts.truncate(texts);
            }
            Self::of(if is_alone { title.clone() } else { format!("{title}: {}", outlet.name) }, outlet.authors)
        };
        Ok(outlets.into_iter().map(set).collect())
    }

    pub fn of(name: String, authors: Vec<Author>) -> Self {
        let labels = authors.iter().enumerate().flat_map(|(label, author)| vec![label; author.texts.len()]).collect();
        let (authors, texts): (_, Vec<Vec<String>>) =
            authors.into_iter().map(|author| (author.name, author.texts)).unzip();
        Self { name, authors, texts: texts.into_iter().flatten().collect(), labels }
    }

    /// Of a linear SVM that reads these [`kernel`]s' representations, joined.
    pub fn accuracy(&self, kernels: &[&Vectors]) -> f32 {
        let count = self.texts.len();
        let row = |text: usize| vector::mean(count, kernels.iter().map(|kernel| (&kernel[text][..], 1.0)));
        let products: Vectors = (0..count).map(row).collect();
        let guesses = |fold: usize| {
            let decisions = |author: usize| {
                let sign = |text: usize| {
                    f32::from(text % FOLDS != fold) * if self.labels[text] == author { 1.0 } else { -1.0 }
                };
                svm::decisions(&products, &(0..count).map(sign).collect::<Vec<f32>>(), COST)
            };
            let decisions: Vectors = (0..self.authors.len()).into_par_iter().map(decisions).collect();
            let guess = move |text: usize| best(&decisions.iter().map(|own| own[text]).collect::<Vec<f32>>());
            (fold..count).step_by(FOLDS).map(move |text| (self.labels[text], guess(text)))
        };
        Confusion::of(self.authors.len(), (0..FOLDS).flat_map(guesses)).accuracy()
    }
}

/// The vectors' dot products, centred and at one scale, so that two representations count equally when joined.
pub fn kernel(vectors: &Vectors) -> Vectors {
    let mut vectors = vectors.clone();
    centre(&mut vectors);
    let length = mean(vectors.iter().map(|vector| dot(vector, vector))).sqrt().max(f32::MIN_POSITIVE);
    vectors.iter_mut().flatten().for_each(|value| *value /= length);
    clusters::products(&vectors)
}

/// The model's own style vectors.
pub fn embed(engine: &mut Engine, texts: &[String]) -> Result<Vectors> {
    let Reply::Vectors { vectors, .. } =
        ask(engine, &Request::Embed { texts: texts.iter().map(Into::into).collect() })?
    else {
        unreachable!("vectors were asked for")
    };
    Ok(vectors)
}
