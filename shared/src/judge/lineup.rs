//! Candidates side by side. Each is weighed against the text, and against how well the others fit it.

use inkprint_protocol::FEWEST_WORDS;

use super::{Calibration, by_length, pair, scale};
use crate::profile::{Index, Profile};
use crate::vector::{self, cosine, dot};

pub const TERMS: usize = 24;
/// The share of a candidate's n-gram model that is their own; the rest is the whole line-up's.
const OWN_SHARE: f32 = 0.5;

pub struct Lineup {
    pub(super) candidates: Vec<Profile>,
    index: Index,
    ngram_totals: Vec<f32>,
    views: [View; 2],
}

/// One of the profiles' vectors, taken from the candidates' mean.
struct View {
    part: fn(&Profile) -> &[f32],
    centre: Vec<f32>,
    offsets: Vec<Vec<f32>>,
}

impl View {
    fn new(candidates: &[Profile], part: fn(&Profile) -> &[f32]) -> Self {
        let mut offsets: Vec<Vec<f32>> = candidates.iter().map(|candidate| part(candidate).to_vec()).collect();
        Self { part, centre: vector::centre(&mut offsets), offsets }
    }

    /// How far a text leans from the candidates' mean towards each of them.
    fn leanings(&self, questioned: &Profile) -> Vec<f32> {
        let mut offset = (self.part)(questioned).to_vec();
        vector::add_scaled(&mut offset, &self.centre, -1.0);
        self.offsets.iter().map(|candidate| cosine(candidate, &offset)).collect()
    }
}

impl Lineup {
    pub fn new(candidates: Vec<Profile>) -> Self {
        Self {
            index: Index::new(candidates.iter().map(|candidate| &candidate.ngrams)),
            ngram_totals: candidates.iter().map(|candidate| candidate.ngrams.total()).collect(),
            views: [
                View::new(&candidates, |profile| &profile.vector),
                View::new(&candidates, |profile| &profile.manner),
            ],
            candidates,
        }
    }

    /// The terms for each candidate.
    pub fn evidence(&self, questioned: &Profile, calibration: &Calibration) -> Vec<Vec<f32>> {
        let [vectors, manners] = self.views.each_ref().map(|view| view.leanings(questioned));
        let (bayes, count) = (self.naive_bayes(questioned), self.candidates.len() as f32);
        let likeness = |(place, candidate): (usize, &Profile)| {
            let ratio = pair::log10_lr(candidate, questioned, calibration);
            vec![
                ratio,
                scale(candidate.words),
                vectors[place],
                vectors[place] / count,
                manners[place],
                bayes[place],
                bayes[place] / count,
            ]
        };
        let absolute: Vec<Vec<f32>> = self.candidates.iter().enumerate().map(likeness).collect();
        let mut relative = absolute.clone();
        vector::centre(&mut relative);
        let lengths = [1.0, scale(questioned.words)];
        let terms = |(absolute, relative): (&Vec<f32>, &Vec<f32>)| {
            by_length(
                &[&[1.0, count.ln(), 1.0 / count, absolute[0], absolute[1]], relative.as_slice()].concat(),
                &lengths,
            )
        };
        absolute.iter().zip(&relative).map(terms).collect()
    }

    /// For each candidate against an outsider, who beforehand is as likely as all candidates together.
    pub fn log_odds(&self, questioned: &Profile, calibration: &Calibration) -> Vec<f32> {
        let weights = if questioned.words < FEWEST_WORDS { &calibration.sentence } else { &calibration.lineup };
        self.weigh(questioned, weights, calibration)
    }

    pub(super) fn weigh(&self, questioned: &Profile, weights: &[f32], calibration: &Calibration) -> Vec<f32> {
        self.evidence(questioned, calibration).iter().map(|terms| dot(terms, weights)).collect()
    }

    /// How much likelier each candidate's samples make the text's n-grams than all samples do.
    fn naive_bayes(&self, questioned: &Profile) -> Vec<f32> {
        let mut scores = vec![0.0; self.candidates.len()];
        let odds = OWN_SHARE / (1.0 - OWN_SHARE) * scores.len() as f32;
        for (value, postings) in self.index.matches(&questioned.ngrams) {
            let rates = postings
                .iter()
                .map(|posting| (posting.owner as usize, posting.value / self.ngram_totals[posting.owner as usize]));
            let pooled: f32 = rates.clone().map(|(_, rate)| rate).sum();
            rates.for_each(|(owner, rate)| scores[owner] += value * (odds * rate / pooled).ln_1p());
        }
        let total = questioned.ngrams.total().max(1e-12);
        scores.into_iter().map(|score| score / total).collect()
    }
}

/// Each option's probability, where one more option has log odds of 0.
pub fn probabilities(log_odds: &[f32]) -> Vec<f32> {
    let largest = log_odds.iter().copied().fold(0.0, f32::max);
    let total = (-largest).exp() + log_odds.iter().map(|odds| (odds - largest).exp()).sum::<f32>();
    log_odds.iter().map(|odds| (odds - largest).exp() / total).collect()
}
