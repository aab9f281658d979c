//! Who wrote each sentence, through the protocol and the command line.

use serde_json::{Value, json};

use crate::command::{assert_fails, batch, list, number, succeed};
use crate::texts::{candidates, example, real};

fn writers(reply: &Value) -> Vec<&str> {
    let mut writers: Vec<&str> =
        list(&reply["sentences"]).iter().map(|sentence| sentence["best"].as_str().unwrap()).collect();
    writers.dedup();
    writers
}

fn joined(names: &[&str]) -> String {
    names.iter().map(|name| example(name)).collect::<Vec<_>>().join("\n")
}

fn someone_else(probabilities: &Value) -> f64 {
    1.0 - probabilities.as_object().unwrap().values().map(number).sum::<f64>()
}

#[test]
fn a_writer_who_is_no_candidate_is_someone_else_and_cues_are_the_sentences_own_words() {
    let text = joined(&["blogger/moving", "inspector/pool"]);
    let authors = json!({"blogger": [example("blogger/bread")], "columnist": candidates()["columnist"]});
    let reply = &batch(&[json!({"op": "highlight", "text": text, "authors": authors})])[0];
    let sentences = list(&reply["sentences"]);
    assert!(number(&sentences[2]["probabilities"]["blogger"]) > 0.5, "{reply}");
    assert!(someone_else(&sentences[sentences.len() - 3]["probabilities"]) > 0.5, "{reply}");
    assert!(!list(&sentences[2]["cues"]).is_empty());
    for sentence in sentences {
        let wording = text[number(&sentence["start"]) as usize..number(&sentence["end"]) as usize].replace('’', "'");
        assert!(list(&sentence["cues"]).iter().all(|cue| wording.contains(cue.as_str().unwrap())), "{sentence}");
    }
}

#[test]
fn a_pin_names_its_writer_everywhere_and_two_pins_part_one_style() {
    let text = joined(&["inspector/pool", "blogger/bread", "inspector/footbridge"]);
    let pin = |start: usize, name: &str| json!({"start": start, "end": start + 1, "name": name});
    let one = example("columnist/trains");
    let replies = batch(&[
        json!({"op": "highlight", "text": text, "pins": [pin(0, "Clerk")]}),
        json!({"op": "highlight", "text": one, "pins": [pin(0, "Writer 1"), pin(one.len() - 5, "B")]}),
        json!({"op": "highlight", "text": text, "pins": [pin(0, "New")], "authors": {"blogger": [example("blogger/moving")]}}),
        json!({"op": "highlight", "text": text, "pins": [pin(text.len(), "Late")]}),
    ]);
    assert_eq!(writers(&replies[0]), ["Clerk", "Writer 1", "Clerk"]);
    assert_eq!((writers(&replies[1])[0], writers(&replies[1]).pop()), ("Writer 1", Some("B")));
    assert_eq!(writers(&replies[2])[..2], ["New", "blogger"]);
    assert_eq!(replies[2]["sentences"][0]["probabilities"]["New"], 1.0);
    assert!(replies[3]["error"].as_str().unwrap().contains("within the text"));
}

#[test]
fn a_thread_changes_writer_where_a_reply_opens() {
    let turns = [
        "The council has voted to close the east branch library in March.",
        "It cites falling visits and the cost of repairing the roof.",
        "The building will be sold later in the year.",
        "Yeah, no surprise there lol.",
        "i went last week and it was totally empty.",
        "You are both wrong about the reason.",
        "My sister works there, and she says that the hours were cut first.",
        "She has been telling them so for years.",
    ];
    let reply = &batch(&[json!({"op": "highlight", "sentences": turns, "kind": "thread"})])[0];
    let changes: Vec<f64> = list(&reply["sentences"]).iter().map(|sentence| number(&sentence["change"])).collect();
    assert!(changes[3] > 0.5 && [1, 2, 7].iter().all(|&place| changes[place] < 0.5), "{changes:?}");
    assert!(writers(reply).len() > 1);
}

#[test]
fn compare_and_line_up_warn_of_several_writers() {
    let (joint, single) = (joined(&["inspector/pool", "blogger/bread"]), example("unsigned-letter"));
    let known = json!({"columnist": candidates()["columnist"]});
    let reply = &batch(&[json!({"op": "attribute", "authors": known, "questioned": [joint, single]})])[0];
    assert_eq!([0, 1].map(|place| reply["results"][place]["several_writers"].clone()), [true, false]);
    for (text, is_joint) in [(joint, true), (single, false)] {
        assert_eq!(succeed(&["compare", "columnist", "-"], text).0.contains("It may have several writers"), is_joint);
    }
}

#[test]
fn the_command_line_pins_by_number_and_writes_html_in_which_text_stays_text() {
    let text = joined(&["inspector/pool", "blogger/bread"]) + "So <script>alert(1)</script> it goes.";
    let (printed, _) = succeed(&["highlight", "--pin", "The <clerk>=1-2"], &text);
    assert_eq!(printed.matches("The <clerk>  pin").count(), 2, "{printed}");
    assert!(printed.contains('█'));
    let (html, _) = succeed(&["highlight", "--html", "--pin", "The <clerk>=1"], &text);
    assert!(html.contains("&lt;script&gt;") && html.contains("Weighed most for"));
    assert!(!html.contains("<script") && !html.contains("<clerk"));
    assert_fails(&["highlight", "--pin", "A=999"], text.as_bytes(), "does not name sentences of the document");
    assert_fails(&["highlight", "--pin", "A"], text.as_bytes(), "is not NAME=N");
}

#[test]
fn a_long_document_by_six_real_writers_is_sorted_out() {
    let Some(authors) = real("guardian") else { return eprintln!("skipped: set INKPRINT_DATA to test on real text") };
    let samples: serde_json::Map<String, Value> =
        (0..6).map(|author| (author.to_string(), json!(authors[author][..5]))).collect();
    let (mut text, mut ends) = (String::new(), Vec::new());
    for run in 0..24 {
        let words = authors[run % 6][5 + run / 6].split(' ').take(220);
        text += &(words.collect::<Vec<_>>().join(" ") + "\n\n");
        ends.push(text.len() as f64);
    }
    let replies = batch(&[
        json!({"op": "highlight", "text": text, "authors": samples}),
        json!({"op": "highlight", "text": text}),
    ]);
    let sentences = list(&replies[0]["sentences"]);
    let is_right = |sentence: &&Value| {
        sentence["best"].as_str()
            == Some(&(ends.partition_point(|&end| end <= number(&sentence["start"])) % 6).to_string())
    };
    assert!(sentences.iter().filter(is_right).count() as f64 > 0.7 * sentences.len() as f64);
    assert!(replies[1]["shares"].as_object().unwrap().len() > 1);
}

#[test]
fn candidates_who_look_like_one_writer_get_no_sure_sentence() {
    let authors = json!({"a": [example("inspector/pool")], "b": [example("inspector/pool") + "So it was found."]});
    let reply = &batch(&[json!({"op": "highlight", "text": example("inspector/footbridge"), "authors": authors})])[0];
    assert_eq!(reply["samples_alike"], true);
    assert!(list(&reply["sentences"]).iter().all(|sentence| number(&sentence["probabilities"]["a"]) < 0.6));
}
