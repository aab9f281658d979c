//! The space of profiles: authors lie far apart in it, and one author's texts and outlets close.
//! The same sample of training texts gives the cohort.

use anyhow::Result;
use inkprint_engine::encode::Encoder;
use inkprint_engine::model::Matrix;
use inkprint_engine::profile::{COHORT, COHORT_TEXTS, SPACE, SPACE_MEAN, raw_vector};
use inkprint_engine::vector::{add_scaled, unit};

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
    let matrices =
        [(SPACE, scaled(&projection)), (COHORT, cohort.quantised()), (SPACE_MEAN, Matrix::row(projection.mean))];
    Ok(matrices.map(|(name, matrix)| (name.to_owned(), matrix)))
}

fn scaled(projection: &Projection) -> Matrix {
    let values = projection.directions.floats().into_iter().zip(projection.scale.iter().cycle());
    Matrix::Float { dims: projection.directions.dims(), values: values.map(|(value, scale)| value * scale).collect() }
}
