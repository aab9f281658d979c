//! What is set aside, and the doubts that go with a verdict.

use serde_json::{Value, json};

use crate::command::{batch, list, number, succeed};
use crate::texts::{candidates, example};

const SIGNATURE: &str = "The writer keeps bees and a column on the parish.";

fn compare(known: &[String], questioned: &str) -> Value {
    json!({"op": "compare", "known": known, "questioned": questioned})
}

fn columnist() -> Vec<String> {
    ["columnist/allotments", "columnist/trains"].map(example).into()
}

fn paragraphs(name: &str) -> Vec<String> {
    example(name).split("\n\n").map(str::to_owned).collect()
}

fn set_aside<'a>(extent: &'a Value, texts: &'a [String]) -> Vec<(&'a str, &'a str)> {
    let passage = |aside: &'a Value| {
        let [text, start, end] = ["text", "start", "end"].map(|field| number(&aside[field]) as usize);
        (aside["why"].as_str().unwrap(), &texts[text][start..end])
    };
    list(&extent["set_aside"]).iter().map(passage).collect()
}

#[test]
fn what_is_not_the_writers_own_prose_is_shown_and_changes_no_figure() {
    let shared = "Residents are reminded that the car park will close at dusk throughout the winter months.";
    let edited = shared.replace("Residents", "Visitors");
    let added = [
        ("shared", edited.as_str()),
        ("not_prose", "for (let i = 0; i < rows.length; i++) { total = total + rows[i]; }"),
        ("boilerplate", "If you are not the intended recipient, please delete this message."),
        ("not_prose", "Ward | 2019 | 2020 | 2021\nNorth | 412 | 388 | 301\nSouth | 198 | 240 | 262"),
        ("quotation", "\"We are listening to every resident and will go on listening.\""),
        ("not_prose", "Gestern regnete es stundenlang, deshalb blieben wir lieber drinnen und spielten Karten."),
    ];
    let letter = example("unsigned-letter");
    let padded = [added.iter().fold(letter.clone(), |text, (_, passage)| format!("{text}\n\n{passage}"))];
    let mut known = columnist();
    known[1] = format!("{shared}\n\n{}", known[1]);
    let replies = batch(&[compare(&columnist(), &letter), compare(&known, &padded[0])]);
    assert_eq!(set_aside(&replies[1]["questioned"], &padded), added);
    assert!(set_aside(&replies[1]["known"], &known).contains(&("shared", shared)));
    assert_eq!(replies[0]["log10_lr"], replies[1]["log10_lr"]);

    let (printed, _) = succeed(&["compare", "--set-aside", "columnist", "-"], &padded[0]);
    assert!(printed.contains("Boilerplate, in -: If you are not"), "{printed}");
}

#[test]
fn a_signature_under_every_sample_is_not_judged() {
    let plain = paragraphs("columnist/trains");
    let signed: Vec<String> = plain.iter().map(|text| format!("{text}\n\n{SIGNATURE}")).collect();
    let letter = example("unsigned-letter");
    let replies = batch(&[compare(&plain, &letter), compare(&signed, &letter)]);
    assert_eq!(set_aside(&replies[1]["known"], &signed).iter().filter(|aside| aside.1 == SIGNATURE).count(), 3);
    assert_eq!(replies[0]["log10_lr"], replies[1]["log10_lr"]);
}

#[test]
fn a_lightly_edited_copy_is_reported_as_a_copy() {
    let copy = example("columnist/trains").replace(" a ", " one ").replace(';', ",").to_uppercase();
    assert!(succeed(&["compare", "columnist", "-"], copy).0.starts_with("This is a copy."));
}

#[test]
fn code_tables_and_lists_get_no_verdict_and_a_play_gets_one() {
    let lines = |line: fn(usize) -> String| (0..25).map(line).collect::<Vec<_>>().join("\n");
    let unjudged = [
        lines(|n| {
            format!("for item in list_{n}:\n    if item is not None and item in seen(n):\n        total = total + {n}")
        }),
        lines(|n| format!("{}\tthe north\t{}\t{}.5%", 1990 + n, n * 37, n)),
        lines(|n| format!("- a box of the new size {n}")),
        lines(|n| format!("• Call the office about room {n}")),
    ];
    for reply in batch(&unjudged.map(|text| compare(&columnist(), &text))) {
        assert!(reply["reason"].as_str().is_some_and(|reason| reason.contains("running English")), "{reply}");
    }
    let play = "LODGER. Is that the post?\nLANDLADY. [Not looking up.] It is.\nLODGER. Anything for me?\n\
        LANDLADY. There never is, and I can't think why you go on asking.\nLODGER. One lives in hope.\n\
        LANDLADY. One lives in my back bedroom, and one owes me for three weeks of it. (She turns a page.)\n\
        LODGER. You shall have it on Friday.\nLANDLADY. Which Friday?\nLODGER. Oh, don't be so literal!";
    let reply = &batch(&[compare(&columnist(), play)])[0];
    assert!(reply.get("reason").is_none() && reply["questioned"]["set_aside"] == json!([]), "{reply}");
}

#[test]
fn across_kinds_the_reply_says_so_and_clears_nobody() {
    let (diary, report) = (["blogger/bread", "blogger/moving"].map(example), example("inspector/pool"));
    let replies = batch(&[compare(&diary, &report), compare(&diary[..1], &diary[1])]);
    assert!(replies[0]["kinds_differ"] == true && replies[1]["kinds_differ"] == false);
    assert!(replies[0]["verdict"] == "undecided" && (-1.0..0.0).contains(&number(&replies[0]["log10_lr"])));
    let (printed, _) = succeed(&["attribute", "-a", "blogger"], report);
    assert!(printed.contains("Cannot tell.") && printed.contains("Different kinds of text."), "{printed}");
}

#[test]
fn the_samples_are_tested_and_a_strangers_is_flagged() {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in
        [("1", "columnist/allotments"), ("2", "blogger/bread"), ("3", "columnist/trains"), ("4", "columnist/trains")]
    {
        std::fs::write(folder.path().join(file), example(text)).unwrap();
    }
    let known = crate::command::name(folder.path());
    let (printed, _) = succeed(&["compare", known, "unsigned-letter.txt"], "");
    let about =
        |file: &str| printed.lines().filter(|line| line.contains(&format!("{known}/{file}"))).collect::<String>();
    assert!(about("2").contains("Check who wrote it") && !about("3").contains("Check who wrote it"), "{printed}");
    assert!(about("4").contains("counts once") && printed.contains("Each of the 3 known texts"), "{printed}");
    assert!(printed.contains("How often it errs. In ") && printed.contains("Chance matches."), "{printed}");
}

#[test]
fn a_verdict_that_hangs_on_one_sample_says_so() {
    let known =
        [example("columnist/trains") + &example("columnist/allotments"), paragraphs("inspector/pool").remove(0)];
    let letter = example("unsigned-letter");
    let replies = batch(&[
        compare(&known, &letter),
        json!({"op": "attribute", "authors": {"columnist": known}, "questioned": [letter]}),
    ]);
    assert!(replies[0]["verdict"] == "same" && replies[0]["hangs_on"] == json!([0]), "{}", replies[0]);
    assert_eq!(replies[1]["results"][0]["hangs_on"], json!([0]));
}

#[test]
fn references_in_the_same_manner_weaken_a_match_and_unfit_ones_are_not_used() {
    let (known, letter) = ([example("columnist/trains")], example("unsigned-letter"));
    let with =
        |references: Value| json!({"op": "compare", "known": known, "questioned": letter, "references": references});
    let replies = batch(&[
        compare(&known, &letter),
        with(json!(paragraphs("columnist/allotments"))),
        with(json!(["Too short.", known[0], candidates()["inspector"][0]])),
    ]);
    assert!(number(&replies[1]["references"]) >= 2.0);
    assert!(number(&replies[1]["log10_lr"]) < number(&replies[0]["log10_lr"]) - 0.3, "{replies:?}");
    assert_eq!(replies[2], replies[0]);
}
