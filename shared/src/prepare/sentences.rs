//! Where sentences end.

use super::words::Word;

/// A name or a number follows these, so their full stop ends nothing.
const LEADING_ABBREVIATIONS: &[&str] = &[
    "adm", "approx", "apr", "aug", "capt", "cf", "ch", "col", "dec", "dr", "e.g", "feb", "fr", "gen", "gov", "hon",
    "i.e", "jan", "lt", "maj", "messrs", "mr", "mrs", "ms", "mt", "nov", "oct", "pp", "pres", "prof", "rep", "reps",
    "rev", "sen", "sens", "sep", "sept", "sgt", "v", "viz", "vol", "vs",
];
/// These end a sentence only when a usual opening word follows.
const TRAILING_ABBREVIATIONS: &[&str] = &[
    "al", "ariz", "assn", "ave", "blvd", "bros", "calif", "co", "colo", "conn", "corp", "dept", "ed", "eds", "esp",
    "etc", "fla", "ft", "ga", "govt", "hwy", "inc", "jr", "ky", "lbs", "ln", "ltd", "md", "mich", "minn", "nev",
    "okla", "oz", "rd", "sq", "sr", "st", "tenn", "univ", "va", "wis",
];
/// These are words too, and abbreviations only before a number.
const NUMBERING_ABBREVIATIONS: &[&str] = &[
    "apt", "art", "ca", "eq", "est", "ext", "fig", "figs", "jul", "jun", "mar", "no", "nos", "op", "para", "pg", "sec",
    "ste", "tel",
];
const USUAL_OPENERS: &[&str] = &[
    "A", "After", "All", "Also", "Although", "An", "And", "As", "At", "But", "By", "For", "He", "Her", "Here", "His",
    "How", "However", "I", "If", "In", "It", "Its", "Many", "Most", "My", "Now", "On", "Our", "She", "Since", "So",
    "Some", "That", "The", "Their", "Then", "There", "These", "They", "This", "Those", "We", "What", "When", "While",
    "Why", "Yet", "You",
];

pub fn split(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    let mut rest = words;
    std::iter::from_fn(move || {
        let is_end = |last: &usize| ends_sentence(&rest[..=*last], &rest[last + 1]);
        let last = (0..rest.len().checked_sub(1)?).find(is_end).unwrap_or(rest.len() - 1);
        rest.split_off(..=last)
    })
}

fn ends_sentence(so_far: &[Word], next: &Word) -> bool {
    let word = &so_far[so_far.len() - 1];
    if word.span.end > next.span.start {
        // Both come from one run of the given text, which has no offset between them.
        return false;
    }
    if next.starts_paragraph || next.text.starts_with('•') || next.fate.why() != word.fate.why() {
        return true;
    }
    if so_far.len() == 1 && word.is_list_mark() || without_footnote(&next.text).is_empty() {
        return false;
    }
    // A footnote's number may stand after the full stop, with a space or without.
    let Some((word, text)) =
        so_far.iter().rev().take(4).map(|word| (word, without_footnote(&word.text))).find(|(_, text)| !text.is_empty())
    else {
        return false;
    };
    let unbracketed = text.trim_end_matches(['"', '\'', ')', ']']);
    let following = &next.text[next.opening().len()..];
    if !unbracketed.ends_with(['.', '!', '?']) || following.is_empty() {
        return false;
    }
    if unbracketed.len() < word.text.len() || unbracketed.ends_with("..") || !word.is_lexical() {
        return following.starts_with(char::is_uppercase);
    }
    match unbracketed.trim_start_matches(|c: char| !c.is_alphanumeric()).strip_suffix('.') {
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
        following.split([',', '\'']).next().is_some_and(|opener| USUAL_OPENERS.contains(&opener))
    } else {
        !NUMBERING_ABBREVIATIONS.contains(&lower.as_str()) || !following.starts_with(char::is_numeric)
    }
}

fn without_footnote(mut text: &str) -> &str {
    while let Some((before, number)) = text.strip_suffix(']').and_then(|open| open.rsplit_once('['))
        && number.parse::<u16>().is_ok()
    {
        text = before;
    }
    text
}
