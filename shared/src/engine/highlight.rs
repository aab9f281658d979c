//! Who wrote each sentence?

use indexmap::IndexSet;
use inkprint_protocol::{Highlight, Highlighting, Kind, Pin, Samples, Why};
use rayon::prelude::*;

use super::Engine;
use super::samples::Writer;
use crate::encode::Encoded;
use crate::judge::best;
use crate::judge::habits::{Habits, Tally};
use crate::judge::highlight::grouping::{FAMILY_WEIGHTS, Found};
use crate::judge::highlight::sampled::Sampled;
use crate::judge::highlight::{Belief, Document, clues};
use crate::judge::lineup::MOST_DOUBT;
use crate::profile::ngrams::FAMILIES;
use crate::screen::Body;
use crate::vector::mean;

const MOST_PINNED_NAMES: usize = 100;

/// What was made of a document's judged sentences.
#[derive(Default)]
struct Reading {
    names: Vec<String>,
    beliefs: Vec<Belief>,
    cues: Vec<Vec<String>>,
    objection: Option<String>,
    wrongly_split: Option<f32>,
    samples_alike: bool,
}

impl Engine {
    /// `texts` are the samples, in order, and then the document.
    pub(super) fn highlight(
        &self,
        samples: Option<&Samples>,
        texts: &[Vec<Encoded>],
        pins: &[Pin],
        kind: Kind,
    ) -> Highlighting {
        let (sampled, whole) = texts.split_at(texts.len() - 1);
        let (sentences, body) = (&whole[0], Body::alone(whole, &self.profiler.lexicon));
        let asides = body.wholly_aside(sentences);
        let mut names: IndexSet<&String> = samples.iter().flat_map(|samples| samples.keys()).collect();
        let pinned = pinned(sentences, pins, &mut names);
        // In a thread even a notice or a bare quotation is someone's turn.
        let is_judged = |&place: &usize| {
            kind == Kind::Thread && sentences[place].sentence.fate.why().is_none()
                || pinned[place].is_some()
                || asides[place].is_none() && sentences[place].sentence.words > 0
        };
        let judged: Vec<usize> = (0..sentences.len()).filter(is_judged).collect();
        let document = Document {
            pins: judged.iter().map(|&place| pinned[place]).collect(),
            ..self.document(judged.iter().map(|&place| sentences[place].clone()).collect(), kind)
        };
        let Reading { names, beliefs, cues, objection, wrongly_split, samples_alike } = match samples {
            Some(samples) => self.read_with(samples, sampled, &document, &names),
            None => self.read_without(&document, &names),
        };

        let named = |probabilities: &[f32]| names.iter().cloned().zip(probabilities.iter().copied()).collect();
        let weighted = beliefs.iter().zip(&document.sentences);
        let shares = mean(
            names.len(),
            weighted.map(|(belief, encoded)| (&belief.probabilities[..], encoded.sentence.words as f32)),
        );
        let even = vec![1.0 / names.len() as f32; names.len()];
        let highlight = |(place, Encoded { sentence, .. }): (usize, &Encoded)| {
            // What was not judged goes with the sentence before it.
            let found = judged.binary_search(&place);
            let belief = beliefs.get(found.unwrap_or_else(|next| next.saturating_sub(1)));
            let probabilities = belief.map_or(&even, |belief| &belief.probabilities);
            Highlight {
                start: sentence.span.start,
                end: sentence.span.end,
                best: names[best(probabilities)].clone(),
                change: found.map_or(0.0, |own| beliefs[own].change),
                probabilities: named(probabilities),
                quoted: asides[place] == Some(Why::Quotation),
                aside: asides[place].filter(|_| pinned[place].is_none()),
                pinned: pinned[place].is_some(),
                cues: found.ok().and_then(|own| cues.get(own).cloned()).unwrap_or_default(),
            }
        };
        Highlighting {
            sentences: sentences.iter().enumerate().map(highlight).collect(),
            shares: named(&shares),
            reason: objection.or_else(|| body.objection("The document")),
            extent: body.extent,
            wrongly_split,
            samples_alike,
        }
    }

    /// Whether a text that has been screened would be split, if it were highlighted without samples.
    pub(super) fn has_several_writers(&self, text: &[Encoded]) -> bool {
        let worded = text.iter().filter(|encoded| encoded.sentence.words > 0).cloned().collect();
        self.calibration.highlighter.grouping.has_several(&self.document(worded, Kind::Article), &self.profiler)
    }

    fn document(&self, sentences: Vec<Encoded>, kind: Kind) -> Document {
        let seams = self.seams.find(&sentences, kind, &self.profiler.lexicon);
        Document::new(sentences, seams, kind)
    }

    /// What is pinned to a name is one more sample of theirs.
    fn read_with(
        &self,
        samples: &Samples,
        texts: &[Vec<Encoded>],
        document: &Document,
        names: &IndexSet<&String>,
    ) -> Reading {
        let (profiler, highlighter) = (&self.profiler, &self.calibration.highlighter);
        let (mut writers, objection) = self.candidates(samples, texts);
        writers.resize_with(names.len(), || Writer::new(Body::alone(&[], &profiler.lexicon), profiler));
        for (place, writer) in writers.iter_mut().enumerate() {
            let pinned = document.sentences.iter().zip(&document.pins).filter(|(_, pin)| **pin == Some(place));
            writer.add(pinned.map(|(sentence, _)| sentence.clone()).collect(), profiler);
        }
        let sampled = Sampled { lineup: Writer::lineup(&writers), habits: self.habits(&writers), profiler };
        let doubt = sampled.lineup.doubt(&self.calibration);
        let beliefs =
            sampled.clues(document, &self.calibration).beliefs(document, &document.pins, &highlighter.sampled, doubt);
        let weights =
            |place: usize| sampled.habits.family_weights(&document.sentences[place..=place], &highlighter.habits);
        let cues = cues(document, &beliefs, &sampled.habits.tally, |_| None, weights);
        Reading {
            names: names.iter().map(|&name| name.clone()).collect(),
            beliefs,
            cues,
            objection,
            wrongly_split: None,
            samples_alike: doubt > MOST_DOUBT / 2.0,
        }
    }

    pub(super) fn habits(&self, writers: &[Writer]) -> Habits<'_> {
        let texts = writers.iter().map(|writer| writer.body.texts.iter().map(Vec::as_slice).collect());
        Habits::new(&texts.collect::<Vec<_>>(), &self.profiler)
    }

    fn read_without(&self, document: &Document, pinned_names: &IndexSet<&String>) -> Reading {
        let highlighter = &self.calibration.highlighter;
        let has_several = highlighter.grouping.has_several(document, &self.profiler);
        let mut labels = (1..).map(|number| format!("Writer {number}")).filter(|label| !pinned_names.contains(label));
        if !has_several && pinned_names.is_empty() {
            let beliefs = clues::with_changes(vec![vec![1.0]; document.sentences.len()], document);
            return Reading { names: labels.take(1).collect(), beliefs, ..Reading::default() };
        }
        let Found { names, owners, tally, clues } =
            highlighter.grouping.find(document, 1 + usize::from(has_several), &self.profiler);
        let writer = |pin: &Option<usize>| pin.and_then(|_| names.iter().position(|name| name == pin));
        let pinned: Vec<Option<usize>> = document.pins.iter().map(writer).collect();
        let beliefs = clues.pinning(&pinned).beliefs(document, &pinned, &highlighter.found, 0.0);
        let is_measured = document.kind == Kind::Article && pinned_names.is_empty();
        Reading {
            names: names
                .iter()
                .filter_map(|name| name.map(|name| pinned_names[name].clone()).or_else(|| labels.next()))
                .collect(),
            cues: cues(document, &beliefs, &tally, |place| Some(owners[place]), |_| FAMILY_WEIGHTS),
            beliefs,
            objection: None,
            samples_alike: false,
            wrongly_split: highlighter.grouping.limit(document).wrongly_split.filter(|_| is_measured),
        }
    }
}

/// `length` is that of the document.
pub(super) fn check_pins(pins: &[Pin], length: usize) -> Result<(), String> {
    if let Some(pin) = pins.iter().find(|pin| pin.start >= pin.end || pin.end > length || pin.name.trim().is_empty()) {
        return Err(format!("the pin from {} to {} needs a name and a place within the text", pin.start, pin.end));
    }
    if pins.iter().map(|pin| &pin.name).collect::<IndexSet<_>>().len() > MOST_PINNED_NAMES {
        return Err(format!("pins may have at most {MOST_PINNED_NAMES} names"));
    }
    Ok(())
}

/// The place among `names` of each sentence's pin. Of two pins, the later holds.
fn pinned<'a>(sentences: &[Encoded], pins: &'a [Pin], names: &mut IndexSet<&'a String>) -> Vec<Option<usize>> {
    let mut pinned = vec![None; sentences.len()];
    for Pin { start, end, name } in pins {
        let first = sentences.partition_point(|encoded| encoded.sentence.span.end <= *start);
        let last = sentences.partition_point(|encoded| encoded.sentence.span.start < *end);
        pinned[first..last.max(first)].fill(Some(name));
    }
    pinned.into_iter().map(|name| name.map(|name| names.insert_full(name).0)).collect()
}

/// For each sentence, the words that speak for its likeliest writer against the next.
fn cues(
    document: &Document,
    beliefs: &[Belief],
    tally: &Tally,
    owner: impl Fn(usize) -> Option<usize> + Sync,
    weights: impl Fn(usize) -> [f32; FAMILIES] + Sync,
) -> Vec<Vec<String>> {
    let of_sentence = |(place, Belief { probabilities, .. }): (usize, &Belief)| {
        let (mut rivals, first) = (probabilities.clone(), best(probabilities));
        rivals[first] = -1.0;
        match document.pins[place] {
            Some(_) => Vec::new(),
            None => tally.cues(&document.sentences[place], owner(place), [first, best(&rivals)], weights(place)),
        }
    };
    beliefs.par_iter().enumerate().map(of_sentence).collect()
}
