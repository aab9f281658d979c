//! Calibrates line-ups on simulated ones, in which half of the questioned texts are an outsider's.

use anyhow::Result;
use inkprint_engine::judge::Calibration;
use inkprint_engine::judge::lineup::{Lineup, TERMS};
use inkprint_engine::profile::Profiler;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::panel::{Length, Panel, Text};
use super::regression::{self, Case};
use super::upper_quantile;
use crate::corpus::random;
use crate::recipe::Recipe;

const CANDIDATES: [usize; 8] = [1, 2, 2, 3, 3, 5, 8, 16];
const CASES_A_LINEUP: usize = 12;
/// Nobody is named with less.
const LEAST_NAMED_AT: f32 = 0.9;
/// How often an outsider's text may be pinned on a candidate, in the trials of any one outlet.
const MOST_PINNED: f32 = 0.04;

pub fn fit(panels: &[Panel], profiler: &Profiler, calibration: &mut Calibration, recipe: &Recipe) -> Result<()> {
    let lineups = (0..recipe.export.trials.div_ceil(CASES_A_LINEUP)).into_par_iter();
    let trials = lineups.flat_map_iter(|number| trials(panels, profiler, calibration, recipe.seed, number));
    let (places, (texts, sentences)): (Vec<usize>, (Vec<Case>, Vec<Case>)) = trials.unzip();
    calibration.lineup = regression::fit(&texts, TERMS)?;
    calibration.sentence = regression::fit(&sentences, TERMS)?;

    let threshold = |panel: usize| {
        let outsiders = texts.iter().zip(&places).filter(|(case, place)| case.right.is_none() && **place == panel);
        upper_quantile(
            outsiders
                .map(|(case, _)| case.probabilities(&calibration.lineup).into_iter().fold(0.0, f32::max))
                .collect(),
            MOST_PINNED,
        )
    };
    calibration.named_at = (0..panels.len()).filter_map(threshold).map(f32::next_up).fold(LEAST_NAMED_AT, f32::max);
    eprintln!("A line-up names a candidate from a probability of {:.2}.", calibration.named_at);
    Ok(())
}

/// One line-up's cases: the panel's place, a questioned text, and one sentence of it.
fn trials(
    panels: &[Panel],
    profiler: &Profiler,
    calibration: &Calibration,
    seed: u64,
    number: usize,
) -> Vec<(usize, (Case, Case))> {
    let mut random = random(seed, "lineups", number);
    let place = Panel::draw(panels, &mut random);
    let count = (*CANDIDATES.choose(&mut random).expect("there are counts")).min(panels[place].authors.len() - 1);
    let authors = panels[place].authors(count + CASES_A_LINEUP, &mut random);
    // In half of the line-ups the candidates have unequal amounts of text.
    let (is_even, texts, length) = (random.random_bool(0.5), random.random_range(1..=8), Length::draw(&mut random));
    let samples = |own: &Vec<&Text>| {
        let (texts, length) =
            if is_even { (texts, length) } else { (random.random_range(1..=8), Length::draw(&mut random)) };
        length.merged(&own[1..own.len().min(1 + texts)])
    };
    let lineup = Lineup::new(authors[..count].iter().map(samples).collect());
    let cases = |case: usize| {
        let writer = random.random_range(if case.is_multiple_of(2) { 0..count } else { count..authors.len() });
        let (text, right) = (authors[writer][0], (writer < count).then_some(writer));
        let sentence = random.random_range(0..text.sentences.len());
        let case = |questioned| Case { options: lineup.evidence(questioned, calibration), right };
        (
            place,
            (case(Length::draw(&mut random).of(text)), case(&profiler.profile(&text.sentences[sentence..=sentence]))),
        )
    };
    (0..CASES_A_LINEUP).map(cases).collect()
}
