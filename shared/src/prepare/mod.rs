//! From text as it was given to the sentences that are judged.
//!
//! Typography, wrapping and Unicode form end here: later stages never see them.

mod lines;
mod marks;
pub mod oddities;
mod quotations;
mod sentences;
mod words;

use std::ops::Range;

use inkprint_protocol::Mark;

pub use marks::Fate;
use words::Word;

/// One sentence of a text.
#[derive(Debug, Clone, PartialEq)]
pub struct Sentence {
    /// Bytes of the text as it was given.
    pub span: Range<usize>,
    /// The writer's own wording: folded, and with quotations emptied. Empty if all is quoted.
    pub own: String,
    /// How many words `own` has.
    pub words: usize,
    /// How many words were set aside as quotation.
    pub quoted_words: usize,
    /// Where they stand, like `span`.
    pub quotations: Vec<Range<usize>>,
    /// Never for one that came split already.
    pub starts_paragraph: bool,
    pub fate: Fate,
    /// How many words were left out, or restored.
    pub marked_words: usize,
}

/// Splits a text into sentences.
pub fn prepare(text: &str) -> Vec<Sentence> {
    prepare_marked(text, &[])
}

/// What is left out still makes sentences, without any wording of their own.
pub fn prepare_marked(text: &str, marks: &[Mark]) -> Vec<Sentence> {
    let mut words = marked_words(text);
    marks::apply(marks, &mut words);
    sentences::split(&words).map(sentence).collect()
}

/// Takes pieces that are sentences already. Spans refer to the pieces joined by line feeds.
pub fn prepare_split(pieces: &[String]) -> Vec<Sentence> {
    let mut start = 0;
    let mut whole = |piece: &String| {
        let span = start..start + piece.len();
        start = span.end + 1;
        let mut sentence = sentence(&marked_words(piece));
        sentence.quotations.iter_mut().for_each(|part| *part = span.start + part.start..span.start + part.end);
        Sentence { span, starts_paragraph: false, ..sentence }
    };
    pieces.iter().map(&mut whole).collect()
}

/// With plain typography, and its quotations in place.
pub fn folded(text: &str) -> String {
    words::fold(text).into_iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
}

/// The folded words of one of a text's sentences, each with its place. A quoted word is only a quotation mark.
pub fn located_words(text: &str, sentence: &Sentence) -> Vec<(String, Range<usize>)> {
    let locate = |Word { text, span, .. }| {
        let span = sentence.span.start + span.start..sentence.span.start + span.end;
        let is_quoted = sentence.quotations.iter().any(|quotation| quotation.contains(&span.start));
        (if is_quoted { "\"".to_owned() } else { text }, span)
    };
    words::fold(&text[sentence.span.clone()]).into_iter().map(locate).collect()
}

fn marked_words(text: &str) -> Vec<Word> {
    let mut words = words::fold(text);
    lines::mark(&mut words);
    quotations::mark(&mut words);
    words
}

fn sentence(words: &[Word]) -> Sentence {
    let count = |quoted: bool| words.iter().filter(|word| word.quoted == quoted && word.is_lexical()).count();
    let span = |words: &[Word]| words.first().zip(words.last()).map(|(first, last)| first.span.start..last.span.end);
    let quotations = words.split(|word| !word.quoted).filter_map(span).collect();
    let marked = || words.iter().filter(|word| word.fate != Fate::Unmarked);
    let fate = marked().next().map_or(Fate::Unmarked, |word| word.fate);
    let own_words = if fate.why().is_some() { 0 } else { count(false) };
    let own =
        if own_words == 0 && (count(true) > 0 || fate.why().is_some()) { String::new() } else { own_wording(words) };
    Sentence {
        span: span(words).unwrap_or_default(),
        own,
        words: own_words,
        fate,
        marked_words: marked().filter(|word| word.is_lexical()).count(),
        quoted_words: count(true),
        quotations,
        starts_paragraph: words.first().is_some_and(|first| first.starts_paragraph),
    }
}

/// The punctuation around a quotation stays, because the writer chose it.
fn own_wording(words: &[Word]) -> String {
    let runs = words.chunk_by(|a, b| a.quoted && b.quoted).map(|run| match run {
        [first, ..] if first.quoted => [first.opening(), run[run.len() - 1].closing()].concat(),
        _ => run[0].text.clone(),
    });
    runs.filter(|run| !run.is_empty()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests;
