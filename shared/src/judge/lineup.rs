//! Which candidate, if any, the evidence points to.

use std::f32::consts::LN_10;

use inkprint_protocol::{FEWEST_WORDS, LineupRecord};

use super::round::{Round, TERMS};
use super::{Calibration, best, pair};
use crate::profile::Profile;
use crate::vector::{add_scaled, dot};

/// Calibration has seen one candidate with this many texts beside another with one.
const CALIBRATED_TEXTS: usize = 6;
const MOST_ROUNDS: usize = 16;
/// Doubt grows between these mean `log10_lr`s. Colleagues seldom reach the first, and the editors of one wiki page do.
const DOUBTFUL_RATIOS: [f32; 2] = [0.5, 1.4];
pub const MOST_DOUBT: f32 = 0.7;

pub struct Lineup {
    pub(super) candidates: Vec<Profile>,
    rounds: Vec<Round>,
}

/// What a line-up makes of one text.
pub struct Ruling {
    /// The place of the closest candidate.
    pub best: usize,
    pub is_named: bool,
    pub probabilities: Vec<f32>,
    /// The closest candidate against another writer, with the rest as references.
    pub closest: pair::Judgement,
    /// The places of the candidates whose samples are of another kind.
    pub other_kinds: Vec<usize>,
    pub record: Option<LineupRecord>,
}

impl Lineup {
    /// Any text fits a far larger pile of samples better, so such a pile takes part in rounds, a share at a time.
    pub fn of_texts(candidates: &[Vec<&Profile>]) -> Self {
        let size = candidates.iter().map(Vec::len).min().unwrap_or(0).max(CALIBRATED_TEXTS);
        let shares = |texts: &Vec<&Profile>| -> Vec<Profile> {
            let count = ((texts.len() + size / 2) / size).clamp(1, MOST_ROUNDS);
            let share = |first: usize| texts.iter().copied().skip(first).step_by(count).collect::<Vec<_>>();
            (0..count).map(|first| Profile::merge(&share(first))).collect()
        };
        let shares: Vec<Vec<Profile>> = candidates.iter().map(shares).collect();
        let whole = |(texts, shares): (&Vec<&Profile>, &Vec<Profile>)| match shares.as_slice() {
            [all] => all.clone(),
            _ => Profile::merge(texts),
        };
        let round = |round: usize| Round::new(shares.iter().map(|own| own[round % own.len()].clone()).collect());
        Self {
            rounds: (0..shares.iter().map(Vec::len).max().unwrap_or(1)).map(round).collect(),
            candidates: candidates.iter().zip(&shares).map(whole).collect(),
        }
    }

    /// The share of any finding to give up because the candidates, who are different people, look like one writer.
    pub fn doubt(&self, calibration: &Calibration) -> f32 {
        let ratio = |two: &[Profile]| calibration.pair.log10_lr(&pair::evidence(&two[0], &two[1]));
        let mean = self.candidates.windows(2).map(ratio).sum::<f32>() / (self.candidates.len() - 1).max(1) as f32;
        let [low, high] = DOUBTFUL_RATIOS;
        MOST_DOUBT * ((mean - low) / (high - low)).clamp(0.0, 1.0)
    }

    /// The terms for each candidate, as a mean over the rounds.
    pub fn evidence(&self, questioned: &Profile, calibration: &Calibration) -> Vec<Vec<f32>> {
        let (mut means, share) = (vec![vec![0.0; TERMS]; self.candidates.len()], (self.rounds.len() as f32).recip());
        for round in &self.rounds {
            let evidence = round.evidence(questioned, calibration);
            means.iter_mut().zip(evidence).for_each(|(mean, terms)| add_scaled(mean, &terms, share));
        }
        means
    }

    /// Beforehand, an outsider is as likely as all candidates together.
    ///
    /// A text too short for a verdict needs `habits`: what those add to each candidate's log odds.
    pub fn judge(&self, questioned: &Profile, habits: &[f32], calibration: &Calibration) -> Ruling {
        let is_sentence = questioned.words < FEWEST_WORDS;
        let weights = if is_sentence { &calibration.sentence } else { &calibration.lineup };
        let (evidence, count) = (self.evidence(questioned, calibration), self.candidates.len());
        let mut log_odds: Vec<f32> = evidence.iter().map(|terms| dot(terms, weights)).collect();
        add_scaled(&mut log_odds, habits, 1.0);
        let (best, prior) = (best(&log_odds), -(count as f32).ln());

        let mut other_kinds = Vec::new();
        if let Some(kinds) = calibration.kinds.as_ref().filter(|_| !is_sentence) {
            other_kinds.extend((0..count).filter(|&place| kinds.differ(&self.candidates[place], questioned)));
            for &place in &other_kinds {
                log_odds[place] = prior + LN_10 * kinds.weaken((log_odds[place] - prior) / LN_10);
            }
        }
        // To stand out among writers of another kind shows nothing. Without peers, the closest is judged alone.
        let has_peers = 2 * other_kinds.iter().filter(|&&place| place != best).count() < count - 1;
        let closest = match calibration.referenced.as_ref().filter(|_| has_peers) {
            Some(scale) => pair::weigh(&self.candidates[best], questioned, (&evidence[best], 0.0), scale, calibration),
            None => pair::judge(&self.candidates[best], questioned, calibration),
        };
        if !has_peers && !is_sentence {
            log_odds.iter_mut().for_each(|odds| *odds = odds.min(prior + LN_10 * closest.log10_lr.max(0.0)));
        }
        let probabilities = probabilities(&log_odds);
        let records = || {
            calibration.lineup_records.iter().filter(|record| record.is_long == LineupRecord::is_long(questioned.words))
        };
        let record = records().find(|record| record.candidates[1] >= count).or(records().next_back()).cloned();
        Ruling {
            best,
            is_named: probabilities[best] >= calibration.named_at,
            probabilities,
            closest,
            other_kinds,
            record,
        }
    }
}

/// Each option's probability, where one more option has log odds of 0.
pub fn probabilities(log_odds: &[f32]) -> Vec<f32> {
    let largest = log_odds.iter().copied().fold(0.0, f32::max);
    let total = (-largest).exp() + log_odds.iter().map(|odds| (odds - largest).exp()).sum::<f32>();
    log_odds.iter().map(|odds| (odds - largest).exp() / total).collect()
}
