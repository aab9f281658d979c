//! From text as it was given to the sentences that are judged.
//!
//! Typography, wrapping and Unicode form end here: later stages never see them.

mod lines;
mod quotations;
mod sentences;
mod words;

use std::ops::Range;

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
}

/// Splits a text into sentences.
pub fn prepare(text: &str) -> Vec<Sentence> {
    let words = marked_words(text);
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
    let own = if count(false) == 0 && count(true) > 0 { String::new() } else { own_wording(words) };
    Sentence {
        span: span(words).unwrap_or_default(),
        own,
        words: count(false),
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
