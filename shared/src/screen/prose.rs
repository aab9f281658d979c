//! Tells running English from other languages, code, tables, lists and stock notices.

use crate::encode::Encoded;
use crate::prepare::Sentence;
use crate::profile::ngrams::Lexicon;

/// Running English has about 0.6 of common words. A lone sentence may have far fewer than a text.
const LEAST_COMMON_IN_TEXT: f32 = 0.25;
const LEAST_COMMON_IN_SENTENCE: f32 = 0.12;
/// Fewer words show too little.
const FEWEST_WORDS: usize = 10;
/// The most of a sentence's pieces that may be figures, symbols or names from a program.
const MOST_ODD: f32 = 0.4;
const LONGEST_NOTICE: usize = 70;
/// In lower case. A sentence with one of these was written by a lawyer or a publishing system.
const NOTICES: [&str; 20] = [
    "all rights reserved",
    "©",
    "click here to",
    "follow her on twitter",
    "follow him on twitter",
    "follow us on ",
    "for the intended recipient",
    "if you are not the intended recipient",
    "is licensed under a creative commons",
    "may contain confidential",
    "may not be published, broadcast",
    "please consider the environment before printing",
    "received this e-mail in error",
    "received this email in error",
    "received this message in error",
    "sent from my iphone",
    "sign up for our newsletter",
    "subscribe to our newsletter",
    "this site uses cookies",
    "to unsubscribe from this",
];

pub fn is_english(text: &[Encoded], lexicon: &Lexicon) -> bool {
    // Code and tables must not count against the prose around them.
    let worded: Vec<&Sentence> =
        text.iter().map(|encoded| &encoded.sentence).filter(|sentence| !is_symbolic(sentence)).collect();
    worded.iter().map(|sentence| sentence.words).sum::<usize>() < 2 * FEWEST_WORDS
        || lexicon.share(worded.iter().map(|sentence| sentence.own.as_str())) >= LEAST_COMMON_IN_TEXT
}

pub fn is_running(sentence: &Sentence, lexicon: &Lexicon) -> bool {
    let is_foreign = || {
        sentence.words >= FEWEST_WORDS && lexicon.share([sentence.own.as_str()].into_iter()) < LEAST_COMMON_IN_SENTENCE
    };
    !is_symbolic(sentence) && !is_list(sentence) && !is_foreign()
}

pub fn is_notice(sentence: &Sentence) -> bool {
    let lower = sentence.own.to_lowercase();
    sentence.words <= LONGEST_NOTICE && NOTICES.iter().any(|notice| lower.contains(notice))
}

fn is_symbolic(sentence: &Sentence) -> bool {
    let is_odd = |piece: &&str| {
        let inner = piece.trim_matches(|c: char| !c.is_alphanumeric());
        piece.contains(['{', '}', '=', '<', '>', '|', '\\'])
            || inner.contains(['_', '(', '['])
            || inner.starts_with(char::is_numeric)
            || piece.contains("()")
    };
    let (odd, all) = (sentence.own.split(' ').filter(is_odd).count(), sentence.own.split(' ').count());
    // Code may be mostly keywords, which are English, but it has many of these.
    let named = sentence.own.split(' ').filter(|piece| piece.trim_matches('_').contains('_')).count();
    let signs = sentence.own.matches(['{', '}', '=', '|']).count() + named + sentence.own.matches("):").count();
    odd >= 3 && odd as f32 > MOST_ODD * all as f32 || signs >= 3 && 8 * signs >= all
}

/// A bulleted item that is no sentence, or a run of such items.
fn is_list(sentence: &Sentence) -> bool {
    let bullets = sentence.own.split(' ').filter(|piece| ["-", "*", "•"].contains(piece)).count();
    let is_open = !sentence.own.trim_end_matches(['"', '\'', ')']).ends_with(['.', '!', '?']);
    let is_item = sentence.own.starts_with(['•', '*']) || sentence.starts_paragraph && sentence.own.starts_with("- ");
    is_open && (is_item || bullets >= 4 && 12 * bullets >= sentence.words)
}
