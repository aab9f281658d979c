//! Calibrates line-ups on simulated ones, in which half of the questioned texts are an outsider's.

use std::collections::BTreeMap;

use anyhow::Result;
use inkprint_engine::judge::round::{Round, TERMS};
use inkprint_engine::judge::{Calibration, best};
use inkprint_protocol::LineupRecord;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::panel::{Length, Panel, Text};
use super::regression::{self, Case};
use super::{Inheritance, upper_quantile};
use crate::corpus::random;
use crate::metrics::mean;
use crate::recipe::Recipe;

const CANDIDATES: [usize; 10] = [1, 2, 2, 3, 3, 5, 5, 8, 20, 50];
/// The most candidates in each group of line-ups whose errors are counted together.
const SIZES: [usize; 3] = [3, 9, usize::MAX];
const CASES_A_LINEUP: usize = 12;
/// Nobody is named with less. Reporters on one beat are more alike than any colleagues in the trials.
const LEAST_NAMED_AT: f32 = 0.96;
/// How often an outsider's text may be pinned on a candidate, in the trials of any one outlet, size and length.
const MOST_PINNED: f32 = 0.02;

/// A panel's place, and whether the questioned text is long.
type Condition = (usize, bool);

pub fn fit(panels: &[Panel], calibration: &mut Calibration, inherited: &Inheritance, recipe: &Recipe) -> Result<()> {
    let lineups = (0..recipe.export.trials.div_ceil(CASES_A_LINEUP)).into_par_iter();
    let trials = lineups.flat_map_iter(|number| trials(panels, calibration, recipe.seed, number));
    let (conditions, texts): (Vec<Condition>, Vec<Case>) = trials.unzip();
    calibration.lineup = inherited.blend(regression::fit(&texts, TERMS)?, |earlier| Some(&earlier.lineup));

    let size = |case: &Case| SIZES.partition_point(|&most| most < case.options.len());
    let closest = |case: &Case| {
        let probabilities = case.probabilities(&calibration.lineup);
        (best(&probabilities), probabilities[best(&probabilities)])
    };
    let mut outsiders: BTreeMap<(Condition, usize), Vec<f32>> = BTreeMap::new();
    for (case, &condition) in texts.iter().zip(&conditions).filter(|(case, _)| case.right.is_none()) {
        outsiders.entry((condition, size(case))).or_default().push(closest(case).1);
    }
    let least = inherited.calibration.map_or(LEAST_NAMED_AT, |earlier| earlier.named_at);
    let quantiles = outsiders.into_values().filter_map(|probabilities| upper_quantile(probabilities, MOST_PINNED));
    let named_at = quantiles.map(f32::next_up).fold(least, f32::max);

    let record = |(group, is_long): (usize, bool)| {
        let of_length = || texts.iter().zip(&conditions).filter(|(_, condition)| condition.1 == is_long);
        let cases = || of_length().map(|(case, _)| case).filter(|case| size(case) == group);
        let is_wrong = |case: &Case| closest(case).1 >= named_at && Some(closest(case).0) != case.right;
        let counts = || cases().map(|case| case.options.len());
        Some(LineupRecord {
            candidates: [counts().min()?, counts().max()?],
            is_long,
            cases: cases().count(),
            pinned: mean(cases().filter(|case| case.right.is_none()).map(is_wrong)),
            misnamed: mean(cases().filter(|case| case.right.is_some()).map(is_wrong)),
        })
    };
    let records: Vec<LineupRecord> =
        (0..SIZES.len()).flat_map(|group| [(group, false), (group, true)]).filter_map(record).collect();
    eprintln!("A line-up names a candidate from a probability of {named_at:.2}.");
    records.iter().for_each(|record| eprintln!("{}", record.remark().text));
    (calibration.named_at, calibration.lineup_records) = (named_at, records);
    Ok(())
}

/// One line-up's cases: each is one questioned text.
fn trials(panels: &[Panel], calibration: &Calibration, seed: u64, number: usize) -> Vec<(Condition, Case)> {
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
    let lineup = Round::new(authors[..count].iter().map(samples).collect());
    let cases = |case: usize| {
        let writer = random.random_range(if case.is_multiple_of(2) { 0..count } else { count..authors.len() });
        let (text, right) = (authors[writer][0], (writer < count).then_some(writer));
        let questioned = Length::draw(&mut random).of(text);
        (
            (place, LineupRecord::is_long(questioned.words)),
            Case { options: lineup.evidence(questioned, calibration), right },
        )
    };
    (0..CASES_A_LINEUP).map(cases).collect()
}
