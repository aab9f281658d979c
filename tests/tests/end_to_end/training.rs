use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;

use serde_json::Value;

use crate::command::{assert_fails, inkprint, list, name, number, succeed};
use crate::tiny;

fn figures(log: &str, label: &str) -> Vec<f64> {
    log.split(label).skip(1).map(|rest| rest.split([',', '\n']).next().unwrap().parse().unwrap()).collect()
}

fn dev_errors(log: &str) -> Vec<f64> {
    figures(log, "dev error ")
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
    let checkpoint = |run: &Path| std::fs::read(run.join("checkpoint.safetensors")).unwrap();
    assert!(checkpoint(&killed) == checkpoint(&whole), "the resumed run ended elsewhere");
    let errors = dev_errors(&log);
    assert!(errors[errors.len() - 1] < 0.7 * errors[0], "{log}");

    succeed(&["export", name(&killed), name(&model)], "");
    assert!(tiny::ratio(&model, 200) > 0.0 && tiny::ratio(&model, 201) < 0.0);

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

/// Each worker's log, and whether it succeeded.
fn team(recipes: [&Path; 2], run: &Path) -> [(String, bool); 2] {
    let ports = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let workers = ports.map(|port| port.local_addr().unwrap().to_string()).join(",");
    let start = |(recipe, worker)| {
        inkprint(&["train", name(recipe), "--run", name(run), "--workers", &workers, "--worker", worker])
            .spawn()
            .unwrap()
    };
    let children = [(recipes[0], "1"), (recipes[1], "2")].map(start);
    children
        .map(|child| child.wait_with_output().unwrap())
        .map(|output| (String::from_utf8(output.stderr).unwrap(), output.status.success()))
}

#[test]
fn two_workers_reach_the_loss_of_one_with_the_same_batch() {
    let folder = tempfile::tempdir().unwrap();
    let (recipe, run) = (tiny::recipe(folder.path(), 60), folder.path().join("two"));
    let (_, alone) = succeed(&["train", name(&recipe), "--run", name(&folder.path().join("one"))], "");
    let [(first, first_ended_well), (second, second_ended_well)] = team([&recipe; 2], &run);
    assert!(first_ended_well && second_ended_well, "{first}{second}");
    let [one, two] = [&alone, &first].map(|log| figures(log, "loss "));
    assert!(two.len() == 3 && two[2] < two[0] - 0.1, "{first}");
    assert!(one.iter().zip(&two).all(|(one, two)| (one - two).abs() < 0.02), "{alone}{first}");

    let other = folder.path().join("other.toml");
    std::fs::write(&other, std::fs::read_to_string(&recipe).unwrap().replace("seed = 5", "seed = 6")).unwrap();
    assert!(
        team([&recipe, &other], &run).iter().all(|(log, ended_well)| !ended_well && log.contains("workers differ"))
    );
}

#[test]
fn a_student_learns_what_its_teacher_knows() {
    let folder = tempfile::tempdir().unwrap();
    let (recipe, student) = (tiny::recipe(folder.path(), 150), folder.path().join("student.toml"));
    let only_taught =
        std::fs::read_to_string(&recipe).unwrap().replace("steps = 150,", "steps = 80, teacher_share = 1,");
    std::fs::write(&student, only_taught.replace("layers = 2", "layers = 1")).unwrap();
    let last_error = |recipe: &Path, run: &str, more: &[&str]| {
        let run = folder.path().join(run);
        dev_errors(&succeed(&[&["train", name(recipe), "--run", name(&run)], more].concat(), "").1).pop().unwrap()
    };
    last_error(&recipe, "trained", &[]);
    last_error(&tiny::recipe(folder.path(), 0), "untrained", &[]);
    let [well, badly] = ["trained", "untrained"].map(|teacher| {
        last_error(&student, &format!("student of {teacher}"), &["--teacher", name(&folder.path().join(teacher))])
    });
    assert!(well < badly - 0.005, "{well} against {badly}");
    assert_fails(&["train", name(&student)], b"", "--teacher and a training.teacher_share");
}

#[test]
fn a_packed_folder_trains_and_exports_by_itself() {
    let [source, packed] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    succeed(&["pack", name(&tiny::recipe(source.path(), 2)), "--into", name(packed.path())], "");
    assert_fails(&["pack", name(&source.path().join("tiny.toml")), "--into", name(packed.path())], b"", "not empty");
    drop(source);
    let there = |arguments: &[&str]| {
        let output = inkprint(arguments).current_dir(packed.path()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(there(&["train", "tiny.toml"]).starts_with("Resuming"));
    there(&["export", "runs/tiny", "model"]);
}
