//! Random batches of authors, and excerpts of their texts.

use anyhow::{Result, ensure};
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::network::Window;
use inkprint_engine::prepare::{Sentence, prepare};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::{Author, Outlet};

/// A generator for each purpose and step, so that a resumed run draws what it would have drawn.
pub fn random(seed: u64, purpose: &str, step: usize) -> ChaCha8Rng {
    let mut key = [0; 32];
    let parts = seed.to_le_bytes().into_iter().chain((step as u64).to_le_bytes()).chain(purpose.bytes());
    key.iter_mut().zip(parts).for_each(|(byte, part)| *byte = part);
    ChaCha8Rng::from_seed(key)
}

/// Who wrote a sample, and where. Both numbers are unique across corpora.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub outlet: usize,
    pub author: usize,
}

impl Label {
    /// Up to `count` authors from one corpus, and from as few of its outlets as will do.
    fn draw<'a>(corpora: &'a [Vec<Outlet>], count: usize, random: &mut ChaCha8Rng) -> Vec<(Self, &'a Author)> {
        let mut first = Self { outlet: 0, author: 0 };
        let mut number = |outlet: &'a Outlet| {
            let label = first;
            first = Self { outlet: first.outlet + 1, author: first.author + outlet.authors.len() };
            (label, outlet)
        };
        let numbered: Vec<Vec<(Self, &Outlet)>> =
            corpora.iter().map(|outlets| outlets.iter().map(&mut number).collect()).collect();
        let corpus = numbered
            .choose_weighted(random, |outlets| outlets.iter().map(|(_, outlet)| outlet.weight).sum::<f64>())
            .expect("weights are positive");
        let mut drawn = Vec::new();
        let mut left = corpus.clone();
        while let Ok(&(first, outlet)) = left.choose_weighted(random, |(_, outlet)| outlet.weight) {
            let wanted = count - drawn.len();
            if wanted < count.min(4) {
                break;
            }
            let chosen = rand::seq::index::sample(random, outlet.authors.len(), wanted.min(outlet.authors.len()));
            drawn.extend(
                chosen.iter().map(|index| (Self { author: first.author + index, ..first }, &outlet.authors[index])),
            );
            left.retain(|(other, _)| *other != first);
        }
        drawn
    }
}

/// Neighbouring sentences from a random place, with at least `words` words if the text has them.
pub fn excerpt(text: &str, words: usize, random: &mut ChaCha8Rng) -> Vec<Sentence> {
    let mut sentences = prepare(text);
    sentences.retain(|sentence| sentence.words > 0);
    let start = random.random_range(0..sentences.len().max(1));
    let (mut taken, mut range) = (0, start..start);
    while taken < words && range.len() < sentences.len() {
        if range.end < sentences.len() {
            taken += sentences[range.end].words;
            range.end += 1;
        } else {
            range.start -= 1;
            taken += sentences[range.start].words;
        }
    }
    sentences.drain(range).collect()
}

/// Excerpts of up to `count` different texts for each of `authors` authors.
pub fn draw_excerpts(
    corpora: &[Vec<Outlet>],
    authors: usize,
    count: usize,
    words: usize,
    random: &mut ChaCha8Rng,
) -> Vec<(Label, Vec<Sentence>)> {
    let mut drawn = Vec::new();
    for (label, author) in Label::draw(corpora, authors, random) {
        drawn.extend(author.texts.sample(random, count).map(|text| (label, text, random.fork())));
    }
    let excerpts = drawn.into_par_iter().map(|(label, text, mut random)| (label, excerpt(text, words, &mut random)));
    excerpts.filter(|(_, sentences)| !sentences.is_empty()).collect()
}

/// Labelled excerpts, ready for the network.
pub struct Excerpts {
    pub windows: Vec<Vec<Window>>,
    pub labels: Vec<Label>,
}

impl Excerpts {
    /// `words` is the length that the excerpts were drawn for.
    pub fn new(drawn: &[(Label, Vec<Sentence>)], words: usize, vocabulary: &Vocabulary) -> Result<Self> {
        ensure!(!drawn.is_empty(), "the texts of a whole batch have no words");
        let windows = |(_, sentences): &(Label, Vec<Sentence>)| {
            let mut windows = sentences
                .iter()
                .map(|sentence| vocabulary.windows(&sentence.own))
                .collect::<Result<Vec<_>, _>>()?
                .concat();
            // A text without full stops is one sentence, however long.
            let mut tokens = 0;
            windows.retain(|window| {
                tokens += window.len();
                tokens == window.len() || tokens <= 3 * words
            });
            Ok(windows)
        };
        Ok(Self {
            windows: drawn.par_iter().map(windows).collect::<Result<_>>()?,
            labels: drawn.iter().map(|(label, _)| *label).collect(),
        })
    }

    pub fn tokens(&self) -> usize {
        self.windows.iter().flatten().map(Vec::len).sum()
    }
}
