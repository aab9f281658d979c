//! Did the writer of the known texts write the questioned one?

use inkprint_protocol::{Comparison, Verdict};
use rayon::prelude::*;

use super::Engine;
use super::samples::Writer;
use crate::encode::Encoded;
use crate::judge::pair;
use crate::profile::Profile;
use crate::screen::{Body, Phrases};

impl Engine {
    /// `texts` are the known ones, the questioned one, and the references.
    pub(super) fn compare(&self, texts: &[Vec<Encoded>], known_count: usize) -> Comparison {
        let (profiler, calibration, lexicon) = (&self.profiler, &self.calibration, &self.profiler.lexicon);
        let (known, questioned) = (&texts[..known_count], &texts[known_count..=known_count]);
        let known_body = Body::new(known, &Phrases::of(questioned), lexicon);
        let (known, body) = (Writer::new(known_body, profiler), Body::new(questioned, &Phrases::of(known), lexicon));
        let about_known = match &known.body {
            // It may have been quoted at length, which leaves the rest of it as good as before.
            own if own.is_copy() => own.shortfall("The known writing"),
            own => own.objection("The known writing"),
        };
        let about_questioned = body.objection("The questioned text");
        let mut comparison = Comparison {
            reason: if body.is_copy() { about_questioned } else { about_known.or(about_questioned) },
            copy: body.is_copy(),
            thresholds: calibration.pair.thresholds[0],
            known: known.body.extent.clone(),
            questioned: body.extent.clone(),
            ..Comparison::default()
        };
        if comparison.reason.is_some() {
            return comparison;
        }

        let questioned = profiler.profile(&body.texts[0]);
        let references = self.references(&texts[known_count + 1..], &texts[..=known_count], &questioned);
        let judge = |known: &[&Profile]| pair::judge_beside(known, &questioned, &references, calibration);
        let pair::Judgement { log10_lr, verdict, thresholds, kinds_differ, record } = judge(&known.profiles());
        if verdict != Verdict::Undecided {
            let flips = known.without_each().filter(|(_, rest)| judge(rest).verdict != verdict);
            comparison.hangs_on = flips.map(|(place, _)| place).collect();
        }
        Comparison {
            log10_lr,
            verdict,
            thresholds,
            kinds_differ,
            record,
            several_writers: self.has_several_writers(&body.texts[0]),
            references: references.len(),
            self_test: known.self_test(calibration),
            ..comparison
        }
    }

    /// Those that can be judged, and are of the questioned text's kind. Beside any other, the pair would look too alike.
    fn references(&self, texts: &[Vec<Encoded>], pair: &[Vec<Encoded>], questioned: &Profile) -> Vec<Profile> {
        if texts.is_empty() || self.calibration.referenced.is_none() {
            return Vec::new();
        }
        let body = Body::new(texts, &Phrases::of(pair), &self.profiler.lexicon);
        let is_fit = |reference: &Profile| {
            reference.words >= inkprint_protocol::FEWEST_WORDS
                && !self.calibration.kinds.as_ref().is_some_and(|kinds| kinds.differ(reference, questioned))
        };
        body.texts.par_iter().map(|text| self.profiler.profile(text)).filter(is_fit).collect()
    }
}
