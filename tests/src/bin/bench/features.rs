//! The other features, through the page and beside it through the command line.

use std::collections::BTreeMap;
use std::time::Instant;

use inkprint_tests::command::{name, root, succeed};
use serde_json::json;

use crate::stopwatch::{answer, warm};
use crate::{Corpus, row};

const COMMAND_LINE: &str = "the command line";

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn time(corpus: &Corpus) {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, contents: &[u8]| {
        let path = folder.path().join(file);
        std::fs::write(&path, contents).map(|()| name(&path).to_owned()).unwrap()
    };
    let record = |(author, text): &(String, String), words: usize| {
        format!("{}\n", json!({"author": author, "text": text.split_inclusive(' ').take(words).collect::<String>()}))
    };
    let command = |arguments: &[&str]| Some((COMMAND_LINE, milliseconds(|| succeed(arguments, ""))));

    let mut authors: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    corpus.documents.iter().for_each(|document| authors.entry(&document.0).or_default().push(record(document, 400)));
    let samples = write(
        "samples.jsonl",
        authors.values().take(50).flat_map(|own| own.iter().take(3).cloned()).collect::<String>().as_bytes(),
    );
    let letter = root().join("tests/fixtures/forms/letter-latex.pdf");
    let page = warm("");
    page.click("#open-lineup");
    let lineup = milliseconds(|| {
        page.choose_files("#lineup .people input", &[&samples]);
        page.choose_files("#lineup .questioned input", &[name(&letter)]);
        answer(&page, "lineup", &[])
    });
    let arguments = ["attribute", "--authors", &samples, name(&letter)];
    row(
        &format!("Line-up of {}, three texts of 400 words each", authors.len().min(50)),
        "ms",
        lineup,
        command(&arguments),
    );
    page.text("#lineup .opinions");
    row(
        "Its report, from the click to the file",
        "ms",
        milliseconds(|| page.download("#lineup [data-file$='.html']")),
        None,
    );

    let pdfs: Vec<String> =
        (0..200).map(|number| write(&format!("{number}.pdf"), &std::fs::read(&letter).unwrap())).collect();
    let pdfs: Vec<&str> = pdfs.iter().map(String::as_str).collect();
    page.click("#open-map");
    row(
        "Reading 200 PDFs of two pages",
        "ms",
        milliseconds(|| page.choose_files("#map .links input", &pdfs)),
        command(&[&["read"], &pdfs[..]].concat()),
    );

    // Pieces of the documents, so that a small corpus has enough.
    let pieces = corpus.documents.iter().flat_map(|(author, text)| {
        let words: Vec<&str> = text.split_inclusive(' ').collect();
        words
            .as_chunks::<100>()
            .0
            .iter()
            .map(|piece| record(&(author.clone(), piece.concat()), 100))
            .collect::<Vec<_>>()
    });
    let pieces: Vec<String> = pieces.take(2200).collect();
    for pile in [&pieces[..200], &pieces[200..]] {
        let file = write("pile.jsonl", pile.concat().as_bytes());
        page.click("#map .clear");
        let map = milliseconds(|| (page.choose_files("#map .links input", &[&file]), answer(&page, "map", &[])));
        row(&format!("Map of {} documents of 100 words", pile.len()), "ms", map, command(&["map", &file]));
    }

    let [few, many] = [300, 3000].map(|revisions| {
        let file = write("history.xml", history(corpus, revisions).as_bytes());
        milliseconds(|| succeed(&["wiki", &file], ""))
    });
    row("A wiki history of 3000 revisions, on the command line", "ms", many, Some(("300 revisions", few)));
}

/// Each revision replaces one of a page's 50 paragraphs.
fn history(corpus: &Corpus, revisions: usize) -> String {
    let words: Vec<&str> = corpus.documents.iter().flat_map(|(_, text)| text.split_whitespace()).collect();
    let mut paragraphs = words.chunks(60).map(|words| words.join(" ").replace(['&', '<', '>'], ""));
    let mut page: Vec<String> = paragraphs.by_ref().take(50).collect();
    let revision = |(id, paragraph): (usize, String)| {
        page[id * 7 % 50] = paragraph;
        let (editor, text) = (id % 20, page.join("\n\n"));
        format!(
            "<revision><id>{id}</id><contributor><username>{editor}</username></contributor><text>{text}</text></revision>"
        )
    };
    let revisions: String = paragraphs.take(revisions).enumerate().map(revision).collect();
    format!("<mediawiki><page><title>Made up</title>{revisions}</page></mediawiki>")
}
