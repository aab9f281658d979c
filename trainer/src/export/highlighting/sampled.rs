//! The weights for a lone sentence, and for a document's sentences, among candidates.

use anyhow::Result;
use inkprint_engine::encode::Encoded;
use inkprint_engine::judge::habits::{self, Habits};
use inkprint_engine::judge::highlight::clues;
use inkprint_engine::judge::highlight::sampled::Sampled;
use inkprint_engine::judge::lineup::Lineup;
use inkprint_engine::judge::{Calibration, round};
use inkprint_engine::profile::Profiler;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;

use super::joint::Splicer;
use crate::corpus::random;
use crate::export::panel::{Length, Panel, Text};
use crate::export::regression::{self, Case};
use crate::recipe::Recipe;

const CANDIDATES: [usize; 10] = [1, 2, 2, 2, 3, 3, 4, 6, 10, 10];
const AMPLE_SHARE: f64 = 0.4;
const TRIALS_A_LINEUP: usize = 30;
const SENTENCES_A_LINEUP: usize = 120;
const DOCUMENTS_A_LINEUP: usize = 4;
/// Neighbours tell much the same, so only every so-manyth sentence of a document is a case.
const STRIDE: usize = 3;
/// How often a document has a writer who is no candidate: with one candidate, and with more.
const OUTSIDER_CHANCES: [f64; 2] = [0.6, 0.25];

struct Trial<'a> {
    sampled: Sampled<'a>,
    /// The texts that are no samples: each candidate's, and then some outsiders'.
    unseen: Vec<Vec<&'a Text>>,
    candidates: usize,
}

impl<'a> Trial<'a> {
    fn draw(panels: [&'a [Panel]; 2], profiler: &'a Profiler, fewest_unseen: usize, random: &mut ChaCha8Rng) -> Self {
        let is_ample = random.random_bool(AMPLE_SHARE);
        let panels = panels[usize::from(is_ample)];
        let panel = &panels[Panel::draw(panels, random)];
        let candidates = (*CANDIDATES.choose(random).expect("there are counts")).min(panel.authors.len() - 1);
        let mut unseen = panel.authors(candidates + 8, random);
        let amount = |random: &mut ChaCha8Rng| match random.random_bool(0.6) {
            true if is_ample => (random.random_range(8..=16), Length::WHOLE),
            true => (random.random_range(3..=6), Length::WHOLE),
            false => (random.random_range(1..=4), Length::draw(random)),
        };
        // In some line-ups the candidates have unequal amounts of text.
        let common = amount(random);
        let common = random.random_bool(0.6).then_some(common);
        let samples = |own: &mut Vec<&'a Text>| {
            let (count, length) = common.unwrap_or_else(|| amount(random));
            let samples = own.split_off(own.len() - count.min(own.len().saturating_sub(fewest_unseen)).max(1));
            samples.into_iter().map(|text| (length.of(text), length.sentences(text))).unzip()
        };
        let (profiles, texts): (Vec<_>, Vec<Vec<&[Encoded]>>) = unseen[..candidates].iter_mut().map(samples).unzip();
        let sampled = Sampled { lineup: Lineup::of_texts(&profiles), habits: Habits::new(&texts, profiler), profiler };
        Self { sampled, unseen, candidates }
    }

    fn right(&self, writer: usize) -> Option<usize> {
        (writer < self.candidates).then_some(writer)
    }

    /// Half of them are an outsider's.
    fn sentences(&self, calibration: &Calibration, random: &mut ChaCha8Rng) -> Vec<Case> {
        let Sampled { lineup, habits, profiler } = &self.sampled;
        let case = |case: usize| {
            let writer = random.random_range(if case.is_multiple_of(2) {
                0..self.candidates
            } else {
                self.candidates..self.unseen.len()
            });
            let sentence = std::slice::from_ref(self.unseen[writer].choose(random)?.sentences.choose(random)?);
            let both =
                lineup.evidence(&profiler.profile(sentence), calibration).into_iter().zip(habits.evidence(sentence));
            Some(Case { options: both.map(|(a, b)| [a, b].concat()).collect(), right: self.right(writer) })
        };
        (0..SENTENCES_A_LINEUP).filter_map(case).collect()
    }

    fn document(&mut self, splicer: &Splicer, calibration: &Calibration, random: &mut ChaCha8Rng) -> Vec<Case> {
        let mut writers: Vec<usize> = (0..self.candidates).collect();
        writers.shuffle(random);
        writers.truncate(*[1, 2, 2, 3, 3, 6].choose(random).expect("there are counts"));
        if random.random_bool(OUTSIDER_CHANCES[usize::from(self.candidates > 1)]) {
            // An outsider takes a candidate's place, or joins them.
            writers.truncate(writers.len() - usize::from(random.random_bool(0.3)));
            writers.push(random.random_range(self.candidates..self.unseen.len()));
        }
        self.unseen.iter_mut().for_each(|texts| texts.shuffle(random));
        let joint = match writers.iter().map(|&writer| self.unseen[writer].as_slice()).collect::<Vec<_>>()[..] {
            [texts] => splicer.whole(texts[0]),
            ref several => splicer.spliced(several, random).sometimes_smoothed(random),
        };
        let terms = self.sampled.clues(&joint.document, calibration).terms(&joint.document);
        let cases = terms.into_iter().zip(joint.writers).step_by(STRIDE);
        cases.map(|(options, writer)| Case { options, right: self.right(writers[writer]) }).collect()
    }
}

pub fn fit(panels: [&[Panel]; 2], splicer: &Splicer, calibration: &mut Calibration, recipe: &Recipe) -> Result<()> {
    let lineups = || (0..recipe.export.trials.div_ceil(TRIALS_A_LINEUP)).into_par_iter();
    let sentences = lineups().flat_map_iter(|number| {
        let mut random = random(recipe.seed, "lone sentences", number);
        Trial::draw(panels, splicer.profiler, 1, &mut random).sentences(calibration, &mut random)
    });
    calibration.sentence = regression::fit(&sentences.collect::<Vec<_>>(), round::TERMS + habits::TERMS)?;
    calibration.highlighter.habits = calibration.sentence.split_off(round::TERMS);

    let documents = lineups().flat_map_iter(|number| {
        let mut random = random(recipe.seed, "joint documents", number);
        let mut trial = Trial::draw(panels, splicer.profiler, 3, &mut random);
        (0..DOCUMENTS_A_LINEUP).flat_map(|_| trial.document(splicer, calibration, &mut random)).collect::<Vec<_>>()
    });
    calibration.highlighter.sampled = regression::fit(&documents.collect::<Vec<_>>(), clues::TERMS)?;
    Ok(())
}
