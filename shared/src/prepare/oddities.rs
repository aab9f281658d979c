//! Characters that a reader does not notice: invisible ones, unusual spaces, and letters that pose as Latin ones.

use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, ExtendedPictographic};
use indexmap::IndexMap;
use inkprint_protocol::Oddity;
use unicode_security::{MixedScript, skeleton};

pub fn find(text: &str) -> Vec<Oddity> {
    let (mut found, mut start) = (IndexMap::<char, Oddity>::new(), 0);
    for word in text.split_inclusive(|c: char| c.is_ascii_whitespace()) {
        if !word.is_ascii() {
            let pictures = CodePointSetData::new::<ExtendedPictographic>();
            let (has_picture, is_mixed) = (word.contains(|c| pictures.contains(c)), is_mixed(word));
            for (offset, character) in word.char_indices().filter(|(_, c)| !c.is_ascii()) {
                let looks_like = match character {
                    // Emoji are made with these, and a file may begin with the last.
                    '\u{200d}' | '\u{fe0f}' if has_picture => continue,
                    '\u{feff}' if start + offset == 0 => continue,
                    _ if is_invisible(character) => None,
                    _ if character.is_whitespace() => Some(' '),
                    _ if is_mixed && latin_twin(character).is_some() => latin_twin(character),
                    _ => continue,
                };
                let oddity = found.entry(character).or_insert(Oddity { character, looks_like, offsets: Vec::new() });
                oddity.offsets.push(start + offset);
            }
        }
        start += word.len();
    }
    found.into_values().collect()
}

pub(super) fn is_invisible(character: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

/// With the Latin letters that it seems to have, so that a watermark changes no figure.
pub(super) fn unmasked(word: String) -> String {
    if is_mixed(&word) { word.chars().map(|c| latin_twin(c).unwrap_or(c)).collect() } else { word }
}

/// A word of another script is no disguise, unless it is one letter that would pass for the English "a" or "I".
fn is_mixed(word: &str) -> bool {
    let letters: Vec<char> = word.chars().filter(|c| c.is_alphabetic()).collect();
    letters.iter().any(char::is_ascii) || matches!(letters[..], ['\u{430}' | '\u{410}' | '\u{406}'])
}

fn latin_twin(letter: char) -> Option<char> {
    if !letter.is_alphabetic() || format!("a{letter}").as_str().is_single_script() {
        return None;
    }
    match skeleton(&letter.to_string()).collect::<Vec<_>>()[..] {
        // Unicode's table takes a capital I for a small l.
        ['l'] if letter.is_uppercase() => Some('I'),
        [twin] => Some(twin).filter(char::is_ascii_alphabetic),
        _ => None,
    }
}
