//! Figures as CSV.

use crate::case::{Answer, Shelf};
use crate::wording::rows;
use crate::{Mapped, Reply};

pub fn scores(answer: &Answer) -> String {
    let figure = |value: f32| format!("{value:.4}");
    match &answer.reply {
        Reply::Comparison(own) => {
            let words = [&own.known, &own.questioned].map(|extent| extent.words.to_string());
            let row = [&[own.finding().headline, figure(own.log10_lr)], &words[..]].concat();
            table(&["finding", "log10_lr", "known_words", "questioned_words"], [row])
        }
        Reply::Attributions { results, .. } => {
            let rows = rows(&results[0].probabilities).into_iter();
            table(&["candidate", "probability"], rows.map(|(name, value)| vec![inert(&name), figure(value)]))
        }
        Reply::Highlighting(highlighting) => {
            let judged = (1..).zip(&highlighting.sentences).filter(|(_, sentence)| sentence.aside.is_none());
            let rows = judged.flat_map(|(number, sentence): (usize, _)| {
                let row = move |(name, value): (String, f32)| vec![number.to_string(), inert(&name), figure(value)];
                rows(&sentence.probabilities).into_iter().map(row)
            });
            table(&["sentence", "writer", "probability"], rows)
        }
        Reply::Map(map) => {
            let names: Vec<String> = map.documents.iter().map(|document| name(answer, document)).collect();
            let rows = map.documents.iter().zip(&names).flat_map(|(document, own)| {
                document.nearest.iter().map(|&(other, score)| vec![own.clone(), names[other].clone(), figure(score)])
            });
            table(&["document", "other", "score"], rows)
        }
        _ => String::new(),
    }
}

pub fn vectors(answer: &Answer) -> String {
    let Reply::Map(map) = &answer.reply else { return String::new() };
    let dimensions = map.documents.first().map_or(0, |document| document.vector.len());
    let numbered: Vec<String> = (1..=dimensions).map(|number| format!("v{number}")).collect();
    let headings = ["document", "words", "group", "x", "y"].into_iter().chain(numbered.iter().map(String::as_str));
    let row = |(document, group): (&Mapped, Option<usize>)| {
        let group = group.map(|group| (group + 1).to_string()).unwrap_or_default();
        let values = document.position.iter().chain(&document.vector).map(|value| format!("{value:.5}"));
        [name(answer, document), document.words.to_string(), group].into_iter().chain(values).collect()
    };
    table(&headings.collect::<Vec<_>>(), map.documents.iter().zip(map.membership()).map(row))
}

fn name(answer: &Answer, document: &Mapped) -> String {
    inert(&answer.name(Shelf::Questioned, document.text))
}

/// A spreadsheet would run a cell that starts like a formula, and some start a new cell at a semicolon or a tab.
fn inert(text: &str) -> String {
    let guarded = |part: &str| {
        let is_formula =
            part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    text.split_inclusive([';', '\t', '\n', '\r']).map(guarded).collect()
}

/// With a byte order mark, without which Excel misreads accents.
fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let written =
        writer.write_record(headings).and_then(|()| rows.into_iter().try_for_each(|row| writer.write_record(row)));
    written.expect("the rows are of one length");
    String::from_utf8(writer.into_inner().expect("memory can be written")).expect("the cells are text")
}
