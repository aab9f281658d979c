//! Where sentences end.

use super::words::Word;

/// A name or a number follows these, so their full stop ends nothing.
const LEADING_ABBREVIATIONS: &[&str] = &[
    "adm", "approx", "apr", "aug", "ave", "blvd", "capt", "cf", "ch", "col", "dec", "dept", "dr", "e.g", "feb", "fig",
    "ft", "gen", "gov", "hon", "i.e", "jan", "lt", "maj", "messrs", "mr", "mrs", "ms", "mt", "nov", "oct", "pp",
    "pres", "prof", "rep", "reps", "rev", "sen", "sens", "sep", "sept", "sgt", "st", "v", "viz", "vol", "vs",
];
/// These end a sentence only when a usual opening word follows.
const TRAILING_ABBREVIATIONS: &[&str] = &["al", "bros", "co", "corp", "etc", "inc", "jr", "ltd", "sr"];
const USUAL_OPENERS: &[&str] = &[
    "A", "After", "And", "As", "At", "But", "For", "He", "However", "I", "If", "In", "It", "Its", "On", "She", "So",
    "That", "The", "Then", "There", "These", "They", "This", "We", "What", "When", "You",
];

pub fn split(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.chunk_by(|word, next| !ends_sentence(word, next))
}

fn ends_sentence(word: &Word, next: &Word) -> bool {
    if word.span.end > next.span.start {
        // Both come from one run of the given text, which has no offset between them.
        return false;
    }
    if next.starts_paragraph || next.text.starts_with('•') {
        return true;
    }
    let unbracketed = word.text.trim_end_matches(['"', '\'', ')', ']']);
    let following = &next.text[next.opening().len()..];
    if !unbracketed.ends_with(['.', '!', '?']) || following.is_empty() {
        return false;
    }
    if unbracketed.len() < word.text.len() || unbracketed.ends_with("..") || !word.is_lexical() {
        return following.starts_with(char::is_uppercase);
    }
    match unbracketed[word.opening().len()..].strip_suffix('.') {
        Some(stem) => full_stop_ends_sentence(stem, following),
        None => true,
    }
}

fn full_stop_ends_sentence(stem: &str, following: &str) -> bool {
    let lower = stem.to_lowercase();
    let is_initials = stem.split('.').all(|part| part.chars().count() <= 2 && part.chars().all(char::is_alphabetic))
        && (stem.contains('.') || stem.chars().count() == 1);
    if LEADING_ABBREVIATIONS.contains(&lower.as_str()) {
        false
    } else if is_initials || TRAILING_ABBREVIATIONS.contains(&lower.as_str()) {
        USUAL_OPENERS.contains(&following.trim_end_matches(','))
    } else {
        lower != "no" || !following.starts_with(char::is_numeric)
    }
}
