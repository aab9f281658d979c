//! Finds a document's writers without samples: passages are compared in pairs, and those alike are grouped.

mod linkage;

use std::ops::Range;

use inkprint_protocol::Kind;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Clues, Document};
use crate::judge::habits::Tally;
use crate::judge::lineup::probabilities;
use crate::judge::{best, pair};
use crate::profile::ngrams::FAMILIES;
use crate::profile::{Profile, Profiler, words};
use crate::vector::dot;
use linkage::{FORBIDDEN, JOINED_FROM, Links};

/// No more passages than these are compared with all others, which keeps the time linear.
const MOST_ANCHORS: usize = 64;
/// What a sentence's n-grams count beside its passage's style, in each family.
pub const FAMILY_WEIGHTS: [f32; FAMILIES] = [0.05; FAMILIES];
/// What a passage's style counts, over all of its sentences.
const PASSAGE_WEIGHT: f32 = 3.0;
/// Two turns of a thread share a writer less often than two passages of an article.
const THREAD_ODDS: f32 = -0.7;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Grouping {
    /// The weights of a pair's evidence, in the log odds that two passages of one document share a writer.
    pub pair: Vec<f32>,
    /// For a document that is patched together, and for one that flows.
    pub limits: [Limit; 2],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    /// A document with more has several writers.
    pub discord: f32,
    /// The share of one writer's documents that had more, if there were trials.
    pub wrongly_split: Option<f32>,
}

/// The writers that were found, in the order in which they first appear.
pub struct Found {
    /// For each, the place of their pinned name.
    pub names: Vec<Option<usize>>,
    /// For each sentence, the writer of its passage.
    pub owners: Vec<usize>,
    pub tally: Tally,
    pub clues: Clues,
}

struct Passage {
    sentences: Range<usize>,
    profile: Profile,
    pin: Option<usize>,
}

impl Passage {
    fn new(sentences: Range<usize>, document: &Document, profiler: &Profiler) -> Self {
        let pin = document.pins[sentences.clone()].iter().find_map(|pin| *pin);
        Self { profile: profiler.profile(&document.sentences[sentences.clone()]), sentences, pin }
    }

    fn weight(&self) -> f32 {
        (self.profile.words.clamp(1, 300) as f32).sqrt()
    }
}

impl Grouping {
    pub fn limit(&self, document: &Document) -> Limit {
        self.limits[usize::from(document.is_flowing())]
    }

    /// The chance that two of a document's passages have two writers.
    pub fn discord(&self, document: &Document, profiler: &Profiler) -> f32 {
        let passages = document.passages();
        let anchors = passages.par_iter().step_by(passages.len().div_ceil(MOST_ANCHORS).max(1));
        let anchors: Vec<Passage> =
            anchors.map(|sentences| Passage::new(sentences.clone(), document, profiler)).collect();
        let (mut apart, mut total) = (0.0, 1e-6);
        for (a, b) in
            (0..anchors.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| (&anchors[a], &anchors[b]))
        {
            apart += a.weight() * b.weight() * probabilities(&[-self.log_odds(a, b)])[0];
            total += a.weight() * b.weight();
        }
        apart / total
    }

    pub fn has_several(&self, document: &Document, profiler: &Profiler) -> bool {
        match document.kind {
            Kind::Article => self.discord(document, profiler) > self.limit(document).discord,
            Kind::Thread => document.passages().len() > 1,
        }
    }

    /// `fewest` is the number of writers that the document is known to have at least.
    pub fn find(&self, document: &Document, fewest: usize, profiler: &Profiler) -> Found {
        let passages: Vec<Passage> =
            document.passages().into_par_iter().map(|sentences| Passage::new(sentences, document, profiler)).collect();
        let (stride, mut named) = (passages.len().div_ceil(MOST_ANCHORS).max(1), std::collections::HashSet::new());
        let is_anchor =
            |&place: &usize| passages[place].pin.is_some_and(|pin| named.insert(pin)) || place.is_multiple_of(stride);
        let anchors: Vec<usize> = (0..passages.len()).filter(is_anchor).collect();
        let link = |a: usize, b: usize| match passages[a].pin.zip(passages[b].pin) {
            Some((one, other)) => {
                if one == other {
                    -FORBIDDEN
                } else {
                    FORBIDDEN
                }
            }
            None if document.kind == Kind::Thread && a.abs_diff(b) == 1 => FORBIDDEN / 100.0,
            None if document.kind == Kind::Thread => self.log_odds(&passages[a], &passages[b]) + THREAD_ODDS,
            None => self.log_odds(&passages[a], &passages[b]),
        };
        let log_odds =
            (0..passages.len()).into_par_iter().map(|a| anchors.iter().map(|&b| link(a, b)).collect()).collect();
        let links = Links { log_odds, weights: passages.iter().map(Passage::weight).collect(), anchors };
        let is_kept = |place: usize| passages[place].pin.is_some() || document.kind == Kind::Thread;
        let groups = links.groups(fewest, is_kept);

        let (mut owners, mut texts, mut of_passages) = (Vec::new(), vec![Vec::new(); groups.len()], Vec::new());
        for (place, Passage { sentences, .. }) in passages.iter().enumerate() {
            let fits: Vec<f32> =
                groups.iter().map(|group| links.mean(&[place], group).unwrap_or(JOINED_FROM + 0.5)).collect();
            let own = groups.iter().position(|group| group.iter().any(|&anchor| links.anchors[anchor] == place));
            let owner = own.unwrap_or_else(|| best(&fits));
            owners.extend(sentences.clone().map(|_| owner));
            texts[owner].push(&document.sentences[sentences.clone()]);
            let fits: Vec<f32> = fits.iter().map(|fit| fit.min(fits[owner]).clamp(-4.0, 4.0)).collect();
            let passage_words = words(&document.sentences[sentences.clone()]).max(1);
            of_passages.extend(sentences.clone().map(|_| (fits.clone(), passage_words)));
        }
        let tally = Tally::new(&texts, &profiler.lexicon);
        let of_sentence = |(place, (fits, passage_words)): (usize, &(Vec<f32>, usize))| {
            let sentence = &document.sentences[place..=place];
            let share = PASSAGE_WEIGHT * words(sentence) as f32 / *passage_words as f32;
            let scores = tally.scores(sentence, Some(owners[place])).into_iter().zip(fits).enumerate();
            let fit = |writer: usize, fit: f32| fit + f32::from(writer == owners[place]);
            scores.map(|(writer, (scores, &own))| share * fit(writer, own) + dot(&scores, &FAMILY_WEIGHTS)).collect()
        };
        let sentences = of_passages.par_iter().enumerate().map(of_sentence).collect();
        let clues = Clues {
            sentences,
            passages: of_passages.into_iter().map(|(fits, _)| fits).collect(),
            writers: vec![0.0; groups.len()],
        };
        let name = |group: &Vec<usize>| group.iter().find_map(|&anchor| passages[links.anchors[anchor]].pin);
        Found { names: groups.iter().map(name).collect(), owners, tally, clues }
    }

    fn log_odds(&self, a: &Passage, b: &Passage) -> f32 {
        dot(&pair::evidence(&a.profile, &b.profile), &self.pair).clamp(-8.0, 8.0)
    }
}
