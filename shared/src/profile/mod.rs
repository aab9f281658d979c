//! What is kept of a text for judging it: a style vector, and weighted n-grams.

pub mod ngrams;
mod sparse;

pub use sparse::{Index, Posting, Sparse};

use crate::encode::Encoded;
use crate::model::Weights;
use crate::{Result, vector};
use ngrams::Lexicon;

/// What the names of the weights begin with that profiles need. Export fits them after training.
pub const PREFIX: &str = "profile.";
pub const SPACE_MEAN: &str = "profile.mean";
pub const SPACE: &str = "profile.space";
/// The manners of training texts, each of length 1.
pub const COHORT: &str = "profile.cohort";
pub const NGRAM_WEIGHTS: &str = "profile.ngrams";

pub const COHORT_TEXTS: usize = 512;
/// How many of the cohort's texts count as a text's neighbours.
const NEIGHBOURS: usize = 16;

#[derive(Debug, Clone, PartialEq)]
pub struct Profile {
    /// The network's vector, from the middle of all writing. It shows the kind of text as well as the writer.
    pub manner: Vec<f32>,
    /// The same without the directions in which outlets differ.
    pub vector: Vec<f32>,
    /// Of length 1.
    pub ngrams: Sparse,
    /// How closely other people's texts resemble this one. In a uniform kind of text, likeness means less.
    pub crowding: f32,
    /// The mean cosine between the n-grams of the texts that were merged, or 0 for one text.
    pub coherence: f32,
    pub words: usize,
    pub texts: usize,
}

impl Profile {
    /// One writer's texts together. A long text counts for more, but not in proportion: it has one subject.
    pub fn merge(profiles: &[&Self]) -> Self {
        let total: f32 = profiles.iter().map(|profile| (profile.words as f32).sqrt()).sum();
        let worded = profiles.iter().filter(|profile| profile.words > 0);
        let shares: Vec<(&Self, f32)> =
            worded.map(|&profile| (profile, (profile.words as f32).sqrt() / total)).collect();
        let dimensions = profiles.first().map_or(0, |profile| profile.vector.len());
        let mean = |part: fn(&Self) -> &[f32]| {
            vector::mean(dimensions, shares.iter().map(|&(profile, share)| (part(profile), share)))
        };
        let ngrams = shares.iter().flat_map(|&(profile, share)| {
            profile.ngrams.0.iter().map(move |&(feature, value)| (feature, value * share))
        });
        let ngrams = Sparse::sum(ngrams.collect());
        // The square of a mean of unit vectors is made of their products with themselves and with each other.
        let with_themselves: f32 = shares.iter().map(|(_, share)| share * share).sum();
        let coherence =
            if shares.len() > 1 { (ngrams.square() - with_themselves).max(0.0) / (1.0 - with_themselves) } else { 0.0 };
        Self {
            manner: mean(|profile| &profile.manner),
            vector: mean(|profile| &profile.vector),
            ngrams: ngrams.unit(),
            crowding: shares.iter().map(|(profile, share)| profile.crowding * share).sum(),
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
    ngram_weights: Vec<f32>,
    pub lexicon: Lexicon,
}

impl Profiler {
    pub fn new(weights: &Weights, dimensions: usize, common_words: &[String]) -> Result<Self> {
        Ok(Self {
            mean: weights.get(SPACE_MEAN, [1, dimensions])?.floats(),
            space: weights.get(SPACE, [dimensions, dimensions])?.floats(),
            cohort: weights.get(COHORT, [COHORT_TEXTS, dimensions])?.floats(),
            // Stored as logarithms, which int8 holds evenly.
            ngram_weights: weights
                .get(NGRAM_WEIGHTS, ngrams::WEIGHT_DIMS)?
                .floats()
                .into_iter()
                .map(f32::exp)
                .collect(),
            lexicon: Lexicon::new(common_words),
        })
    }

    pub fn profile(&self, sentences: &[Encoded]) -> Profile {
        let worded = sentences.iter().filter(|encoded| encoded.sentence.words > 0);
        let mut ngrams = self.lexicon.count(worded.map(|encoded| encoded.sentence.own.as_str()));
        ngrams.0.iter_mut().for_each(|(feature, value)| *value *= self.ngram_weights[ngrams::slot(*feature)]);
        let manner = self.manner(sentences);
        let mut likenesses = vector::times(&self.cohort, &vector::unit(manner.clone()));
        likenesses.sort_by(|a, b| b.total_cmp(a));
        Profile {
            vector: vector::times(&self.space, &manner),
            manner,
            ngrams: ngrams.unit(),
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

    fn manner(&self, sentences: &[Encoded]) -> Vec<f32> {
        let mut raw = raw_vector(sentences, self.mean.len());
        if words(sentences) > 0 {
            vector::add_scaled(&mut raw, &self.mean, -1.0);
        }
        raw
    }
}

/// The network's vector of some sentences, before it is brought into the profiles' space.
pub fn raw_vector(sentences: &[Encoded], dimensions: usize) -> Vec<f32> {
    let worded = sentences.iter().filter(|encoded| encoded.sentence.words > 0);
    vector::mean(dimensions, worded.map(|encoded| (encoded.encoding.vector.as_slice(), encoded.encoding.tokens as f32)))
}

pub fn words(sentences: &[Encoded]) -> usize {
    sentences.iter().map(|encoded| encoded.sentence.words).sum()
}
