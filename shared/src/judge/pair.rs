//! The likelihood ratio for two profiles: one writer, against two writers of the same kind of text.

use inkprint_protocol::{Record, Spread, Verdict};

use super::lineup::Lineup;
use super::scale::{Scale, amount};
use super::{Calibration, by_length, size};
use crate::profile::Profile;
use crate::vector::{cosine, dot};

pub const TERMS: usize = 56;

/// What a pair comes to.
pub struct Judgement {
    pub log10_lr: f32,
    pub verdict: Verdict,
    pub thresholds: [f32; 2],
    pub kinds_differ: bool,
    pub record: Option<Record>,
    pub spread: Option<Spread>,
}

/// How alike two profiles are, in terms that each grow or fade with the texts' lengths.
pub fn evidence(known: &Profile, questioned: &Profile) -> Vec<f32> {
    let (a, b) = (&known.vector, &questioned.vector);
    // Texts of an unfamiliar kind all lie one way from the centre. That raises the cosine, but not the distance.
    let distance = (dot(a, a) + dot(b, b) - 2.0 * dot(a, b)).max(1e-3).ln();
    let ngrams = known.ngrams.dot(&questioned.ngrams).max(0.0);
    // A stored model has its weights in this order, so new terms go at the end.
    let likeness = [
        1.0,
        cosine(a, b),
        distance,
        cosine(&known.manner, &questioned.manner),
        ngrams.sqrt(),
        known.crowding + questioned.crowding,
        known.coherence.sqrt(),
        dot(&known.direction, &questioned.direction),
        dot(&known.direction, &known.direction) - 1.0,
        10.0 * (known.offset + questioned.offset),
        10.0 * ngrams * known.ngrams_length,
        known.ngrams_offset + questioned.ngrams_offset,
        dot(&known.bag, &questioned.bag),
        dot(&known.bag, &known.bag) - 1.0,
    ];
    let lengths = [
        1.0,
        size(known.words.min(questioned.words)),
        size(known.words.max(questioned.words)),
        1.0 - 1.0 / known.texts as f32,
    ];
    by_length(&likeness, &lengths)
}

pub fn judge(known: &Profile, questioned: &Profile, calibration: &Calibration) -> Judgement {
    weigh(known, questioned, (&evidence(known, questioned), 0.0), &calibration.pair, calibration)
}

/// `references` are other writers of the same kind of text.
pub fn judge_beside(
    known: &[&Profile],
    questioned: &Profile,
    references: &[Profile],
    calibration: &Calibration,
) -> Judgement {
    let Some(scale) = calibration.referenced.as_ref().filter(|_| !references.is_empty()) else {
        return judge(&Profile::merge(known), questioned, calibration);
    };
    let writers = [known.to_vec()].into_iter().chain(references.iter().map(|reference| vec![reference]));
    let lineup = Lineup::of_texts(&writers.collect::<Vec<_>>());
    let doubt = lineup.doubt(calibration);
    weigh(&lineup.candidates[0], questioned, (&lineup.evidence(questioned, calibration)[0], doubt), scale, calibration)
}

/// `doubt` is the share that is taken from a ratio that speaks for one writer.
pub(super) fn weigh(
    known: &Profile,
    questioned: &Profile,
    (evidence, doubt): (&[f32], f32),
    scale: &Scale,
    calibration: &Calibration,
) -> Judgement {
    let amount = amount(known, questioned);
    let tempered = scale.tempered(evidence, scale.familiarity(known, questioned));
    let within_kind = tempered - doubt * tempered.max(0.0);
    let kinds = calibration.kinds.as_ref().filter(|kinds| kinds.differ(known, questioned));
    let log10_lr = kinds.map_or(within_kind, |kinds| kinds.weaken(within_kind));
    Judgement {
        log10_lr,
        verdict: scale.verdict(amount, log10_lr),
        thresholds: scale.thresholds[amount as usize],
        kinds_differ: kinds.is_some(),
        record: scale.record(amount, log10_lr),
        spread: scale.spread(amount),
    }
}
