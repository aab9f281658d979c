//! Scores the sentence splitter against a treebank: JSON Lines of `doc` and a bracketed `tree`, on standard input.
//!
//! Each document's sentences are joined by spaces, so no line break gives an end away.

use std::collections::{BTreeMap, BTreeSet};

use inkprint_engine::prepare::prepare;

#[derive(serde::Deserialize)]
struct Row {
    doc: String,
    tree: String,
}

fn main() -> Result<(), serde_json::Error> {
    let mut documents: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for row in serde_json::Deserializer::from_reader(std::io::stdin().lock()).into_iter::<Row>() {
        let Row { doc, tree } = row?;
        documents.entry(doc).or_default().push(wording(&tree));
    }
    let is_marked = |text: &str| text.trim_end_matches(['"', '\'', '”', '’', ')', ']']).ends_with(['.', '!', '?', '…']);
    for (title, needs_mark) in [("All sentences", false), ("Those that end in a stop", true)] {
        let [mut right, mut found, mut wanted] = [0.0; 3];
        for sentences in documents.values() {
            let (mut text, mut ends) = (String::new(), BTreeSet::new());
            for sentence in sentences.iter().filter(|sentence| !needs_mark || is_marked(sentence)) {
                ends.extend((!text.is_empty()).then(|| text.len() - 1));
                text.extend([sentence, " "]);
            }
            let split: BTreeSet<usize> =
                prepare(&text).iter().rev().skip(1).map(|sentence| sentence.span.end).collect();
            right += split.intersection(&ends).count() as f32;
            (found, wanted) = (found + split.len() as f32, wanted + ends.len() as f32);
        }
        let (precision, recall, f1) = (right / found, right / wanted, 2.0 * right / (found + wanted));
        println!("{title}: {wanted} ends, precision {precision:.3}, recall {recall:.3}, F1 {f1:.3}");
    }
    Ok(())
}

/// A tree's leaves, spaced as they would be written.
fn wording(tree: &str) -> String {
    let leaves = tree.split('(').filter_map(|node| node.split_once(')')?.0.split_once(' '));
    let (mut text, mut is_open) = (String::new(), true);
    for (tag, word) in leaves {
        let is_clitic = word == "n't" || word == "n’t" || word.starts_with(['\'', '’']) && tag != "``";
        let is_closing = [".", ",", "''", "-RRB-", "HYPH", "POS"].contains(&tag) || [":", ";", "%"].contains(&word);
        text.push_str(if is_open || is_clitic || is_closing { "" } else { " " });
        text.push_str(&word.replace("-LRB-", "(").replace("-RRB-", ")").replace("-LSB-", "[").replace("-RSB-", "]"));
        is_open = ["``", "-LRB-", "HYPH", "$"].contains(&tag);
    }
    text
}
