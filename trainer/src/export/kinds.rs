//! Learns how kinds of text differ, and measures what a ratio is worth between two kinds.

use anyhow::{Result, anyhow};
use faer::{Mat, Side};
use inkprint_engine::judge::kinds::{Kinds, gap};
use inkprint_engine::judge::{Calibration, pair};
use inkprint_engine::model::Matrix;
use inkprint_engine::profile::ngrams::Lexicon;
use inkprint_engine::profile::{KIND_DIMS, register};
use inkprint_engine::vector::centre;
use rayon::prelude::*;

use super::pairs::Trial;
use super::panel::Panel;
use super::regression::{self, Case};
use super::upper_quantile;
use crate::corpus::{Split, draw_excerpts, random};
use crate::metrics::mean;
use crate::recipe::Recipe;

const BATCHES: usize = 100;
/// The share of one outlet's pairs that count as differing in kind. An outlet has several kinds of text too.
const DIFFERING: f32 = 0.08;

/// The directions in which the training texts' registers vary most.
pub fn directions(split: &Split, lexicon: &Lexicon, seed: u64) -> Result<Matrix> {
    let batch = |step: usize| draw_excerpts(&split.training, 48, 1, 400, &mut random(seed, "kinds", step));
    let texts = (0..BATCHES).into_par_iter().flat_map_iter(batch);
    let mut rates: Vec<Vec<f32>> = texts
        .map(|(_, sentences)| register::rates(sentences.iter().map(|sentence| sentence.own.as_str()), lexicon).into())
        .collect();
    centre(&mut rates);
    let [dimensions, features] = KIND_DIMS;
    let covariance = |a: usize, b: usize| mean(rates.iter().map(|rates| rates[a] * rates[b]));
    let scale: Vec<f32> = (0..features).map(|feature| (covariance(feature, feature) + 1e-5).sqrt().recip()).collect();
    let eigen = Mat::from_fn(features, features, |a, b| covariance(a, b) * scale[a] * scale[b])
        .self_adjoint_eigen(Side::Lower)
        .map_err(|_| anyhow!("the texts' rates are not finite"))?;
    let value = |place: usize| eigen.U()[(place % features, features - 1 - place / features)] * scale[place % features];
    Ok(Matrix::Float { dims: KIND_DIMS, values: (0..dimensions * features).map(value).collect() })
}

pub fn fit(panels: &[Panel], calibration: &Calibration, recipe: &Recipe) -> Result<Kinds> {
    let measure = |number: usize| {
        let Trial { known, questioned, .. } = Trial::draw(panels, 0, &mut random(recipe.seed, "across kinds", number));
        questioned.map(|text| (gap(&known, text), calibration.pair.log10_lr(&pair::evidence(&known, text))))
    };
    let trials: Vec<[(f32, f32); 2]> = (0..recipe.export.trials).into_par_iter().map(measure).collect();
    let gaps = trials.iter().flatten().map(|&(gap, _)| gap).collect();
    let cutoff = upper_quantile(gaps, DIFFERING).expect("there are trials");

    // As many pairs by one writer as by two, for that the kinds differ must not count as evidence itself.
    let differing = |writer: usize| trials.iter().map(move |trial| trial[writer]).filter(|&(gap, _)| gap > cutoff);
    let case = |log10_lr: f32, right| Case { options: vec![vec![log10_lr * std::f32::consts::LN_10]], right };
    let cases: Vec<Case> =
        differing(0).zip(differing(1)).flat_map(|(own, other)| [case(own.1, Some(0)), case(other.1, None)]).collect();
    let trust = regression::fit(&cases, 1)?[0].clamp(0.0, 1.0);
    eprintln!("Across kinds a ratio keeps {trust:.2} of its weight, by {} pairs.", cases.len());
    Ok(Kinds { cutoff, trust })
}
