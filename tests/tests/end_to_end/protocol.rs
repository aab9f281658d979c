//! `inkprint batch` with the shipped model.

use serde_json::{Value, json};

use crate::command::{batch, json_lines, list, number, succeed};
use crate::texts::{candidates, example};

fn compare(known: &[&str], questioned: &str) -> Value {
    json!({"op": "compare", "known": known, "questioned": questioned})
}

fn spans<'a>(reply: &Value, text: &'a str) -> Vec<&'a str> {
    list(&reply["sentences"])
        .iter()
        .map(|sentence| &text[number(&sentence["start"]) as usize..number(&sentence["end"]) as usize])
        .collect()
}

#[test]
fn similarity_and_embed_put_each_text_nearest_to_its_writers_other_one() {
    let texts: Vec<Value> = candidates().as_object().unwrap().values().flat_map(|texts| list(texts).to_vec()).collect();
    let replies = batch(&[json!({"op": "similarity", "texts": texts}), json!({"op": "embed", "texts": texts})]);
    let cosine = |a: usize, b: usize| {
        list(&replies[1]["vectors"][a])
            .iter()
            .zip(list(&replies[1]["vectors"][b]))
            .map(|(a, b)| number(a) * number(b))
            .sum::<f64>()
    };
    for (a, b) in (0..6).flat_map(|a| (0..6).map(move |b| (a, b))).filter(|(a, b)| a / 2 != b / 2) {
        assert!(number(&replies[0]["scores"][a][a ^ 1]) > number(&replies[0]["scores"][a][b]));
        assert!(cosine(a, a ^ 1) > cosine(a, b) && (cosine(a, a) - 1.0).abs() < 1e-4);
    }
}

#[test]
fn a_line_up_names_the_writer_and_nobody_when_they_are_absent() {
    let mut others = candidates();
    others.as_object_mut().unwrap().remove("columnist");
    let replies = batch(
        &[candidates(), others]
            .map(|authors| json!({"op": "attribute", "authors": authors, "questioned": [example("unsigned-letter")]})),
    );
    assert_eq!(replies[0]["results"][0]["verdict"], "columnist");
    assert!(replies[1]["results"][0]["verdict"].is_null() && replies[1]["results"][0]["best"].is_string());
}

#[test]
fn highlighting_follows_the_paragraphs_and_returns_given_sentences_one_for_one() {
    let (text, pieces) = (example("joint-appeal"), ["Déjà vu. Twice.", "\"All of this is quoted.\"", "Bye!"]);
    let replies = batch(&[
        json!({"op": "highlight", "text": text, "authors": candidates()}),
        json!({"op": "highlight", "sentences": pieces, "kind": "thread"}),
    ]);
    let mut writers: Vec<&Value> = list(&replies[0]["sentences"]).iter().map(|sentence| &sentence["best"]).collect();
    writers.dedup();
    assert_eq!(writers, ["columnist", "inspector", "blogger", "columnist"]);
    assert_eq!(spans(&replies[0], &text).join(" "), text.split_whitespace().collect::<Vec<_>>().join(" "));
    assert_eq!(spans(&replies[1], &pieces.join("\n")), pieces);
    assert!(list(&replies[1]["sentences"]).iter().all(|sentence| sentence["best"] == "Writer 1"));
}

#[test]
fn without_samples_two_unlike_writers_are_parted_and_one_is_left_whole() {
    let (first, second) = (example("inspector/pool"), example("blogger/bread"));
    let replies = batch(
        &[format!("{first}\n{second}"), example("columnist/trains")]
            .map(|text| json!({"op": "highlight", "text": text})),
    );
    for sentence in list(&replies[0]["sentences"]) {
        assert_eq!(
            sentence["best"],
            if (number(&sentence["start"]) as usize) < first.len() { "Writer 1" } else { "Writer 2" }
        );
    }
    assert_eq!(replies[1]["shares"], json!({"Writer 1": 1.0}));
}

#[test]
fn typography_and_wrapping_change_no_figure_and_offsets_follow_the_text_as_given() {
    let (known, plain) = (example("columnist/trains"), example("blogger/bread") + "\nA café.");
    let styled = "\u{feff}".to_owned()
        + &plain
            .replace('\'', "’")
            .replace('\n', "\r\n")
            .replace(" the ", "\r\nth\u{200b}e\u{a0}")
            .replace('é', "e\u{301}");
    let replies =
        batch(&[compare(&[&known], &plain), compare(&[&known], &styled), json!({"op": "highlight", "text": styled})]);
    assert_eq!(replies[0], replies[1]);
    assert_eq!(spans(&replies[2], &styled).last(), Some(&"A cafe\u{301}."));
}

#[test]
fn a_reply_does_not_depend_on_what_was_asked_before() {
    let (a, b) = (example("columnist/trains"), example("unsigned-letter"));
    let in_other_company = json!({"op": "embed", "texts": [example("blogger/bread"), &b[..700], &a[300..]]});
    let after = batch(&[in_other_company, compare(&[&a], &b), compare(&[&b], &a)]);
    assert_eq!(after[1], batch(&[compare(&[&a], &b)])[0]);
    assert!((number(&after[1]["log10_lr"]) - number(&after[2]["log10_lr"])).abs() < 1e-4);
}

#[test]
fn the_end_of_a_long_text_counts_even_without_full_stops() {
    let long: String = (0..1500).map(|count| format!("and then {count} more ")).collect();
    let reply = &batch(&[json!({"op": "embed", "texts": [long.clone() + "it ended", long + "we stopped"]})])[0];
    assert_ne!(reply["vectors"][0], reply["vectors"][1]);
}

#[test]
fn text_that_cannot_be_judged_gets_a_reason_and_no_verdict() {
    let known = example("columnist/trains");
    let foreign: String = (0..8)
        .map(|day| format!("Gestern regnete es {day} Stunden lang, deshalb blieben wir lieber drinnen. "))
        .collect();
    for (questioned, cause) in [
        ("", "0 words. At least 40"),
        ("It is far too short.", "5 words. At least 40"),
        (&known, "copy"),
        (&foreign, "English"),
    ] {
        let replies = batch(&[
            compare(&[&known], questioned),
            json!({"op": "attribute", "authors": candidates(), "questioned": [questioned]}),
        ]);
        let attribution = &replies[1]["results"][0];
        assert!(replies[0]["verdict"] == "undecided" && number(&replies[0]["log10_lr"]) == 0.0);
        assert!(attribution["verdict"].is_null() && attribution["best"].is_string());
        for reply in [&replies[0], attribution] {
            assert!(reply["reason"].as_str().unwrap().contains(cause), "{reply}");
        }
    }
}

#[test]
fn a_sample_given_twice_counts_once() {
    let (known, questioned) = (example("blogger/bread"), example("blogger/moving"));
    let replies = batch(&[compare(&[&known], &questioned), compare(&[&known, "", &known], &questioned)]);
    assert!((number(&replies[0]["log10_lr"]) - number(&replies[1]["log10_lr"])).abs() < 1e-5);
}

#[test]
fn empty_input_never_yields_a_number_that_is_not_finite() {
    let requests = [
        json!({"op": "embed", "texts": ["", "…"]}),
        json!({"op": "similarity", "texts": []}),
        json!({"op": "similarity", "texts": ["", "", "One word"]}),
        json!({"op": "highlight", "text": ""}),
        json!({"op": "highlight", "sentences": ["", "?"]}),
        json!({"op": "highlight", "text": "Hello there.", "authors": {"a": [], "b": [""]}}),
        compare(&[""], ""),
    ];
    for reply in batch(&requests) {
        assert!(reply.get("error").is_none() && !reply.to_string().contains("null"), "{reply}");
    }
}

#[test]
fn a_bad_request_gets_an_error_and_the_next_is_served() {
    let bad: [&[u8]; 6] = [
        b"nonsense",
        b"\xff",
        br#"{"op":"guess"}"#,
        br#"{"op":"compare","known":[],"questioned":""}"#,
        br#"{"op":"highlight"}"#,
        br#"{"op":"attribute","authors":{},"questioned":[]}"#,
    ];
    let replies =
        json_lines(&succeed(&["batch"], [bad.join(&b'\n'), br#"{"op":"embed","texts":[]}"#.to_vec()].join(&b'\n')).0);
    assert!(replies[..6].iter().all(|reply| reply["error"].is_string()), "{replies:?}");
    assert_eq!(replies[6], json!({"vectors": []}));
}
