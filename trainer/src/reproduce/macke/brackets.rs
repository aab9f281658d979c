//! Trees in the Penn Treebank's brackets, and how far two sets of brackets agree.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use inkprint_engine::prepare::folded;

use super::tree::{CHAIN, Phrase, Tree};

/// Traces, markup and the ends of spoken units, none of which anyone wrote.
const UNWRITTEN: [&str; 3] = ["-NONE-", "CODE", "SU"];
const ROOTS: [&str; 3] = ["", "ROOT", "TOP"];
const ESCAPES: [(&str, &str); 8] = [
    ("-LRB-", "("),
    ("-RRB-", ")"),
    ("-LSB-", "["),
    ("-RSB-", "]"),
    ("-LCB-", "{"),
    ("-RCB-", "}"),
    ("``", "\""),
    ("''", "\""),
];

/// A bracket that is not closed yet.
struct Open<'a> {
    label: &'a str,
    start: usize,
    has_brackets: bool,
}

/// Labels lose their function tags, and parts of speech are left out.
pub fn read(text: &str) -> Result<Vec<Tree>> {
    let spaced = text.replace('(', " ( ").replace(')', " ) ");
    let (mut trees, mut tree, mut open) = (Vec::new(), Tree::default(), Vec::<Open>::new());
    let mut pieces = spaced.split_whitespace().peekable();
    while let Some(piece) = pieces.next() {
        match piece {
            "(" => {
                open.last_mut().into_iter().for_each(|parent| parent.has_brackets = true);
                let label = pieces.next_if(|piece| !["(", ")"].contains(piece)).unwrap_or_default();
                open.push(Open { label, start: tree.words.len(), has_brackets: false });
            }
            ")" => {
                close(
                    &mut tree,
                    open.pop().with_context(|| format!("tree {} is followed by a \")\" too many", trees.len()))?,
                );
                if open.is_empty() {
                    trees.push(std::mem::take(&mut tree));
                }
            }
            word => {
                let parent = open.last().with_context(|| format!("{word:?} is outside any bracket"))?;
                let escaped = ESCAPES.iter().find(|(escape, _)| *escape == word);
                tree.words.extend(
                    (!UNWRITTEN.contains(&parent.label))
                        .then(|| escaped.map_or_else(|| folded(word), |(_, mark)| mark.to_string())),
                );
            }
        }
    }
    ensure!(open.is_empty(), "tree {} lacks a \")\"", trees.len() + 1);
    trees.retain(|tree| !tree.words.is_empty());
    Ok(trees)
}

fn close(tree: &mut Tree, Open { label, start, has_brackets }: Open) {
    let (end, label) = (tree.words.len(), label.split(['-', '=']).next().unwrap_or_default());
    if end - start < 2 - usize::from(has_brackets) || ROOTS.contains(&label) {
        return;
    }
    match tree.phrases.last_mut().filter(|inner| (inner.start, inner.end) == (start, end)) {
        Some(inner) if inner.label.split(CHAIN).any(|known| known == label) => {}
        Some(inner) => inner.label = format!("{label}{CHAIN}{}", inner.label),
        None => tree.phrases.push(Phrase { start, end, label: label.to_owned() }),
    }
}

/// Over all pairs of a true tree and a guess. Punctuation is ignored and so, without labels, are lone words.
pub fn f1(pairs: &[(&Tree, Tree)], is_labelled: bool) -> f32 {
    let (mut shared, mut all) = (0, 0);
    for (truth, guess) in pairs {
        let (truth, guess) = (brackets(truth, is_labelled), brackets(guess, is_labelled));
        shared += truth.intersection(&guess).count();
        all += truth.len() + guess.len();
    }
    2.0 * shared as f32 / all.max(1) as f32
}

fn brackets(tree: &Tree, is_labelled: bool) -> HashSet<([usize; 2], &str)> {
    let place = |word: usize| tree.words[..word].iter().filter(|word| word.contains(char::is_alphanumeric)).count();
    let labelled = tree.phrases.iter().flat_map(|phrase| {
        let span = [phrase.start, phrase.end].map(place);
        phrase.label.split(CHAIN).map(move |label| (span, if is_labelled { label } else { "" }))
    });
    labelled.filter(|([start, end], _)| end - start >= 2 - usize::from(is_labelled)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn traces_tags_and_escapes_are_resolved() {
        let trees = read("( (S-TPC=2 (NP-SBJ (-NONE- *))\r\n\t(VP (VB Mend) (NP-1 (-LRB- -LRB-) (PRP it))) (SU /)) )\n(ROOT (CODE <TURN>))").unwrap();
        let phrases =
            [(1, 3, "NP"), (0, 3, "S+VP")].map(|(start, end, label)| Phrase { start, end, label: label.into() });
        assert_eq!(trees, [Tree { words: ["Mend", "(", "it"].map(String::from).into(), phrases: phrases.into() }]);
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, cause) in [
            ("(A b) (S (A b)", "tree 2 lacks"),
            ("(A b))", "tree 1 is followed"),
            ("Plain text", "\"Plain\" is outside"),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(cause));
        }
    }

    /// From scikit-learn's `f1_score`, with a sample for each possible bracket.
    #[test]
    fn f1_counts_the_brackets_that_both_have() {
        let [truth, guess] =
            ["(S (NP (D a) (N b)) (VP (V c) (NP (N d))) (. .))", "(S (NP (D a) (N b) (V c)) (NP (N d) (. .)))"]
                .map(|text| read(text).unwrap().remove(0));
        let pairs = [(&truth, guess)];
        let found =
            [f1(&pairs, true), f1(&pairs, false), f1(&[(&truth, Tree::right_branching(truth.words.clone()))], false)];
        crate::metrics::assert_close(&found, &[0.571429, 0.4, 0.666667], 1e-6);
    }
}
