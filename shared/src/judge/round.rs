//! Candidates side by side, with one profile each. Each is weighed against the text, and against how well the others fit it.

use super::{Calibration, by_length, pair, size};
use crate::profile::{Index, Profile};
use crate::vector::{self, cosine};

pub const TERMS: usize = 32;
/// The share of a candidate's n-gram model that is their own; the rest is the whole line-up's.
const OWN_SHARE: f32 = 0.5;

pub struct Round {
    candidates: Vec<Profile>,
    index: Index,
    ngram_totals: Vec<f32>,
    /// The product of each candidate's n-grams with the mean of all candidates'.
    ngram_commonness: Vec<f32>,
    views: [View; 3],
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

impl Round {
    pub fn new(candidates: Vec<Profile>) -> Self {
        let index = Index::new(candidates.iter().map(|candidate| &candidate.ngrams));
        let mut ngram_commonness = vec![0.0; candidates.len()];
        for postings in index.features() {
            let mean = postings.iter().map(|posting| posting.value).sum::<f32>() / candidates.len() as f32;
            postings.iter().for_each(|posting| ngram_commonness[posting.owner as usize] += posting.value * mean);
        }
        Self {
            index,
            ngram_commonness,
            ngram_totals: candidates.iter().map(|candidate| candidate.ngrams.total()).collect(),
            views: [
                View::new(&candidates, |profile| &profile.vector),
                View::new(&candidates, |profile| &profile.manner),
                View::new(&candidates, |profile| &profile.bag),
            ],
            candidates,
        }
    }

    /// The terms for each candidate.
    pub fn evidence(&self, questioned: &Profile, calibration: &Calibration) -> Vec<Vec<f32>> {
        let ngrams = self.ngram_leanings(questioned);
        let [vectors, manners, bags] = self.views.each_ref().map(|view| view.leanings(questioned));
        let (bayes, count) = (self.naive_bayes(questioned), self.candidates.len() as f32);
        let likeness = |(place, candidate): (usize, &Profile)| {
            let ratio = calibration.pair.log10_lr(&pair::evidence(candidate, questioned));
            // A stored model has its weights in this order, so new terms go at the end.
            vec![
                ratio,
                size(candidate.words),
                vectors[place],
                vectors[place] / count,
                manners[place],
                bayes[place],
                bayes[place] / count,
                bags[place],
                bags[place] / count,
                10.0 * ngrams[place],
                10.0 * ngrams[place] / count,
            ]
        };
        let absolute: Vec<Vec<f32>> = self.candidates.iter().enumerate().map(likeness).collect();
        let mut relative = absolute.clone();
        vector::centre(&mut relative);
        let lengths = [1.0, size(questioned.words)];
        let terms = |(absolute, relative): (&Vec<f32>, &Vec<f32>)| {
            by_length(
                &[&[1.0, count.ln(), 1.0 / count, absolute[0], absolute[1]], relative.as_slice()].concat(),
                &lengths,
            )
        };
        absolute.iter().zip(&relative).map(terms).collect()
    }

    /// As [`View::leanings`], from products alone.
    fn ngram_leanings(&self, questioned: &Profile) -> Vec<f32> {
        let (dots, count) = (self.index.dots(&questioned.ngrams), self.candidates.len() as f32);
        let [with_mean, of_mean] = [&dots, &self.ngram_commonness].map(|products| products.iter().sum::<f32>() / count);
        let length = |with_mean: f32| (1.0 - 2.0 * with_mean + of_mean).max(1e-2).sqrt();
        let leaning = |(dot, own): (&f32, &f32)| (dot - own - with_mean + of_mean) / (length(*own) * length(with_mean));
        dots.iter().zip(&self.ngram_commonness).map(leaning).collect()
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
