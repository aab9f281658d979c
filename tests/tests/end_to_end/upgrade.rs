//! What an earlier release stored.

use std::path::Path;

use serde_json::{Value, json};

use crate::command::{json_lines, list, name, number, root, succeed};
use crate::tiny;

/// Unpacks the model and its checkpoint, side by side.
pub fn unpack(format: u32, folder: &Path) {
    for file in std::fs::read_dir(root().join(format!("tests/fixtures/format-{format}")))
        .unwrap()
        .map(|file| file.unwrap().path())
    {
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
        // Those releases rounded the states more finely.
        Value::Number(_) => assert!((number(now) - number(then)).abs() < 0.02, "{now} was {then}"),
        _ => assert_eq!(now, then),
    }
}

#[test]
fn an_older_model_gives_the_figures_that_it_gave_and_highlights() {
    for format in [1, 2] {
        let folder = tempfile::tempdir().unwrap();
        unpack(format, folder.path());
        let ask = |requests: String| json_lines(&succeed(&["batch", "--model", name(folder.path())], requests).0);
        let [asked, answered] = [root().join("tests/fixtures/asked.jsonl"), folder.path().join("answered.jsonl")]
            .map(|file| std::fs::read_to_string(file).unwrap());
        assert_holds(&ask(asked).into(), &json_lines(&answered).into());

        let authors =
            json!({"a": [tiny::text(200, 0), tiny::text(200, 2)], "b": [tiny::text(201, 0), tiny::text(201, 2)]});
        let reply =
            ask(json!({"op": "highlight", "text": tiny::text(200, 1) + &tiny::text(201, 1), "authors": authors})
                .to_string());
        assert_eq!([4, 19].map(|place| reply[0]["sentences"][place]["best"].clone()), ["a", "b"]);
    }
}

#[test]
fn training_goes_on_from_an_older_model_or_checkpoint() {
    for format in [1, 2] {
        let folder = tempfile::tempdir().unwrap();
        let (old, recipe) = (folder.path(), tiny::recipe(folder.path(), 2));
        unpack(format, old);
        let (run, model) = (old.join("run"), old.join("model"));
        succeed(&["train", name(&recipe), "--run", name(&run), "--from", name(old)], "");
        for run in [old, &run] {
            succeed(&["export", name(run), name(&model), "--data", name(old)], "");
            assert!(tiny::ratio(&model, 200) > tiny::ratio(&model, 201));
        }
    }
}
