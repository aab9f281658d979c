//! The space of profiles: authors lie far apart in it, and one author's texts and outlets close.
//! The same sample of training texts gives the cohort.

use anyhow::{Result, anyhow};
use faer::{Mat, MatRef, Side};
use inkprint_engine::encode::{Encoded, Encoder};
use inkprint_engine::judge::highlight::Passage;
use inkprint_engine::model::Matrix;
use inkprint_engine::profile::{COHORT, COHORT_TEXTS, SPACE, SPACE_MEAN, raw_vector};
use inkprint_engine::vector::{add_scaled, mean, unit};

use crate::corpus::{Split, draw_excerpts, random};
use crate::discriminant::{self, Projection, Settings};
use crate::progress;
use crate::recipe::Recipe;

const AUTHORS: usize = 24;
const EXCERPTS: usize = 3;
const EXCERPT_WORDS: usize = 250;

pub fn fit(split: &Split, encoder: &mut Encoder, dimensions: usize, recipe: &Recipe) -> Result<[(String, Matrix); 3]> {
    let (mut texts, mut labels) = (Vec::new(), Vec::new());
    let batches = recipe.export.space_batches;
    for step in progress::bar("Fitting the space", batches).wrap_iter(0..batches) {
        let excerpts =
            draw_excerpts(&split.training, AUTHORS, EXCERPTS, EXCERPT_WORDS, &mut random(recipe.seed, "space", step));
        let (own, excerpts): (Vec<_>, Vec<_>) = excerpts.into_iter().unzip();
        texts.extend(pollster::block_on(encoder.encode(excerpts, &|_| ()))?);
        labels.extend(own);
    }
    let vectors: Vec<Vec<f32>> = texts.iter().map(|text| raw_vector(text, dimensions)).collect();
    let projection =
        discriminant::fit(&vectors.concat(), &labels, &Settings { dimensions, shrinkage: 0.5, outlet_weight: 100.0 })?;
    let member = |place: usize| {
        let mut manner = vectors[place * vectors.len() / COHORT_TEXTS].clone();
        add_scaled(&mut manner, &projection.mean, -1.0);
        unit(manner)
    };
    let cohort =
        Matrix::Float { dims: [COHORT_TEXTS, dimensions], values: (0..COHORT_TEXTS).flat_map(member).collect() };
    let matrices = [
        (SPACE, turned(&projection, &texts)?),
        (COHORT, cohort.quantised()),
        (SPACE_MEAN, Matrix::row(projection.mean)),
    ];
    Ok(matrices.map(|(name, matrix)| (name.to_owned(), matrix)))
}

/// The space, turned so that sentences vary independently along its axes. No cosine or distance changes.
fn turned(projection: &Projection, texts: &[Vec<Encoded>]) -> Result<Matrix> {
    let (size, directions) = (projection.scale.len(), projection.directions.floats());
    let space = Mat::from_fn(size, size, |row, column| directions[row * size + column] * projection.scale[column]);
    let passage = |encoded: &Encoded| Passage {
        vector: encoded.encoding.vector[..size].to_vec(),
        words: encoded.sentence.words as f32,
    };
    let noise = texts
        .iter()
        .flat_map(|text| sentence_noise(&text.iter().map(passage).collect::<Vec<_>>()))
        .collect::<Vec<_>>()
        .concat();
    let noise = &space * MatRef::from_column_major_slice(&noise, size, noise.len() / size);
    let eigen = (&noise * noise.transpose())
        .self_adjoint_eigen(Side::Lower)
        .map_err(|_| anyhow!("the network's outputs are not finite"))?;
    let space = eigen.U().transpose() * space;
    Ok(Matrix::Float { dims: [size; 2], values: space.row_iter().flat_map(|row| row.iter().copied()).collect() })
}

/// How each sentence differs from its text's mean, scaled to what a sentence of one word would.
pub fn sentence_noise(text: &[Passage]) -> Vec<Vec<f32>> {
    let centre = mean(text[0].vector.len(), text.iter().map(|sentence| (sentence.vector.as_slice(), sentence.words)));
    let noise = |sentence: &Passage| {
        sentence.vector.iter().zip(&centre).map(|(value, centre)| (value - centre) * sentence.words.sqrt()).collect()
    };
    text.iter().map(noise).collect()
}
