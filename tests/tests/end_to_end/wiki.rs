//! Wiki histories, on the command line and in the page.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::browser::Page;
use crate::command::{assert_fails, json_lines, name, number, succeed};
use crate::texts::example;

/// Two made-up editors each write a text, and later replace it with another.
fn export(folder: &Path) -> PathBuf {
    let [pool, bridge, bread, moving] =
        ["inspector/pool", "inspector/footbridge", "blogger/bread", "blogger/moving"].map(example);
    let mut revisions = vec![("Inspector", pool.clone())];
    revisions.extend(vec![("Blogger", format!("{pool}\n{bread}")); 4]);
    revisions.extend([("Inspector", format!("{bridge}\n{bread}")), ("Blogger", format!("{bridge}\n{moving}"))]);
    let revision = |(id, (editor, text)): (usize, &(&str, String))| {
        let text = text.replace('&', "&amp;");
        format!(
            "<revision><id>{id}</id><contributor><username>{editor}</username></contributor><text>{text}</text></revision>"
        )
    };
    let (path, revisions) = (folder.join("export.xml"), revisions.iter().enumerate().map(revision).collect::<String>());
    std::fs::write(&path, format!("<mediawiki><page><title>Made up</title>{revisions}</page></mediawiki>")).unwrap();
    path
}

#[test]
fn the_command_prints_each_sentences_owners_and_writes_a_corpus() {
    let folder = tempfile::tempdir().unwrap();
    let (export, corpus) = (export(folder.path()), folder.path().join("corpus.jsonl"));
    let command = ["wiki", name(&export), "--corpus", name(&corpus)];
    let lines = json_lines(&succeed(&command, "").0);
    assert_eq!(
        [&lines[1]["shares"], &lines[lines.len() - 2]["shares"]],
        [&json!({"Inspector": 1.0}), &json!({"Blogger": 1.0})]
    );
    let documents = json_lines(&std::fs::read_to_string(&corpus).unwrap());
    assert_eq!([&documents[0]["author"], &documents[0]["outlet"]], ["Inspector", "Made up"]);
    assert!(example("inspector/pool").contains(&documents[0]["text"].as_str().unwrap()[..30]));

    assert_fails(&command, b"", "is there already");
    assert_fails(&["wiki", name(&export), "--revision", "99"], b"", "has no revision 99");
    assert_fails(
        &["wiki", "-"],
        &std::fs::read(&export).unwrap()[..3000],
        "cut off at byte 3000 of the XML, after revision 0",
    );
}

#[test]
fn the_papers_example_comes_out_as_it_did_there() {
    let Some(data) = std::env::var_os("INKPRINT_DATA") else {
        return eprintln!("skipped: set INKPRINT_DATA to test on real text");
    };
    let export = Path::new(&data).join("wiki-history/anarchism-first1000.xml.gz");
    let lines = json_lines(&succeed(&["wiki", name(&export)], "").0);
    let mut shared = lines.iter().filter_map(|line| {
        line["shares"].get("Sam Francis").zip(line["shares"].get("Miguel")).map(|shares| (line, shares))
    });
    let (_, (first, second)) =
        shared.find(|(line, _)| line["text"].as_str().unwrap().contains("fundamental critique")).unwrap();
    assert!((number(first) - 0.868).abs() < 0.03 && (number(second) - 0.132).abs() < 0.03);
}

#[test]
fn the_page_shows_a_history_beside_the_model_and_loses_no_text_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let (page, export, cut) = (Page::open("", None), export(folder.path()), folder.path().join("cut.xml"));
    std::fs::write(&cut, &std::fs::read(&export).unwrap()[..3000]).unwrap();
    page.click("#open-highlight");
    page.paste("#highlight .questioned textarea", "My own notes");
    page.choose_files("#export", &[name(&cut)]);
    assert!(page.text("#highlight .problem").contains("cannot read cut.xml: it is cut off"));
    page.choose_files("#export", &[name(&export)]);
    assert!(page.text("#highlight .history").contains("traced through 7 revisions. Of the"));
    let columns = page.texts("#highlight .document");
    assert!(columns.len() > 4 && columns[0] == columns[1]);
    page.click("#highlight .sentence");
    assert_eq!(page.text("#highlight .owners"), "Inspector >99%");
    page.click("#highlight .undo");
    assert_eq!(page.texts("#highlight textarea"), ["My own notes"]);
    assert_eq!(page.complaints(), [""; 0]);
}
