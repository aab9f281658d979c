//! What is kept of a text for judging it: what the network makes of it, and what its n-grams come to.

pub mod bag;
pub mod ngrams;
pub mod register;
mod sparse;
pub mod tables;

pub use sparse::{Index, Posting, Sparse};

use crate::encode::Encoded;
use crate::model::Weights;
use crate::{Result, vector};
use ngrams::Lexicon;
use tables::{Tables, Weighed};

/// What the names of the weights begin with that profiles need. Export fits them after training.
pub const PREFIX: &str = "profile.";
pub const SPACE_MEAN: &str = "profile.mean";
pub const SPACE: &str = "profile.space";
/// The manners of training texts, each of length 1.
pub const COHORT: &str = "profile.cohort";
/// The directions in which kinds of text differ, over the rates of `register`.
pub const KINDS: &str = "profile.kinds";

pub const KIND_DIMS: [usize; 2] = [3, register::FEATURES];
pub const COHORT_TEXTS: usize = 512;
/// How many of the cohort's texts count as a text's neighbours.
const NEIGHBOURS: usize = 16;

#[derive(Debug, Clone, PartialEq)]
pub struct Profile {
    /// The network's vector at length 1. Like `bag`, it is shorter the more the merged texts disagree.
    pub direction: Vec<f32>,
    pub offset: f32,
    /// The network's vector, from the middle of all writing. It shows the kind of text as well as the writer.
    pub manner: Vec<f32>,
    /// The same without the directions in which outlets differ.
    pub vector: Vec<f32>,
    /// Of length 1.
    pub ngrams: Sparse,
    /// The length of the mean of the merged texts' n-grams.
    pub ngrams_length: f32,
    pub ngrams_offset: f32,
    pub bag: Vec<f32>,
    pub kind: Vec<f32>,
    /// How closely other people's texts resemble this one. In a uniform kind of text, likeness means less.
    pub crowding: f32,
    /// The mean cosine between the n-grams of the texts that were merged, or 0 for one text.
    pub coherence: f32,
    pub words: usize,
    pub texts: usize,
}

impl Profile {
    /// Among one writer's texts. A long one counts for more, but not in proportion: it has one subject.
    pub fn weight(&self) -> f32 {
        (self.words as f32).sqrt()
    }

    /// One writer's texts together.
    pub fn merge(profiles: &[&Self]) -> Self {
        let total: f32 = profiles.iter().map(|profile| profile.weight()).sum();
        let worded = profiles.iter().filter(|profile| profile.words > 0);
        let shares: Vec<(&Self, f32)> = worded.map(|&profile| (profile, profile.weight() / total)).collect();
        let mean = |part: fn(&Self) -> &[f32]| {
            let dimensions = profiles.first().map_or(0, |profile| part(profile).len());
            vector::mean(dimensions, shares.iter().map(|&(profile, share)| (part(profile), share)))
        };
        let average = |part: fn(&Self) -> f32| shares.iter().map(|(profile, share)| part(profile) * share).sum();
        let ngrams = shares.iter().flat_map(|&(profile, share)| {
            profile.ngrams.0.iter().map(move |&(feature, value)| (feature, value * share))
        });
        let ngrams = Sparse::sum(ngrams.collect());
        let square = ngrams.square();
        // The square of a mean of unit vectors is made of their products with themselves and with each other.
        let with_themselves: f32 = shares.iter().map(|(_, share)| share * share).sum();
        let coherence =
            if shares.len() > 1 { (square - with_themselves).max(0.0) / (1.0 - with_themselves) } else { 0.0 };
        Self {
            direction: mean(|profile| &profile.direction),
            offset: average(|profile| profile.offset),
            manner: mean(|profile| &profile.manner),
            vector: mean(|profile| &profile.vector),
            ngrams_length: square.sqrt(),
            ngrams: ngrams.unit(),
            ngrams_offset: average(|profile| profile.ngrams_offset),
            bag: mean(|profile| &profile.bag),
            kind: vector::mean(KIND_DIMS[0], profiles.iter().map(|profile| (&profile.kind[..], profile.words as f32))),
            crowding: average(|profile| profile.crowding),
            coherence,
            words: profiles.iter().map(|profile| profile.words).sum(),
            texts: shares.len().max(1),
        }
    }
}

pub struct Profiler {
    mean: Vec<f32>,
    space: Vec<f32>,
    cohort: Vec<f32>,
    kinds: Vec<f32>,
    tables: Tables,
    pub lexicon: Lexicon,
}

impl Profiler {
    pub fn new(weights: &Weights, dimensions: usize, lexicon: Lexicon) -> Result<Self> {
        Ok(Self {
            mean: weights.get(SPACE_MEAN, [1, dimensions])?.floats(),
            space: weights.get(SPACE, [dimensions, dimensions])?.floats(),
            cohort: weights.get(COHORT, [COHORT_TEXTS, dimensions])?.floats(),
            kinds: weights.get(KINDS, KIND_DIMS)?.floats(),
            tables: Tables::read(weights)?,
            lexicon,
        })
    }

    pub fn profile(&self, sentences: &[Encoded]) -> Profile {
        let worded = sentences.iter().filter(|encoded| encoded.sentence.words > 0);
        let wordings = worded.map(|encoded| encoded.sentence.own.as_str());
        let counts = self.lexicon.count(wordings.clone());
        let Weighed { ngrams, offset: ngrams_offset, bag, .. } = self.tables.weigh(counts);
        let mut direction = raw_vector(sentences, self.mean.len() + 1);
        let offset = direction.pop().unwrap_or_default();
        let manner = self.manner(sentences);
        let mut likenesses = vector::times(&self.cohort, &vector::unit(manner.clone()));
        likenesses.sort_by(|a, b| b.total_cmp(a));
        Profile {
            vector: vector::times(&self.space, &manner),
            direction: vector::unit(direction),
            offset,
            manner,
            ngrams,
            ngrams_length: 1.0,
            ngrams_offset,
            bag: vector::unit(bag),
            kind: vector::times(&self.kinds, &register::rates(wordings, &self.lexicon)),
            crowding: likenesses[..NEIGHBOURS].iter().sum::<f32>() / NEIGHBOURS as f32,
            coherence: 0.0,
            words: words(sentences),
            texts: 1,
        }
    }

    /// A profile's vector alone. It is zero if there are no words.
    pub fn vector(&self, sentences: &[Encoded]) -> Vec<f32> {
        vector::times(&self.space, &self.manner(sentences))
    }

    pub fn dimensions(&self) -> usize {
        self.mean.len()
    }

    pub fn manner(&self, sentences: &[Encoded]) -> Vec<f32> {
        let mut raw = raw_vector(sentences, self.mean.len());
        if words(sentences) > 0 {
            vector::add_scaled(&mut raw, &self.mean, -1.0);
        }
        raw
    }
}

/// The network's first `dimensions` outputs for some sentences, before they are brought into the profiles' space.
pub fn raw_vector(sentences: &[Encoded], dimensions: usize) -> Vec<f32> {
    let worded = sentences.iter().filter(|encoded| encoded.sentence.words > 0);
    vector::mean(dimensions, worded.map(|encoded| (encoded.encoding.vector.as_slice(), encoded.encoding.tokens as f32)))
}

pub fn words(sentences: &[Encoded]) -> usize {
    sentences.iter().map(|encoded| encoded.sentence.words).sum()
}
