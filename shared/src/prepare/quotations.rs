//! Marks the words that a writer quotes from someone else.

use super::words::Word;

/// Anything shorter is a title or a scare quote, and the writer's own choice.
const FEWEST_WORDS: usize = 4;
/// Marks further apart are more likely two strays than one quotation.
const MOST_WORDS: usize = 200;
/// An apostrophe before these stands for letters that were left out.
const ELISIONS: [&str; 10] = ["bout", "cause", "cos", "em", "n", "round", "til", "till", "tis", "twas"];

pub fn mark(words: &mut [Word]) {
    for mark in ['"', '\''] {
        let mut opened: Option<usize> = None;
        // A mark that closes the quotation unless a surer one follows.
        let mut doubtful: Option<usize> = None;
        for index in 0..words.len() {
            let opens = opens(&words[index], mark);
            if words[index].starts_paragraph || opens && doubtful.is_some() {
                match (opened.take(), doubtful.take()) {
                    (Some(start), Some(end)) => set_aside(&mut words[start..=end]),
                    // Speech that runs over paragraphs opens each and closes only the last.
                    (Some(start), None) if opens => set_aside(&mut words[start..index]),
                    _ => {}
                }
            }
            let continues_speech = opened.is_some() && words[index - 1].text.ends_with(['.', '!', '?']);
            if opens && !continues_speech {
                opened = Some(index);
            }
            if let Some(start) = opened.filter(|_| words[index].closing().contains(mark)) {
                let may_be_apostrophe = words[index].text.ends_with("s'") || words[index].text.ends_with("in'");
                if mark == '\'' && may_be_apostrophe {
                    doubtful = Some(index);
                } else {
                    set_aside(&mut words[start..=index]);
                    (opened, doubtful) = (None, None);
                }
            }
        }
        opened.zip(doubtful).into_iter().for_each(|(start, end)| set_aside(&mut words[start..=end]));
    }
}

fn opens(word: &Word, mark: char) -> bool {
    let is_elision = || {
        let bare = word.text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        ELISIONS.contains(&bare.as_str()) || bare.trim_end_matches('s').len() == 2 && bare.starts_with(char::is_numeric)
    };
    word.is_lexical() && word.opening().contains(mark) && !(mark == '\'' && is_elision())
}

fn set_aside(quotation: &mut [Word]) {
    if (FEWEST_WORDS..=MOST_WORDS).contains(&quotation.len()) {
        quotation.iter_mut().for_each(|word| word.quoted = true);
    }
}
