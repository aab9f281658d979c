//! Sets aside what is not the writer's own prose, and says when what is left cannot be judged.

mod phrases;
mod prose;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use inkprint_protocol::wording::words;
use inkprint_protocol::{Aside, Extent, FEWEST_WORDS, Why};

pub use phrases::Phrases;

use crate::encode::Encoded;
use crate::prepare::{Fate, Sentence};
use crate::profile::ngrams::Lexicon;

/// A text that repeats more than this share of its words from earlier ones is a duplicate.
const DUPLICATE_SHARE: f32 = 0.9;
/// A sentence that stands in this many texts is a signature or a notice. Shorter ones may be a habit.
const BOILERPLATE_TEXTS: usize = 3;
const FEWEST_BOILERPLATE_WORDS: usize = 5;

/// One side of a comparison.
pub struct Body {
    /// What is left of each text.
    pub texts: Vec<Vec<Encoded>>,
    pub extent: Extent,
    shared_words: usize,
    unreadable_words: usize,
}

impl Body {
    /// Keeps each long sentence once, and none that is in `other_side`: a copy says nothing about style.
    pub fn new(texts: &[Vec<Encoded>], other_side: &Phrases, lexicon: &Lexicon) -> Self {
        let mut body = Self { texts: Vec::new(), extent: Extent::default(), shared_words: 0, unreadable_words: 0 };
        let repeats = repeats(texts);
        let mut homes: HashMap<&str, HashSet<usize>> = HashMap::new();
        for (place, text) in texts.iter().enumerate().filter(|(place, _)| repeats[*place].is_some()) {
            for Encoded { sentence, .. } in text {
                homes.entry(&sentence.own).or_default().insert(place);
            }
        }
        let recurs = |sentence: &Sentence| {
            sentence.words >= FEWEST_BOILERPLATE_WORDS && homes[sentence.own.as_str()].len() >= BOILERPLATE_TEXTS
        };
        for (place, (text, repeats)) in texts.iter().zip(&repeats).enumerate() {
            let is_english = prose::is_english(text, lexicon);
            let why = |(index, Encoded { sentence, .. }): (usize, &Encoded)| match repeats {
                _ if sentence.words == 0 || sentence.fate == Fate::Restored => sentence.fate.why(),
                None => Some(Why::Duplicate),
                _ if !is_english || !prose::is_running(sentence, lexicon) => Some(Why::NotProse),
                _ if recurs(sentence) || prose::is_notice(sentence) => Some(Why::Boilerplate),
                Some(repeats) if repeats[index] => Some(Why::Repeated),
                _ => other_side.hold(sentence).then_some(Why::Shared),
            };
            body.add(place, text, text.iter().enumerate().map(why));
        }
        body
    }

    pub fn alone(texts: &[Vec<Encoded>], lexicon: &Lexicon) -> Self {
        Self::new(texts, &Phrases::default(), lexicon)
    }

    fn add(&mut self, place: usize, text: &[Encoded], whys: impl Iterator<Item = Option<Why>>) {
        let (mut kept, mut before) = (Vec::new(), None);
        for (encoded, why) in text.iter().zip(whys) {
            let Sentence { span, words, quoted_words, quotations, fate, marked_words, .. } = &encoded.sentence;
            *if *fate == Fate::Restored { &mut self.extent.restored_words } else { &mut self.extent.marked_words } +=
                marked_words;
            self.extent.quoted_words += quoted_words;
            *match why {
                None => &mut self.extent.words,
                Some(Why::NotProse | Why::Boilerplate) => &mut self.extent.other_words,
                Some(_) => &mut self.extent.repeated_words,
            } += words;
            self.shared_words += if why == Some(Why::Shared) { *words } else { 0 };
            self.unreadable_words += if why == Some(Why::NotProse) { *words } else { 0 };
            let parts: Vec<(&Range<usize>, Why)> = match why {
                Some(why) => vec![(span, why)],
                None => quotations.iter().map(|quotation| (quotation, Why::Quotation)).collect(),
            };
            for &(part, why) in &parts {
                match self.extent.set_aside.last_mut() {
                    Some(last) if before == Some(why) && part.start == span.start => last.end = part.end,
                    _ => self.extent.set_aside.push(Aside { text: place, start: part.start, end: part.end, why }),
                }
            }
            before = parts.last().filter(|(part, _)| part.end == span.end).map(|&(_, why)| why);
            kept.extend(why.is_none().then(|| encoded.clone()));
        }
        self.texts.push(kept);
    }

    /// For each sentence of the one text that this was made of, why none of it shows a writer's style, if so.
    pub fn wholly_aside(&self, text: &[Encoded]) -> Vec<Option<Why>> {
        let asides = &self.extent.set_aside;
        let why = |Encoded { sentence, .. }: &Encoded| {
            let aside = asides.get(asides.partition_point(|aside| aside.end <= sentence.span.start));
            match aside.filter(|aside| aside.start < sentence.span.end).map(|aside| aside.why) {
                _ if sentence.words == 0 => {
                    sentence.fate.why().or((sentence.quoted_words > 0).then_some(Why::Quotation))
                }
                why => why.filter(|why| matches!(why, Why::NotProse | Why::Boilerplate)),
            }
        };
        text.iter().map(why).collect()
    }

    /// Why this gets no verdict, in a sentence about `subject`.
    pub fn objection(&self, subject: &str) -> Option<String> {
        if self.is_copy() {
            Some(format!("{subject} is mostly a copy of the known writing. That says nothing about who wrote it."))
        } else if self.is_unreadable() {
            Some(format!(
                "{subject} does not read as running English. Other languages, code, tables and lists cannot be judged."
            ))
        } else {
            self.shortfall(subject)
        }
    }

    pub fn shortfall(&self, subject: &str) -> Option<String> {
        let besides = if self.extent.set_aside.is_empty() { "" } else { " besides what was set aside" };
        (self.extent.words < FEWEST_WORDS).then(|| {
            let count = words(self.extent.words);
            format!("{subject} has {count}{besides}. At least {FEWEST_WORDS} are needed, and a few hundred are better.")
        })
    }

    /// A lone sentence gets no verdict, but its probabilities are calibrated.
    pub fn is_merely_short(&self) -> bool {
        self.extent.words > 0 && !self.is_copy() && !self.is_unreadable()
    }

    pub fn is_copy(&self) -> bool {
        self.shared_words > self.extent.words
    }

    /// Enough prose is judged, however much code or how many tables stand around it.
    fn is_unreadable(&self) -> bool {
        self.unreadable_words > self.extent.words && self.extent.words < 5 * FEWEST_WORDS
    }
}

/// For each text, which of its sentences came before, or nothing if nearly all did.
fn repeats(texts: &[Vec<Encoded>]) -> Vec<Option<Vec<bool>>> {
    let (mut phrases, mut wordings) = (Phrases::default(), HashSet::<&str>::new());
    let mut found = Vec::new();
    for text in texts {
        let sentences = || text.iter().map(|encoded| &encoded.sentence);
        let is_old = |sentence: &&Sentence| wordings.contains(sentence.own.as_str()) || phrases.hold(sentence);
        let old: usize = sentences().filter(is_old).map(|sentence| sentence.words).sum();
        let is_duplicate = old as f32 > DUPLICATE_SHARE * crate::profile::words(text) as f32;
        found.push((!is_duplicate).then(|| sentences().map(|sentence| phrases.add(sentence)).collect()));
        wordings.extend(sentences().map(|sentence| sentence.own.as_str()));
    }
    found
}
