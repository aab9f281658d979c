//! Finding a habit in a sentence, and taking it out. Its key is one or two tokens in lower case.

use std::ops::Range;

use crate::prepare::{Sentence, located_words};
use crate::profile::ngrams::{Lexicon, tokens};

/// Stands before the key of a word that counts only at the start of a sentence.
pub const OPENING: &str = "^ ";
/// Full stops and quotation marks are left out: they follow from what there is to say.
const MARKS: [&str; 8] = [",", ";", ":", "-", "?", "!", "(", ")"];

/// Only common words make habits, so no habit gives a name away.
pub fn is_eligible(key: &str, lexicon: &Lexicon) -> bool {
    let is_word = |token: &str| lexicon.is_common(token);
    match key.split_once(' ') {
        None => is_word(key) || MARKS.contains(&key),
        Some(("^" | "," | ";" | ":", word)) | Some((word, ",")) => is_word(word),
        Some((first, second)) => is_word(first) && is_word(second),
    }
}

/// Visits the key of every token, every pair and the opening of a prepared sentence.
pub fn each_in(own: &str, mut visit: impl FnMut(&str)) {
    each(tokens(own), |key, _| visit(key));
}

/// The sentence without the habit, if it has it.
pub fn without(own: &str, key: &str) -> Option<String> {
    let spans: Vec<Range<usize>> = spans(own).collect();
    let uses = uses(spans.iter().map(|span| &own[span.clone()]), key);
    let mut rest = own.to_owned();
    for places in uses.iter().rev() {
        let (before, after) =
            (rest[..spans[places.start].start].trim_end(), rest[spans[places.end - 1].end..].trim_start());
        // What is left must look ordinary, or the network would weigh the scar.
        rest = match after.trim_start_matches([',', ' ']) {
            after if before.is_empty() && own.starts_with(char::is_uppercase) => {
                let mut letters = after.chars();
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
            }
            _ if before.is_empty()
                || before.ends_with('(')
                || after.starts_with([',', '.', ';', ':', '!', '?', ')']) =>
            {
                [before, after].concat()
            }
            "" => format!("{before}."),
            _ => [before, after].join(" "),
        };
    }
    (!uses.is_empty()).then_some(rest)
}

/// Where the habit stands in one sentence of a text as it was given.
pub fn locate(text: &str, sentence: &Sentence, key: &str) -> Vec<[usize; 2]> {
    let mut located: Vec<(String, Range<usize>)> = Vec::new();
    for (word, span) in located_words(text, sentence) {
        // Where folding changed a word's length, the nearest that can be marked is all of it.
        let given: Vec<usize> =
            text[span.clone()].char_indices().map(|(offset, _)| span.start + offset).chain([span.end]).collect();
        let offset = |within: usize| given[word[..within].chars().count()];
        let is_aligned = given.len() == word.chars().count() + 1;
        let place = |own: &Range<usize>| if is_aligned { offset(own.start)..offset(own.end) } else { span.clone() };
        located.extend(spans(&word).map(|own| (word[own.clone()].to_owned(), place(&own))));
    }
    let uses = uses(located.iter().map(|(token, _)| token.as_str()), key);
    let mut found: Vec<[usize; 2]> =
        uses.iter().map(|own| [located[own.start].1.start, located[own.end - 1].1.end]).collect();
    found.dedup_by(|next, kept| next[0] < kept[1]);
    found
}

fn spans(own: &str) -> impl Iterator<Item = Range<usize>> {
    tokens(own).map(|token| {
        token.as_ptr().addr() - own.as_ptr().addr()..token.as_ptr().addr() - own.as_ptr().addr() + token.len()
    })
}

/// The places among the tokens of each use. None overlaps another.
fn uses<'a>(tokens: impl Iterator<Item = &'a str>, key: &str) -> Vec<Range<usize>> {
    let mut uses: Vec<Range<usize>> = Vec::new();
    each(tokens, |own, places| {
        if own == key && uses.last().is_none_or(|last| last.end <= places.start) {
            uses.push(places);
        }
    });
    uses
}

fn each<'a>(tokens: impl Iterator<Item = &'a str>, mut visit: impl FnMut(&str, Range<usize>)) {
    let mut pair = OPENING.to_owned();
    for (place, token) in tokens.enumerate() {
        let second = pair.len();
        pair.extend(token.chars().flat_map(char::to_lowercase));
        visit(&pair[second..], place..place + 1);
        visit(&pair, place.saturating_sub(1)..place + 1);
        pair.drain(..second);
        pair.push(' ');
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prepare::prepare;

    #[test]
    fn a_habit_goes_without_a_scar() {
        let own = "But, of course, it is late but fine (but cold).";
        assert_eq!(without(own, "^ but").unwrap(), "Of course, it is late but fine (but cold).");
        assert_eq!(without(own, "but").unwrap(), "Of course, it is late fine (cold).");
        assert_eq!(without(own, ",").unwrap(), "But of course it is late but fine (but cold).");
        assert_eq!(without("Is it so so so?", "so so").unwrap(), "Is it so?");
        assert_eq!(without(own, "^ it"), None);
    }

    #[test]
    fn a_habit_is_found_in_the_text_as_given_but_not_in_a_quotation() {
        let text = "Één day. (It’s\nso, he said: “it’s so very late now”, and it’s   so.)";
        let found = locate(text, &prepare(text)[1], "it's so");
        assert_eq!(found.iter().map(|&[start, end]| &text[start..end]).collect::<Vec<_>>(), ["It’s\nso", "it’s   so"]);
    }
}
