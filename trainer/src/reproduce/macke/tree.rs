//! Parse trees, as the stretches of words that their phrases cover.

use inkprint_engine::prepare::folded;
use inkprint_engine::profile::ngrams::tokens;

/// The parser's time grows with the cube of a sentence's length.
pub const MOST_WORDS: usize = 100;
/// What joins the labels of phrases that cover the same words, the outermost first.
pub const CHAIN: char = '+';
const CLITICS: [&str; 7] = ["n't", "'s", "'re", "'ve", "'ll", "'d", "'m"];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tree {
    pub words: Vec<String>,
    /// Each comes after those within it.
    pub phrases: Vec<Phrase>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Phrase {
    pub start: usize,
    pub end: usize,
    pub label: String,
}

/// A node of a binarised tree. The words are numbered first, and then these.
#[derive(Debug, PartialEq)]
pub struct Join<'a> {
    pub children: [usize; 2],
    pub label: &'a str,
}

impl Tree {
    pub fn right_branching(words: Vec<String>) -> Self {
        let phrase = |start: usize| Phrase { start, end: words.len(), label: String::new() };
        Self { phrases: (0..words.len()).rev().map(phrase).collect(), words }
    }

    /// A phrase of many parts is joined from the right. The root comes last.
    pub fn binarised(&self) -> Vec<Join<'_>> {
        // Where each node starts that has no parent yet, and its number.
        let (mut joins, mut orphans, mut read) = (Vec::new(), Vec::<[usize; 2]>::new(), 0);
        let phrases = self.phrases.iter().map(|phrase| (phrase.start, phrase.end, phrase.label.as_str()));
        for (start, end, label) in phrases.chain([(0, self.words.len(), "")]) {
            orphans.extend((read..end).map(|word| [word, word]));
            read = end;
            while let [.., [first, left], [_, right]] = orphans[..]
                && first >= start
            {
                orphans.splice(orphans.len() - 2.., [[first, self.words.len() + joins.len()]]);
                joins.push(Join { children: [left, right], label: label.rsplit(CHAIN).next().unwrap_or(label) });
            }
        }
        joins
    }
}

/// Split as a treebank would split them.
pub fn words(sentence: &str) -> Vec<String> {
    let split = |token: &str| {
        let stem = CLITICS.iter().find_map(|clitic| token.strip_suffix(clitic)).filter(|stem| !stem.is_empty());
        <[&str; 2]>::from(token.split_at(stem.unwrap_or(token).len())).map(String::from)
    };
    tokens(&folded(sentence)).flat_map(split).filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reproduce::macke::brackets;

    #[test]
    fn a_long_phrase_is_joined_from_the_right_and_a_lone_word_is_its_own_root() {
        let trees =
            brackets::read("(S (NP (DT the) (JJ old) (NN mill)) (S (VP (VBZ grinds) (NP (NN corn))))) (S (UH no))")
                .unwrap();
        let expected = [([1, 2], "NP"), ([0, 5], "NP"), ([3, 4], "VP"), ([6, 7], "S")];
        assert_eq!(trees[0].binarised(), expected.map(|(children, label)| Join { children, label }));
        assert_eq!(trees[1].binarised(), []);
    }

    #[test]
    fn clitics_are_words() {
        assert_eq!(words("She didn’t mend Ann's wheel."), ["She", "did", "n't", "mend", "Ann", "'s", "wheel", "."]);
    }
}
