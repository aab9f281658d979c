//! Calibrates the likelihood ratio, and sets the verdicts' thresholds by their measured errors.

use std::collections::BTreeMap;

use anyhow::Result;
use inkprint_engine::judge::{Calibration, pair};
use inkprint_protocol::Verdict;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::panel::{Length, Panel};
use super::regression::{self, Case};
use super::upper_quantile;
use crate::corpus::random;
use crate::recipe::Recipe;
use crate::train::probe::equal_error_rate;

const KNOWN_TEXTS: [usize; 6] = [1, 1, 1, 2, 4, 6];
/// No verdict rests on a ratio of less than ten to one.
const LEAST_THRESHOLD: f32 = 1.0;
/// How often each verdict may be wrong in the trials of any one outlet and amount of text.
/// Some outlet will be more uniform than any that was tried, so "same" gets a wide margin.
const MOST_WRONGLY_SAME: f32 = 0.005;
const MOST_WRONGLY_DIFFERENT: f32 = 0.03;

/// A panel's place, and an amount of text.
type Condition = (usize, &'static str);

pub fn fit(panels: &[Panel], calibration: &mut Calibration, recipe: &Recipe) -> Result<()> {
    let trials =
        (0..recipe.export.trials).into_par_iter().flat_map_iter(|number| trial_pair(panels, recipe.seed, number));
    let (conditions, cases): (Vec<Condition>, Vec<Case>) = trials.unzip();

    // Each outlet is judged by weights that were fitted without it, as a user's outlet will be.
    let mut scores: BTreeMap<Condition, Vec<(f32, bool)>> = BTreeMap::new();
    for place in 0..panels.len() {
        let trials = || conditions.iter().zip(&cases);
        let others = trials().filter(|(condition, _)| condition.0 != place || panels.len() == 1);
        let weights = regression::fit(&others.map(|(_, case)| case.clone()).collect::<Vec<_>>(), pair::TERMS)?;
        for (&condition, case) in trials().filter(|(condition, _)| condition.0 == place) {
            scores.entry(condition).or_default().push((pair::weigh(&case.options[0], &weights), case.right.is_some()));
        }
    }
    calibration.pair = regression::fit(&cases, pair::TERMS)?;

    let threshold = |is_same: bool, sign: f32, most_wrong: f32| {
        let misleading = |trials: &Vec<(f32, bool)>| {
            trials.iter().filter(|trial| trial.1 == is_same).map(|trial| sign * trial.0).collect()
        };
        sign * scores
            .values()
            .filter_map(|trials| upper_quantile(misleading(trials), most_wrong))
            .map(f32::next_up)
            .fold(LEAST_THRESHOLD, f32::max)
    };
    calibration.thresholds = [threshold(true, -1.0, MOST_WRONGLY_DIFFERENT), threshold(false, 1.0, MOST_WRONGLY_SAME)];
    report(panels, &scores, calibration);
    Ok(())
}

/// One known writer against their own text and against a colleague's.
fn trial_pair(panels: &[Panel], seed: u64, number: usize) -> [(Condition, Case); 2] {
    let mut random = random(seed, "pairs", number);
    let place = Panel::draw(panels, &mut random);
    let authors = panels[place].authors(2, &mut random);
    let count = *KNOWN_TEXTS.choose(&mut random).expect("there are counts");
    let length = Length::draw(&mut random);
    let known = length.merged(&authors[0][1..authors[0].len().min(1 + count)]);
    let length = if random.random_bool(0.5) { length } else { Length::draw(&mut random) };
    [0, 1].map(|writer| {
        let questioned = length.of(authors[writer][0]);
        let amount = match (known.words.min(questioned.words), known.texts) {
            (..200, _) => "under 200 words",
            (_, 1) => "one text",
            _ => "several texts",
        };
        ((place, amount), Case { options: vec![pair::evidence(&known, questioned)], right: (writer == 0).then_some(0) })
    })
}

fn report(panels: &[Panel], scores: &BTreeMap<Condition, Vec<(f32, bool)>>, calibration: &Calibration) {
    let [different, same] = calibration.thresholds;
    eprintln!(
        "Verdicts: \"different\" up to a log10 ratio of {different:.2}, \"same\" from {same:.2}. On the calibration trials:"
    );
    eprintln!(
        "{:32} {:16} {:>6} {:>6} {:>8} {:>13} {:>18}",
        "outlet", "amount", "trials", "EER", "decided", "wrongly same", "wrongly different"
    );
    for (&(place, amount), trials) in scores {
        let share = |is_same: bool, verdict: Verdict| {
            let verdicts: Vec<Verdict> = trials
                .iter()
                .filter(|trial| trial.1 == is_same)
                .map(|trial| pair::verdict(trial.0, calibration))
                .collect();
            verdicts.iter().filter(|&&given| given == verdict).count() as f32 / verdicts.len().max(1) as f32
        };
        let decided = 1.0 - (share(true, Verdict::Undecided) + share(false, Verdict::Undecided)) / 2.0;
        let (name, count, error) = (&panels[place].name, trials.len(), equal_error_rate(trials.clone()));
        eprintln!(
            "{name:32} {amount:16} {count:6} {error:6.3} {decided:8.3} {:13.3} {:18.3}",
            share(false, Verdict::Same),
            share(true, Verdict::Different)
        );
    }
}
