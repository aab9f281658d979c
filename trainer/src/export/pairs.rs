//! Calibrates the likelihood ratio, and sets the verdicts' thresholds by their measured errors.

use std::collections::BTreeMap;

use anyhow::Result;
use inkprint_engine::judge::familiarity::Familiarity;
use inkprint_engine::judge::round::Round;
use inkprint_engine::judge::scale::{Scale, amount};
use inkprint_engine::judge::{Calibration, pair};
use inkprint_engine::profile::Profile;
use inkprint_protocol::Amount;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::panel::{Length, Panel};
use super::regression::{self, Case};
use super::{Inheritance, upper_quantile};
use crate::corpus::random;
use crate::metrics::Figures;
use crate::recipe::Recipe;

const KNOWN_TEXTS: [usize; 6] = [1, 1, 1, 2, 4, 6];
const REFERENCES: [usize; 6] = [1, 2, 3, 5, 10, 20];
/// The least that "different" and "same" rest on. A house style can fake a likeness, so "same" needs more.
const LEAST_THRESHOLDS: [f32; 2] = [-1.2, 1.5];
/// How often each verdict may be wrong in the trials of any one outlet and amount of text.
/// Some outlet will be harder than any that was tried, so this leaves a wide margin.
const MOST_WRONG: [f32; 2] = [0.01, 0.005];
/// The shares of the trials that count as unfamiliar wholly, and at all.
const UNFAMILIAR: [f32; 2] = [0.15, 0.5];

/// A panel's place, and an amount of text.
type Condition = (usize, Amount);
/// And how familiar the texts are.
type Circumstances = (Condition, f32);
type Ratios = BTreeMap<Condition, Vec<(f32, bool)>>;

/// One known writer, a text of their own and a colleague's, and texts by further colleagues.
pub struct Trial<'a> {
    place: usize,
    pub known: Profile,
    pub questioned: [&'a Profile; 2],
    references: Vec<&'a Profile>,
}

impl<'a> Trial<'a> {
    pub fn draw(panels: &'a [Panel], references: usize, random: &mut ChaCha8Rng) -> Self {
        let place = Panel::draw(panels, random);
        let authors = panels[place].authors(2 + references, random);
        let count = *KNOWN_TEXTS.choose(random).expect("there are counts");
        let length = Length::draw(random);
        let known = length.merged(&authors[0][1..authors[0].len().min(1 + count)]);
        let [length, of_references] =
            [(); 2].map(|()| if random.random_bool(0.5) { length } else { Length::draw(random) });
        let references = authors[2..].iter().map(|texts| of_references.of(texts[0])).collect();
        Self { place, known, questioned: [0, 1].map(|writer| length.of(authors[writer][0])), references }
    }

    fn cases(&self, scale: &Scale, evidence: impl Fn(&Profile) -> Vec<f32>) -> [(Circumstances, Case); 2] {
        [0, 1].map(|writer| {
            let questioned = self.questioned[writer];
            let case = Case { options: vec![evidence(questioned)], right: (writer == 0).then_some(0) };
            (((self.place, amount(&self.known, questioned)), scale.familiarity(&self.known, questioned)), case)
        })
    }
}

pub fn fit(panels: &[Panel], calibration: &mut Calibration, inherited: &Inheritance, recipe: &Recipe) -> Result<()> {
    let familiarity =
        inherited.calibration.map_or_else(|| familiarity(panels, recipe), |earlier| earlier.pair.familiarity);
    let start = Scale { familiarity, ..Scale::default() };
    let alone = |number: usize| {
        let trial = Trial::draw(panels, 0, &mut random(recipe.seed, "pairs", number));
        trial.cases(&start, |questioned| pair::evidence(&trial.known, questioned))
    };
    let trials = (0..recipe.export.trials).into_par_iter().flat_map_iter(alone).unzip();
    let (scale, ratios) = fit_scale(&start, trials, inherited, |earlier| Some(&earlier.pair))?;
    report("A pair alone", panels, &ratios, &scale);
    calibration.pair = scale;

    let beside_others = |number: usize| {
        let mut random = random(recipe.seed, "references", number);
        let trial = Trial::draw(panels, *REFERENCES.choose(&mut random).expect("there are counts"), &mut random);
        let lineup = Round::new([&trial.known].into_iter().chain(trial.references.iter().copied()).cloned().collect());
        trial.cases(&Scale::default(), |questioned| lineup.evidence(questioned, calibration).swap_remove(0))
    };
    let trials = (0..recipe.export.trials).into_par_iter().flat_map_iter(beside_others).unzip();
    let (scale, ratios) = fit_scale(&Scale::default(), trials, inherited, |earlier| earlier.referenced.as_ref())?;
    report("A pair with references", panels, &ratios, &scale);
    calibration.referenced = Some(scale);
    Ok(())
}

fn familiarity(panels: &[Panel], recipe: &Recipe) -> Option<Familiarity> {
    let texts = panels.iter().flat_map(|panel| panel.authors.iter().flatten());
    let slope = Familiarity::slope(texts.flat_map(|text| text.cuts.iter().map(|cut| (cut, &text.whole))));
    let measure = |number: usize| {
        let trial = Trial::draw(panels, 0, &mut random(recipe.seed, "familiarity", number));
        Familiarity { slope, bounds: [0.0; 2] }.of(&trial.known, trial.questioned[0])
    };
    let measures: Vec<f32> = (0..recipe.export.trials / 4).into_par_iter().map(measure).collect();
    let [low, high] = UNFAMILIAR.map(|share| upper_quantile(measures.clone(), 1.0 - share));
    Some(Familiarity { slope, bounds: [low?, high?] })
}

fn fit_scale(
    start: &Scale,
    (circumstances, cases): (Vec<Circumstances>, Vec<Case>),
    inherited: &Inheritance,
    part: fn(&Calibration) -> Option<&Scale>,
) -> Result<(Scale, Ratios)> {
    let (conditions, familiarities): (Vec<Condition>, Vec<f32>) = circumstances.into_iter().unzip();
    let terms = cases[0].options[0].len();
    let fit = |cases: &[Case]| {
        let weights = inherited.blend(regression::fit(cases, terms)?, |earlier| Some(&part(earlier)?.weights));
        anyhow::Ok(Scale { weights, ..start.clone() })
    };
    // Each outlet is judged by weights that were fitted without it, as a user's outlet will be.
    let panels = conditions.iter().map(|condition| condition.0 + 1).max().unwrap_or(0);
    let without = |place: usize| {
        let others = conditions.iter().zip(&cases).filter(|(condition, _)| condition.0 != place || panels == 1);
        fit(&others.map(|(_, case)| case.clone()).collect::<Vec<_>>())
    };
    let mut scales: Vec<Scale> = (0..=panels).into_par_iter().map(without).collect::<Result<_>>()?;
    let mut ratios = Ratios::new();
    for ((&condition, case), familiarity) in conditions.iter().zip(&cases).zip(familiarities) {
        let log10_lr = scales[condition.0].tempered(&case.options[0], familiarity);
        ratios.entry(condition).or_default().push((log10_lr, case.right.is_some()));
    }

    let least = inherited.calibration.and_then(part).map_or([LEAST_THRESHOLDS; _], |scale| scale.thresholds);
    let outlets = |amount: Amount| -> Vec<&[(f32, bool)]> {
        ratios.iter().filter(|(condition, _)| condition.1 == amount).map(|(_, trials)| trials.as_slice()).collect()
    };
    let threshold = |amount: Amount, side: usize| {
        let least = least[amount as usize][side];
        let (sign, is_one_writer) = (least.signum(), least < 0.0);
        let misleading = |trials: &[(f32, bool)]| {
            trials.iter().filter(|trial| trial.1 == is_one_writer).map(|trial| sign * trial.0).collect()
        };
        // A house style shows more with more text, so there "same" must never come easier.
        let amounts = Amount::ALL.into_iter().filter(|&other| other == amount || other < amount && !is_one_writer);
        let quantiles =
            amounts.flat_map(outlets).filter_map(|trials| upper_quantile(misleading(trials), MOST_WRONG[side]));
        sign * quantiles.map(f32::next_up).fold(least.abs(), f32::max)
    };
    let mut scale = scales.swap_remove(panels);
    scale.thresholds = Amount::ALL.map(|amount| [0, 1].map(|side| threshold(amount, side)));
    let tallied = Amount::ALL.into_iter().filter(|&amount| !outlets(amount).is_empty());
    scale.tallies = tallied.map(|amount| scale.tally(amount, &outlets(amount))).collect();
    Ok((scale, ratios))
}

fn report(title: &str, panels: &[Panel], ratios: &Ratios, scale: &Scale) {
    eprintln!("{title}, on the trials:");
    let row = |outlet: &str, amount: &str, cells: [String; 6]| {
        eprintln!("{outlet:32} {amount:38} {}", cells.map(|cell| format!("{cell:>10}")).join(" "));
    };
    row("outlet", "amount", Figures::HEADINGS.map(str::to_owned));
    for (&(place, amount), trials) in ratios {
        let judged: Vec<_> =
            trials.iter().map(|&(ratio, is_same)| (ratio, is_same, scale.verdict(amount, ratio))).collect();
        row(&panels[place].name, &amount.to_string(), Figures::of(&judged).cells());
    }
    for (amount, [different, same]) in Amount::ALL.iter().zip(scale.thresholds) {
        eprintln!(
            "With {amount}, \"different\" is up to a log10 ratio of {different:.2}, and \"same\" from {same:.2}."
        );
    }
}
