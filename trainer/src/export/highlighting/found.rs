//! Fits what finding writers without samples needs, so that one writer's document is seldom split.

use anyhow::Result;
use inkprint_engine::judge::highlight::grouping::{Found, Limit};
use inkprint_engine::judge::highlight::{Highlighter, clues};
use inkprint_engine::judge::pair;
use inkprint_engine::profile::{Profile, Profiler};
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::joint::{Joint, Splicer};
use crate::corpus::random;
use crate::export::panel::Panel;
use crate::export::regression::{self, Case};
use crate::export::upper_quantile;
use crate::metrics::mean;
use crate::recipe::Recipe;

const TRIALS_A_DOCUMENT: usize = 8;
const WRITERS: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 6];
const PAIRS_A_DOCUMENT: usize = 12;
/// How often one writer's document may be split: one that is patched together from their texts, and one that flows.
const MOST_SPLIT: [f32; 2] = [0.11, 0.005];

pub fn fit(panels: &[Panel], splicer: &Splicer, highlighter: &mut Highlighter, recipe: &Recipe) -> Result<()> {
    let draw = |number: usize| {
        let mut random = random(recipe.seed, "writers", number);
        let count = *WRITERS.choose(&mut random).expect("there are counts");
        let authors = panels[Panel::draw(panels, &mut random)].authors(count, &mut random);
        let authors: Vec<_> = authors.iter().map(Vec::as_slice).collect();
        let joint = splicer.spliced(&authors, &mut random);
        (joint, (splicer.spliced(&authors[..1], &mut random), splicer.whole(authors[0][0])))
    };
    let trials = (0..recipe.export.trials.div_ceil(TRIALS_A_DOCUMENT)).into_par_iter().map(draw);
    let (joint, (patched, whole)): (Vec<Joint>, (Vec<Joint>, Vec<Joint>)) = trials.unzip();
    let (grouping, profiler) = (&mut highlighter.grouping, splicer.profiler);

    let documents = joint.par_iter().chain(&patched).enumerate();
    let cases: Vec<Case> =
        documents.flat_map_iter(|(number, joint)| pairs(joint, profiler, recipe.seed, number)).collect();
    grouping.pair = regression::fit(&cases, pair::TERMS)?;

    let limit = |(documents, share): (&Vec<Joint>, f32)| {
        let discords: Vec<f32> =
            documents.par_iter().map(|joint| grouping.discord(&joint.document, profiler)).collect();
        let discord = upper_quantile(discords.clone(), share).expect("there are trials");
        Limit { discord, wrongly_split: Some(mean(discords.iter().map(|&own| own > discord))) }
    };
    grouping.limits = [(&patched, MOST_SPLIT[0]), (&whole, MOST_SPLIT[1])].map(limit);

    let is_split = |joint: &Joint| grouping.has_several(&joint.document, profiler);
    let smoothed =
        |(number, joint): (usize, Joint)| joint.sometimes_smoothed(&mut random(recipe.seed, "smoothing", number));
    let split = joint.into_par_iter().enumerate().map(smoothed).filter(is_split);
    let cases: Vec<Case> =
        split.flat_map_iter(|joint| sentences(&joint, grouping.find(&joint.document, 2, profiler))).collect();
    highlighter.found = regression::fit(&cases, clues::TERMS)?;
    Ok(())
}

/// Some pairs of a document's passages, which are right if they share a writer.
fn pairs(joint: &Joint, profiler: &Profiler, seed: u64, number: usize) -> Vec<Case> {
    let passage = |sentences: std::ops::Range<usize>| {
        (profiler.profile(&joint.document.sentences[sentences.clone()]), joint.main_writer(sentences))
    };
    let passages: Vec<(Profile, usize)> = joint.document.passages().into_iter().map(passage).collect();
    let pairs: Vec<[usize; 2]> = (0..passages.len()).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    let case = |&[a, b]: &[usize; 2]| Case {
        options: vec![pair::evidence(&passages[a].0, &passages[b].0)],
        right: (passages[a].1 == passages[b].1).then_some(0),
    };
    pairs.sample(&mut random(seed, "passages", number), PAIRS_A_DOCUMENT).map(case).collect()
}

/// A group stands for the writer of most of it. Where two stand for one, a sentence's own comes first.
fn sentences(joint: &Joint, Found { names, owners, clues, .. }: Found) -> Vec<Case> {
    let main_writer = |group: usize| joint.main_writer((0..owners.len()).filter(|&place| owners[place] == group));
    let main_writers: Vec<usize> = (0..names.len()).map(main_writer).collect();
    let case = |(place, options): (usize, Vec<Vec<f32>>)| {
        let mut groups = [owners[place]].into_iter().chain(0..names.len());
        Case { options, right: groups.find(|&group| main_writers[group] == joint.writers[place]) }
    };
    clues.terms(&joint.document).into_iter().enumerate().step_by(3).map(case).collect()
}
