//! Trial documents by held-out authors.

use inkprint_engine::encode::Encoded;
use inkprint_engine::judge::highlight::Document;
use inkprint_engine::profile::Profiler;
use inkprint_engine::seams::Seams;
use inkprint_protocol::Kind;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::corpus::{Run, splice};
use crate::export::panel::Text;

pub struct Joint {
    pub document: Document,
    /// Of each sentence.
    pub writers: Vec<usize>,
}

pub struct Splicer<'a> {
    pub seams: &'a Seams,
    pub profiler: &'a Profiler,
}

impl Splicer<'_> {
    /// Runs from each writer's texts: mostly a few short ones, and sometimes many long ones.
    pub fn spliced(&self, writers: &[&[&Text]], random: &mut ChaCha8Rng) -> Joint {
        let (runs, run_lengths) = if writers.len() > 3 || random.random_bool(0.1) {
            (random.random_range(8..=24), 4..=24)
        } else {
            (random.random_range(5..=7), 3..=10)
        };
        let lengths: Vec<Vec<usize>> =
            writers.iter().map(|texts| texts.iter().map(|text| text.sentences.len()).collect()).collect();
        let sentences = |Run { writer, text, sentences }: Run| {
            writers[writer][text].sentences[sentences].iter().map(move |sentence| (sentence.clone(), writer))
        };
        self.joint(splice(&lengths, runs, run_lengths, random).into_iter().flat_map(sentences).unzip())
    }

    pub fn whole(&self, text: &Text) -> Joint {
        self.joint((text.sentences.clone(), vec![0; text.sentences.len()]))
    }

    fn joint(&self, (sentences, writers): (Vec<Encoded>, Vec<usize>)) -> Joint {
        let seams = self.seams.find(&sentences, Kind::Article, &self.profiler.lexicon);
        Joint { document: Document::new(sentences, seams, Kind::Article), writers }
    }
}

impl Joint {
    /// People who write one piece together leave no seams, so some trials have theirs smoothed away.
    pub fn sometimes_smoothed(mut self, random: &mut ChaCha8Rng) -> Self {
        if random.random_bool(0.25) {
            self.document.seams.iter_mut().for_each(|seam| *seam = 0.05 * random.random::<f32>());
        }
        self
    }

    /// The writer of most of these sentences.
    pub fn main_writer(&self, places: impl Iterator<Item = usize>) -> usize {
        let mut counts = vec![0.0; self.writers.iter().max().map_or(0, |most| most + 1)];
        places.for_each(|place| counts[self.writers[place]] += 1.0);
        inkprint_engine::judge::best(&counts)
    }
}
