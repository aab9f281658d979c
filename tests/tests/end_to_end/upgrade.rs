//! What an earlier release stored.

use std::path::Path;

use serde_json::Value;

use crate::command::{json_lines, list, name, number, root, succeed};
use crate::tiny;

/// Unpacks the model and its checkpoint, side by side.
fn format_1(folder: &Path) {
    for file in std::fs::read_dir(root().join("tests/fixtures/format-1")).unwrap().map(|file| file.unwrap().path()) {
        let bytes = std::fs::read(&file).unwrap();
        match file.extension().is_some_and(|extension| extension == "zst") {
            true => std::fs::write(folder.join(file.file_stem().unwrap()), zstd::decode_all(&bytes[..]).unwrap()),
            false => std::fs::write(folder.join(file.file_name().unwrap()), bytes),
        }
        .unwrap();
    }
}

/// Later releases add fields.
fn assert_holds(now: &Value, then: &Value) {
    match then {
        Value::Object(fields) => fields.iter().for_each(|(name, then)| assert_holds(&now[name], then)),
        Value::Array(items) => {
            assert_eq!(list(now).len(), items.len());
            list(now).iter().zip(items).for_each(|(now, then)| assert_holds(now, then));
        }
        Value::Number(_) => assert!((number(now) - number(then)).abs() < 1e-3, "{now} was {then}"),
        _ => assert_eq!(now, then),
    }
}

#[test]
fn a_model_of_format_1_gives_the_figures_that_it_gave() {
    let folder = tempfile::tempdir().unwrap();
    format_1(folder.path());
    let [asked, answered] =
        ["asked.jsonl", "answered.jsonl"].map(|file| std::fs::read_to_string(folder.path().join(file)).unwrap());
    let replies = json_lines(&succeed(&["batch", "--model", name(folder.path())], asked).0);
    assert_holds(&replies.into(), &json_lines(&answered).into());
}

#[test]
fn training_goes_on_from_a_model_or_a_checkpoint_of_format_1() {
    let folder = tempfile::tempdir().unwrap();
    let (old, recipe) = (folder.path(), tiny::recipe(folder.path(), 2));
    format_1(old);
    let (run, model) = (old.join("run"), old.join("model"));
    succeed(&["train", name(&recipe), "--run", name(&run), "--from", name(old)], "");
    for run in [old, &run] {
        succeed(&["export", name(run), name(&model), "--data", name(old)], "");
        assert!(tiny::ratio(&model, 200) > tiny::ratio(&model, 201));
    }
}
