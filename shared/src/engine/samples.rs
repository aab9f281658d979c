//! One writer's known texts, and the checks on them.

use inkprint_protocol::{FEWEST_WORDS, SelfTest};
use rayon::prelude::*;

use crate::encode::Encoded;
use crate::judge::lineup::Lineup;
use crate::judge::{Calibration, pair};
use crate::profile::{Profile, Profiler};
use crate::screen::Body;

/// More texts than this are tested in as many groups, so that time grows no faster than they do.
const FOLDS: usize = 8;
/// A text with less of a writer's weight is not tried for whether a verdict hangs on it.
const NOTABLE_WEIGHT: f32 = 0.08;

pub struct Writer {
    pub body: Body,
    /// Those that have words left, each with its place, or else one blank.
    texts: Vec<(usize, Profile)>,
}

impl Writer {
    pub fn new(body: Body, profiler: &Profiler) -> Self {
        let profiles = body.texts.par_iter().map(|text| profiler.profile(text)).enumerate();
        let mut texts: Vec<(usize, Profile)> = profiles.filter(|(_, profile)| profile.words > 0).collect();
        texts.extend(texts.is_empty().then(|| (0, profiler.profile(&[]))));
        Self { body, texts }
    }

    /// One more text, which is not screened.
    pub fn add(&mut self, text: Vec<Encoded>, profiler: &Profiler) {
        if crate::profile::words(&text) > 0 {
            self.texts.retain(|(_, profile)| profile.words > 0);
            self.texts.push((self.body.texts.len(), profiler.profile(&text)));
            self.body.texts.push(text);
        }
    }

    pub fn lineup(writers: &[Self]) -> Lineup {
        Lineup::of_texts(&writers.iter().map(Self::profiles).collect::<Vec<_>>())
    }

    pub fn profiles(&self) -> Vec<&Profile> {
        self.texts.iter().map(|(_, profile)| profile).collect()
    }

    /// Each text, judged against the others as a questioned one would be.
    pub fn self_test(&self, calibration: &Calibration) -> Vec<SelfTest> {
        let fold = |fold: usize| {
            let (tested, others): (Vec<_>, Vec<_>) =
                self.texts.iter().enumerate().partition(|(index, _)| index % FOLDS == fold);
            let others = Profile::merge(&others.into_iter().map(|(_, (_, text))| text).collect::<Vec<_>>());
            let is_enough =
                |(_, (_, profile)): &(usize, &(usize, Profile))| profile.words.min(others.words) >= FEWEST_WORDS;
            let test = |(_, (text, profile)): (usize, &(usize, Profile))| {
                let pair::Judgement { log10_lr, verdict, kinds_differ, .. } =
                    pair::judge(&others, profile, calibration);
                SelfTest { text: *text, log10_lr, verdict, kinds_differ }
            };
            tested.into_iter().filter(is_enough).map(test).collect::<Vec<_>>()
        };
        let mut tests: Vec<SelfTest> = (0..self.texts.len().min(FOLDS)).into_par_iter().flat_map_iter(fold).collect();
        tests.sort_by_key(|test| test.text);
        tests
    }

    /// The place of each text that a verdict might hang on, and the writer's other texts.
    pub fn without_each(&self) -> impl Iterator<Item = (usize, Vec<&Profile>)> {
        let total: f32 = self.texts.iter().map(|(_, profile)| profile.weight()).sum();
        let notable = self.texts.iter().filter(move |(_, profile)| {
            profile.weight() >= NOTABLE_WEIGHT * total && self.body.extent.words - profile.words >= FEWEST_WORDS
        });
        let without = |dropped: usize| self.texts.iter().filter(|text| text.0 != dropped).map(|text| &text.1).collect();
        notable.map(move |&(dropped, _)| (dropped, without(dropped)))
    }
}
