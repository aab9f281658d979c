use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::command::{assert_fails, inkprint, json_lines, list, name, number, succeed};
use crate::tiny;

fn dev_errors(log: &str) -> Vec<f64> {
    log.split("dev error ").skip(1).map(|rest| rest[..6].parse().unwrap()).collect()
}

#[test]
fn a_killed_run_resumes_to_the_same_model_which_then_tells_authors_apart() {
    let folder = tempfile::tempdir().unwrap();
    let recipe = tiny::recipe(folder.path(), 200);
    let [killed, whole, model] = ["killed", "whole", "model"].map(|part| folder.path().join(part));
    let mut child = inkprint(&["train", name(&recipe), "--run", name(&killed)]).spawn().unwrap();
    assert!(BufReader::new(child.stderr.as_mut().unwrap()).lines().any(|line| line.unwrap().starts_with("step 20:")));
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());

    let (_, resumed) = succeed(&["train", name(&recipe), "--run", name(&killed)], "");
    assert!(
        resumed.starts_with("Resuming") && !resumed.contains("step 20: loss") && resumed.contains("step 200:"),
        "{resumed}"
    );
    let (_, log) = succeed(&["train", name(&recipe), "--run", name(&whole)], "");
    let checkpoint = |run: &std::path::Path| std::fs::read(run.join("checkpoint.safetensors")).unwrap();
    assert!(checkpoint(&killed) == checkpoint(&whole), "the resumed run ended elsewhere");
    let errors = dev_errors(&log);
    assert!(errors[errors.len() - 1] < 0.7 * errors[0], "{log}");

    succeed(&["export", name(&killed), name(&model)], "");
    let compare =
        |other: u64| json!({"op": "compare", "known": [tiny::text(200, 0)], "questioned": tiny::text(other, 1)});
    let replies =
        json_lines(&succeed(&["batch", "--model", name(&model)], format!("{}\n{}\n", compare(200), compare(201))).0);
    assert!(number(&replies[0]["log10_lr"]) > 0.0 && number(&replies[1]["log10_lr"]) < 0.0, "{replies:?}");

    let [further, second] = ["further", "second"].map(|part| folder.path().join(part));
    let (_, log) =
        succeed(&["train", name(&tiny::recipe(folder.path(), 3)), "--run", name(&further), "--from", name(&model)], "");
    assert!((dev_errors(&log)[0] - errors[errors.len() - 1]).abs() < 0.01, "{log}");
    succeed(&["export", name(&further), name(&second)], "");
    let manifest: Value = serde_json::from_slice(&std::fs::read(second.join("manifest.json")).unwrap()).unwrap();
    assert_eq!(
        list(&manifest["training"]).iter().map(|stage| number(&stage["steps"])).collect::<Vec<_>>(),
        [200.0, 3.0]
    );
}

#[test]
fn a_bad_recipe_is_refused_with_its_cause_and_spoils_no_run() {
    let folder = tempfile::tempdir().unwrap();
    let (recipe, run) = (tiny::recipe(folder.path(), 1), folder.path().join("run"));
    let (good, arguments) = (std::fs::read_to_string(&recipe).unwrap(), ["train", name(&recipe), "--run", name(&run)]);
    let refuse = |from: &str, to: &str, cause: &str| {
        std::fs::write(&recipe, good.replace(from, to)).unwrap();
        assert_fails(&arguments, b"", cause);
    };
    refuse("seed = 5", "", "missing field `seed`");
    refuse("layers", "levels", "unknown field `levels`");
    refuse("layers = 2", "layers = 9", "only 2 layers");
    refuse("excerpts = 3", "excerpts = 1", "training.excerpts must be at least 2");
    refuse("dev.jsonl", "absent.jsonl", "absent.jsonl");
    refuse("0.25", "0.0", "raise data.held_out_share");
    assert!(!run.exists());

    std::fs::write(&recipe, &good).unwrap();
    succeed(&arguments, "");
    refuse("seed = 5", "seed = 6", "another recipe");
}
