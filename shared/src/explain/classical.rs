//! Cosine Delta (Smith and Aldridge, 2011) and the impostors method (Koppel and Winter, 2014), on common words.

use inkprint_protocol::{Amount, Method, Opinion, Verdict};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Background, Counts};
use crate::vector::cosine;

const ROUNDS: usize = 100;
/// The impostors are drawn from this many that are closest to the questioned text.
const POOL: usize = 40;
const IMPOSTORS_A_ROUND: usize = 10;

impl Background {
    pub fn opinions(&self, known: &Counts, questioned: &Counts, amount: Amount) -> Vec<Opinion> {
        let [delta, impostors] = self.likenesses(known, questioned);
        let opinion = |(place, (method, likeness, score)): (usize, (Method, f32, f32))| {
            let leaning = match self.cuts.get(&amount).map(|cuts| cuts[place]) {
                Some([low, _]) if likeness < low => Verdict::Different,
                Some([_, high]) if likeness > high => Verdict::Same,
                _ => Verdict::Undecided,
            };
            Opinion { method, score, leaning }
        };
        let methods = [(Method::CosineDelta, delta, 1.0 - delta), (Method::Impostors, impostors, impostors)];
        methods.into_iter().enumerate().map(opinion).collect()
    }

    /// By each of the two methods. Higher is more alike.
    pub fn likenesses(&self, known: &Counts, questioned: &Counts) -> [f32; 2] {
        [self.delta_cosine(known, questioned), self.share_won(known, questioned)]
    }

    pub fn delta_cosine(&self, a: &Counts, b: &Counts) -> f32 {
        let standardised = |counts: &Counts| -> Vec<f32> {
            let usual = self.rates.values().zip(&self.deviations).enumerate();
            usual.map(|(word, (mean, deviation))| (counts.rate(word) - mean) / deviation).collect()
        };
        cosine(&standardised(a), &standardised(b))
    }

    /// Each round looks at a random half of the words.
    fn share_won(&self, known: &Counts, questioned: &Counts) -> f32 {
        let mut pool: Vec<(f32, &Counts)> =
            self.impostors.iter().map(|own| (self.delta_cosine(own, questioned), own)).collect();
        pool.sort_by(|a, b| b.0.total_cmp(&a.0));
        let pool: Vec<Vec<usize>> = pool.iter().take(POOL).map(|(_, impostor)| self.tokens(impostor)).collect();
        // A longer text is closer to any other, so all show the same number of words.
        let (known, questioned) = (self.tokens(known), self.scaled(&self.tokens(questioned)));
        let size = pool.iter().chain([&known]).map(Vec::len).min().unwrap_or(0);
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut is_won = || {
            let half: Vec<usize> = (0..self.deviations.len()).filter(|_| random.random_bool(0.5)).collect();
            let impostors: Vec<&Vec<usize>> = pool.sample(&mut random, IMPOSTORS_A_ROUND).collect();
            let mut likeness = |tokens: &Vec<usize>| {
                let shown = self.scaled(&tokens.sample(&mut random, size).copied().collect::<Vec<_>>());
                let sum = |pick: fn(f32, f32) -> f32| {
                    half.iter().map(|&word| pick(shown[word], questioned[word])).sum::<f32>()
                };
                sum(f32::min) / sum(f32::max).max(1e-12)
            };
            let own = likeness(&known);
            impostors.into_iter().all(|impostor| likeness(impostor) < own)
        };
        (0..ROUNDS).filter(|_| is_won()).count() as f32 / ROUNDS as f32
    }

    /// Each word's place, once for each use.
    fn tokens(&self, counts: &Counts) -> Vec<usize> {
        let uses = counts.uses[..self.deviations.len()].iter().enumerate();
        uses.flat_map(|(word, &uses)| std::iter::repeat_n(word, uses as usize)).collect()
    }

    /// Each word's share of the tokens, in units of its usual variation.
    fn scaled(&self, tokens: &[usize]) -> Vec<f32> {
        let mut shares = vec![0.0; self.deviations.len()];
        tokens.iter().for_each(|&word| shares[word] += (tokens.len() as f32 * self.deviations[word]).recip());
        shares
    }
}
