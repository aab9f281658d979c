//! Adapting a model to an archive, and evaluating it.

use serde_json::json;

use crate::command::{assert_fails, name, root, succeed};
use crate::tiny;

#[test]
fn a_model_is_adapted_in_three_commands() {
    let folder = tempfile::tempdir().unwrap();
    let (here, start) = (folder.path(), tiny::model(folder.path()));
    for (corpus, authors) in [("archive", 300..330), ("unseen", 400..412)] {
        for (author, number) in authors.flat_map(|author| (0..6).map(move |number| (author, number))) {
            let own = here.join(corpus).join(format!("<b>{author}"));
            std::fs::create_dir_all(&own).unwrap();
            std::fs::write(own.join(format!("{number}.txt")), tiny::text(author, number)).unwrap();
        }
    }
    let recipe = here.join("adapt.toml");
    let brief = "steps = 5\nbatches = 2\n";
    let documented = std::fs::read_to_string(root().join("models/recipes/adapt.toml")).unwrap();
    let shortened =
        documented.replace("steps = 100\nbatches = 30\n", brief).replace("ngram_steps = 150", "ngram_steps = 5");
    std::fs::write(&recipe, shortened.replace("trials = 12000", "trials = 300")).unwrap();
    let [run, model, unseen, report] = ["adapting", "adapted", "unseen", "report.html"].map(|part| here.join(part));

    assert_fails(&["train", name(&recipe), "--run", name(&run)], b"", "needs --from MODEL");
    succeed(&["train", name(&recipe), "--run", name(&run), "--from", name(&start)], "");
    succeed(&["export", name(&run), name(&model)], "");
    let calibration = |model: &std::path::Path| -> serde_json::Value {
        serde_json::from_slice(&std::fs::read(model.join("calibration.json")).unwrap()).unwrap()
    };
    let (before, after) = (calibration(&start), calibration(&model));
    assert!(before["pair"]["weights"] != after["pair"]["weights"] && before["common_words"] == after["common_words"]);
    assert!(after["pair"]["thresholds"][0][1].as_f64() >= before["pair"]["thresholds"][0][1].as_f64());

    let evaluate = ["evaluate", name(&unseen), "--model", name(&model), "--cases", "40", "--report", name(&report)];
    let (printed, _) = succeed(&evaluate, "");
    let row = printed.lines().find_map(|line| line.strip_prefix("5 texts")).unwrap();
    let figures: Vec<f64> = row.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
    assert!(figures[0] == 40.0 && figures[1] < 0.2, "{printed}");
    assert!(printed.contains("5 candidates, one with") && !printed.contains("20 candidates"), "{printed}");
    let cells = |title: &str| -> Vec<f64> {
        let row = printed.lines().find_map(|line| line.strip_prefix(title)).unwrap();
        row.split_whitespace().map(|cell| cell.parse().unwrap()).collect()
    };
    assert!(cells("3 authors")[1..].iter().all(|&accuracy| accuracy > 0.5), "{printed}");
    assert!(cells("2 or 3 writers, short")[2] > 0.6, "{printed}");
    let html = std::fs::read_to_string(&report).unwrap();
    assert!(html.matches("<svg").count() == 4 && html.contains("&lt;b&gt;4") && !html.contains("<b>4"));

    std::fs::write(&report, json!({"my": "notes"}).to_string()).unwrap();
    assert_fails(&evaluate, b"", "is not a report");
}
