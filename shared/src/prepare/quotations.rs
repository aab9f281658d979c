//! Marks the words that a writer quotes from someone else.

use super::words::Word;

/// Anything shorter is a title or a scare quote, and the writer's own choice.
const FEWEST_WORDS: usize = 4;
/// Marks further apart are more likely two strays than one quotation.
const MOST_WORDS: usize = 200;

pub fn mark(words: &mut [Word]) {
    for mark in ['"', '\''] {
        let mut opened: Option<usize> = None;
        for index in 0..words.len() {
            let word = &words[index];
            let opens = word.is_lexical() && word.opening().contains(mark);
            if word.starts_paragraph
                && let Some(start) = opened.take()
                && opens
            {
                // Speech that runs over paragraphs opens each and closes only the last.
                set_aside(&mut words[start..index]);
            }
            let continues_speech = opened.is_some() && words[index - 1].text.ends_with(['.', '!', '?']);
            if opens && !continues_speech {
                opened = Some(index);
            }
            let closing = words[index].closing();
            if closing.contains(mark)
                && let Some(start) = opened
            {
                // A lone apostrophe after a word is usually a possessive.
                let is_sure = closing != "'";
                if is_sure {
                    set_aside(&mut words[start..=index]);
                }
                if is_sure || index - start < FEWEST_WORDS {
                    opened = None;
                }
            }
        }
    }
}

fn set_aside(quotation: &mut [Word]) {
    if (FEWEST_WORDS..=MOST_WORDS).contains(&quotation.len()) {
        quotation.iter_mut().for_each(|word| word.quoted = true);
    }
}
