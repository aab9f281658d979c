//! The commands for people.

use serde_json::json;

use crate::command::{assert_fails, batch, json_lines, name, root, succeed};
use crate::texts::{candidates, example};

const AUTHORS: [&str; 6] = ["-a", "blogger", "-a", "columnist", "--author", "inspector=inspector"];

#[test]
fn each_command_reads_standard_input_and_prints_the_protocols_reply() {
    let text = example("joint-appeal");
    let replies = batch(&[
        json!({"op": "compare", "known": candidates()["columnist"], "questioned": text}),
        json!({"op": "embed", "texts": [text]}),
        json!({"op": "attribute", "authors": candidates(), "questioned": [text]}),
        json!({"op": "highlight", "authors": candidates(), "text": text}),
    ]);
    let commands = [
        vec!["compare", "columnist", "-"],
        vec!["embed"],
        [&["attribute"], &AUTHORS[..]].concat(),
        [&["highlight"], &AUTHORS[..]].concat(),
    ];
    for (command, reply) in commands.iter().zip(replies) {
        assert_eq!(json_lines(&succeed(&[command, &["--json"][..]].concat(), &text).0), [reply]);
    }
}

#[test]
fn the_verdict_comes_first_and_in_words() {
    let printed = |arguments: &[&str]| succeed(arguments, "").0;
    assert!(
        printed(&["compare", "columnist", "unsigned-letter.txt"]).starts_with("The style points to the same writer.")
    );
    assert!(printed(&["compare", "inspector", "unsigned-letter.txt"]).starts_with("Cannot tell.\nWeak support"));
    assert!(
        printed(&["compare", "blogger", "-"]).starts_with("Cannot tell.\nThe questioned text has 0 words. At least 40")
    );
    assert!(
        printed(&[&["attribute", "unsigned-letter.txt"], &AUTHORS[..]].concat())
            .contains("The style points to columnist.")
    );
}

#[test]
fn a_text_cannot_command_the_terminal() {
    let (printed, _) = succeed(
        &["highlight", "-a", "columnist"],
        example("unsigned-letter") + "\nIt rang \u{7} and \u{1b}[2J vanished.",
    );
    assert!(printed.contains("It rang \u{fffd} and \u{fffd}[2J vanished."), "{printed}");
}

#[test]
fn utf16_reads_like_utf8() {
    let text = example("unsigned-letter");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(succeed(&["embed"], utf16), succeed(&["embed"], text));
}

#[test]
fn bad_input_is_named() {
    assert_fails(&["compare", "absent.txt", "-"], b"", "cannot read absent.txt");
    assert_fails(&["compare", "-", "-"], b"", "standard input can be only one");
    assert_fails(&["embed"], b"c\0a\0f\0", "saved as UTF-8");
    assert_fails(&["attribute", "-a", "blogger", "-a", "../examples/blogger"], b"", "would both be called blogger");
}

#[test]
fn a_damaged_model_is_refused_with_the_file_and_the_cause() {
    type Damage = fn(&mut Vec<u8>);
    let cases: [(&str, Damage, &str); 4] = [
        (
            "weights-1.safetensors.zlib",
            |bytes| bytes[100_000] ^= 1,
            "weights-1.safetensors.zlib: its contents do not match",
        ),
        ("tokenizer.json.zlib", |bytes| bytes.truncate(10), "tokenizer.json.zlib: it has 10 bytes"),
        ("manifest.json", |bytes| *bytes = b"<html>".into(), "the model is damaged: manifest.json"),
        ("manifest.json", |bytes| *bytes = br#"{"format": 99}"#.into(), "update Inkprint"),
    ];
    for (damaged, damage, cause) in cases {
        let copy = tempfile::tempdir().unwrap();
        for file in std::fs::read_dir(root().join("models/inkprint")).unwrap().map(Result::unwrap) {
            let mut bytes = std::fs::read(file.path()).unwrap();
            if file.file_name() == damaged {
                damage(&mut bytes);
            }
            std::fs::write(copy.path().join(file.file_name()), bytes).unwrap();
        }
        assert_fails(&["embed", "--model", name(copy.path())], b"Some text", cause);
    }
    assert_fails(&["embed", "--model", "nowhere"], b"", "cannot read the model's file");
}

#[test]
fn the_shipped_model_fits_its_budget() {
    let sizes =
        std::fs::read_dir(root().join("models/inkprint")).unwrap().map(|file| file.unwrap().metadata().unwrap().len());
    let sizes: Vec<u64> = sizes.collect();
    assert!(sizes.iter().sum::<u64>() <= 22_000_000 && sizes.iter().all(|&size| size <= 16 << 20), "{sizes:?}");
}
