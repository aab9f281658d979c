//! Finds the writers of a document without samples.
//!
//! A sentence's vector is its writer's plus noise, both Gaussian. The document is cut into runs,
//! and runs are joined until each writer who is left explains enough to be worth the cost.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::encode::Encoded;
use crate::profile::Profiler;
use crate::vector::{self, add_scaled};

/// No run is longer, which keeps the search linear. Longer ones are joined from parts.
const LONGEST_RUN: usize = 24;
/// Neighbouring sentences share a subject, so each counts as this much of an independent one.
const INDEPENDENCE: f32 = 0.3;
/// The cost of a writer is fitted to texts up to this long. A longer one drifts more, so there it grows.
pub const FITTED_WORDS: usize = 900;

/// A sentence.
#[derive(Debug, Clone)]
pub struct Passage {
    pub vector: Vec<f32>,
    pub words: f32,
}

impl Passage {
    /// One for each sentence.
    pub fn each(sentences: &[Encoded], profiler: &Profiler) -> Vec<Self> {
        sentences
            .chunks(1)
            .map(|sentence| Self { vector: profiler.vector(sentence), words: sentence[0].sentence.words as f32 })
            .collect()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Writers {
    /// In each dimension, the variance of a sentence about its text's mean, times its words.
    pub noise: Vec<f32>,
    /// In each dimension, the variance between the writers of one outlet.
    pub spread: Vec<f32>,
    /// How much log likelihood one more writer must bring.
    pub cost: f32,
}

/// Weighted vectors added up, in units of the noise.
#[derive(Clone)]
struct Pool {
    sum: Vec<f32>,
    words: f32,
}

impl Pool {
    fn add(&mut self, other: &Self, sign: f32) {
        add_scaled(&mut self.sum, &other.sum, sign);
        self.words += sign * other.words;
    }

    fn of(pools: &[Self]) -> Self {
        let mut total = pools[0].clone();
        pools[1..].iter().for_each(|pool| total.add(pool, 1.0));
        total
    }
}

struct Cluster {
    runs: Vec<Range<usize>>,
    pool: Pool,
}

impl Writers {
    /// For each sentence, its log likelihood under each writer found.
    pub fn log_likelihoods(&self, sentences: &[Passage], restart: f32) -> Vec<Vec<f32>> {
        let (pools, spread) = (self.pools(sentences), self.relative_spread());
        let cost =
            self.cost * (sentences.iter().map(|sentence| sentence.words).sum::<f32>() / FITTED_WORDS as f32).max(1.0);
        let mut clusters = clusters(&pools, runs(&pools, &spread, -restart.ln()), &spread, cost);
        clusters.sort_by_key(|cluster| cluster.runs.iter().map(|run| run.start).min());
        let under = |place: usize, cluster: &Cluster| {
            // A sentence must not vouch for itself.
            let mut others = cluster.pool.clone();
            if cluster.runs.iter().any(|run| run.contains(&place)) {
                others.add(&pools[place], -1.0);
            }
            let terms = others.sum.iter().zip(&spread).zip(&pools[place].sum).map(|((sum, spread), own)| {
                let mean = sum * spread / (1.0 + others.words.max(0.0) * spread);
                mean * (own - 0.5 * pools[place].words * mean)
            });
            terms.sum()
        };
        (0..pools.len()).map(|place| clusters.iter().map(|cluster| under(place, cluster)).collect()).collect()
    }

    fn relative_spread(&self) -> Vec<f32> {
        self.spread.iter().zip(&self.noise).map(|(spread, noise)| spread / noise).collect()
    }

    /// Centred on the document, which takes its outlet and its subject away.
    fn pools(&self, sentences: &[Passage]) -> Vec<Pool> {
        let dimensions = self.noise.len();
        let centre =
            vector::mean(dimensions, sentences.iter().map(|sentence| (sentence.vector.as_slice(), sentence.words)));
        let pool = |sentence: &Passage| {
            let offset: Vec<f32> =
                (0..dimensions).map(|axis| (sentence.vector[axis] - centre[axis]) / self.noise[axis].sqrt()).collect();
            // Weighed by how noisy it is seen to be, so that a list or a line of code counts for little.
            let variance = vector::dot(&offset, &offset) / dimensions as f32;
            let words = if sentence.words > 0.0 { INDEPENDENCE / variance.max(1e-3) } else { 0.0 };
            Pool { sum: offset.iter().map(|offset| offset * words).collect(), words }
        };
        sentences.iter().map(pool).collect()
    }
}

/// The log likelihood that one writer wrote all of a pool, up to a constant for each sentence.
fn fit(pool: &Pool, spread: &[f32]) -> f32 {
    let words = pool.words;
    pool.sum
        .iter()
        .zip(spread)
        .map(|(sum, spread)| 0.5 * (spread * sum * sum / (1.0 + words * spread) - (words * spread).ln_1p()))
        .sum()
}

/// The best division into runs, where each run costs `cost`.
fn runs(pools: &[Pool], spread: &[f32], cost: f32) -> Vec<Range<usize>> {
    // For each end: the best total so far, and where its last run starts.
    let mut best = vec![(0.0, 0)];
    for end in 1..=pools.len() {
        let mut run = Pool { sum: vec![0.0; spread.len()], words: 0.0 };
        let starts = (end.saturating_sub(LONGEST_RUN)..end).rev().map(|start| {
            run.add(&pools[start], 1.0);
            (best[start].0 + fit(&run, spread) - cost, start)
        });
        let choice = starts.max_by(|a: &(f32, usize), b| a.0.total_cmp(&b.0));
        best.extend(choice);
    }
    let ends = std::iter::successors(Some(pools.len()), |&end| Some(best[end].1)).take_while(|&end| end > 0);
    ends.map(|end| best[end].1..end).collect()
}

/// Joins the two likeliest clusters for as long as that loses less than `cost`.
fn clusters(pools: &[Pool], runs: Vec<Range<usize>>, spread: &[f32], cost: f32) -> Vec<Cluster> {
    /// Beyond this many, a join is forced before the next run comes in, so time stays linear.
    const MOST_OPEN: usize = 32;
    let gain = |a: &Cluster, b: &Cluster| {
        fit(&Pool::of(&[a.pool.clone(), b.pool.clone()]), spread) - fit(&a.pool, spread) - fit(&b.pool, spread)
    };
    let mut waiting: Vec<Cluster> =
        runs.into_iter().map(|run| Cluster { pool: Pool::of(&pools[run.clone()]), runs: vec![run] }).collect();
    // Each open cluster, with its gain from joining each one before it.
    let mut open: Vec<(Cluster, Vec<f32>)> = Vec::new();
    loop {
        while open.len() < MOST_OPEN
            && let Some(cluster) = waiting.pop()
        {
            let gains = open.iter().map(|(other, _)| gain(&cluster, other)).collect();
            open.push((cluster, gains));
        }
        let joins = open.iter().enumerate().flat_map(|(later, (_, gains))| {
            gains.iter().enumerate().map(move |(earlier, &gain)| (gain, [later, earlier]))
        });
        let Some((_, places)) =
            joins.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(gain, _)| *gain > -cost || !waiting.is_empty())
        else {
            return open.into_iter().map(|(cluster, _)| cluster).collect();
        };
        let [a, b] = places.map(|place| {
            for (_, gains) in &mut open[place + 1..] {
                gains.remove(place);
            }
            open.remove(place).0
        });
        waiting.push(Cluster { runs: [a.runs, b.runs].concat(), pool: Pool::of(&[a.pool, b.pool]) });
    }
}
