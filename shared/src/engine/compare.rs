//! Did the writer of the known texts write the questioned one?

use inkprint_protocol::{Comparison, Verdict};
use rayon::prelude::*;

use super::Engine;
use super::samples::Writer;
use crate::encode::Encoded;
use crate::judge::pair;
use crate::profile::Profile;
use crate::profile::ngrams::Lexicon;
use crate::screen::{Body, Phrases};

/// Each side of a comparison, without what it shares with the other.
pub struct Sides {
    pub known: Body,
    pub questioned: Body,
}

impl Sides {
    /// `texts` begin with the known ones, and the questioned one follows.
    pub fn new(texts: &[Vec<Encoded>], known_count: usize, lexicon: &Lexicon) -> Self {
        let (known, questioned) = (&texts[..known_count], &texts[known_count..=known_count]);
        Self {
            known: Body::new(known, &Phrases::of(questioned), lexicon),
            questioned: Body::new(questioned, &Phrases::of(known), lexicon),
        }
    }

    pub fn objection(&self) -> Option<String> {
        let about_known = match &self.known {
            // It may have been quoted at length, which leaves the rest of it as good as before.
            own if own.is_copy() => own.shortfall("The known writing"),
            own => own.objection("The known writing"),
        };
        let about_questioned = self.questioned.objection("The questioned text");
        if self.questioned.is_copy() { about_questioned } else { about_known.or(about_questioned) }
    }
}

impl Engine {
    /// `texts` are the known ones, the questioned one, and the references.
    pub(super) fn compare(&self, texts: &[Vec<Encoded>], known_count: usize) -> Comparison {
        let (profiler, calibration) = (&self.profiler, &self.calibration);
        let sides = Sides::new(texts, known_count, &profiler.lexicon);
        let mut comparison = Comparison {
            reason: sides.objection(),
            copy: sides.questioned.is_copy(),
            thresholds: calibration.pair.thresholds[0],
            known: sides.known.extent.clone(),
            questioned: sides.questioned.extent.clone(),
            ..Comparison::default()
        };
        if comparison.reason.is_some() {
            return comparison;
        }

        let (known, text) = (Writer::new(sides.known, profiler), &sides.questioned.texts[0]);
        let questioned = profiler.profile(text);
        let references = self.references(texts, known_count, &questioned);
        let judge = |known: &[&Profile]| pair::judge_beside(known, &questioned, &references, calibration);
        let pair::Judgement { log10_lr, verdict, thresholds, kinds_differ, record, spread } = judge(&known.profiles());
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
            spread,
            several_writers: self.has_several_writers(text),
            references: references.len(),
            self_test: known.self_test(calibration),
            ..comparison
        }
    }

    /// Those that can be judged, and are of the questioned text's kind. Beside any other, the pair would look too alike.
    pub(super) fn references(&self, texts: &[Vec<Encoded>], known_count: usize, questioned: &Profile) -> Vec<Profile> {
        let (pair, texts) = texts.split_at(known_count + 1);
        if texts.is_empty() || self.calibration.referenced.is_none() {
            return Vec::new();
        }
        let body = Body::new(texts, &Phrases::of(pair), &self.profiler.lexicon);
        let is_fit = |reference: &Profile| {
            reference.words >= inkprint_protocol::FEWEST_WORDS && !self.calibration.kinds_differ(reference, questioned)
        };
        body.texts.par_iter().map(|text| self.profiler.profile(text)).filter(is_fit).collect()
    }
}
