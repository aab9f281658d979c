//! `inkprint reproduce`, with tiny recipes on made-up corpora.

use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::command::{assert_fails, name, root, succeed};
use crate::tiny;

fn write(folder: &Path, file: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    std::fs::write(folder.join(file), contents).unwrap();
    folder.join(file)
}

fn corpus(authors: std::ops::Range<u64>, texts: u64, text: impl Fn(u64, u64) -> String) -> String {
    let line =
        |author, number| format!("{}\n", json!({"author": format!("<b>{author}"), "text": text(author, number)}));
    authors.flat_map(|author| (0..texts).map(move |number| (author, number))).map(|(a, n)| line(a, n)).collect()
}

/// The figures in one row of the table whose heading starts so.
#[track_caller]
fn row(printed: &str, table: &str, system: &str) -> Vec<f32> {
    let table = printed.split("\n\n").find(|lines| lines.starts_with(table)).expect(printed);
    let figures = table.lines().find_map(|line| line.strip_prefix(&format!("{system}  "))).expect(table);
    figures.split_whitespace().map(|figure| figure.parse().unwrap()).collect()
}

/// The command's arguments, but for the run.
fn hay(folder: &Path) -> Vec<String> {
    let base = root().join("tests/fixtures/roberta");
    let recipe = format!(
        r#"
        data = {{ reference_authors = 12, held_out_share = 0.3 }}
        test = {{ words = 90, focus_texts = 2 }}
        dbert = {{ model = {base:?}, part_tokens = 60, steps = 80, parts = 12, learning_rate = 3e-3, embedding_learning_rate = 2e-2, head_learning_rate = 1e-2 }}
        sna = {{ words = 30, word_dimensions = 16, units = 16, dense_units = 32, texts = 16, learning_rate = 1e-2, steps = 200, set_steps = 20 }}
        baselines = {{ dimensions = 8, lda_rounds = 5, frozen = [{{ model = {base:?}, part_tokens = 60 }}] }}
        export = {{ ngram_steps = 8, bag_rows = 500, space_batches = 2, seam_batches = 1, trials = 600 }}
        "#
    );
    let recipe = write(folder, "tiny.toml", recipe);
    let [reference, first, second] = [("reference", 0..50), ("first", 100..106), ("second", 110..116)]
        .map(|(file, authors)| write(folder, &format!("{file}.jsonl"), corpus(authors, 5, tiny::text)));
    let files = ["--recipe", name(&recipe), "--reference", name(&reference), "--test", name(&first), name(&second)];
    ["reproduce", "hay", "--small"].iter().chain(&files).map(ToString::to_string).collect()
}

#[test]
fn hays_tables_are_made_kept_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let (arguments, run) = (hay(folder.path()), folder.path().join("run"));
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).chain(["--run", name(&run)]).collect();
    let (printed, remarks) = succeed(&arguments, "");
    assert!(remarks.contains("from the small recipe, changed by tiny.toml"), "{remarks}");
    for table in ["Table 1: SimRank", "Table 2"] {
        let mean = |system: &str| row(&printed, table, system)[0];
        for system in ["TF-IDF", "Stylo", "Doc2Vec", "SNA", "DBert-ft", "Inkprint"] {
            assert!(mean(system) > mean("Random") + 0.05, "{system}: {printed}");
        }
    }
    let [random, tf_idf] = ["Random", "TF-IDF"].map(|system| row(&printed, "Table 1: Davies", system));
    assert!(tf_idf.len() == 3 && tf_idf[0] < random[0]);
    assert_ne!(row(&printed, "Table 1: Davies", "DBert-ft"), row(&printed, "Table 1: Davies", "roberta"));
    assert_eq!(row(&printed, "Table 3", "Even attention"), [3.333; 3]);
    for system in ["SNA, trained on the test set", "SNA, on another small set", "SNA, on the reference set", "Inkprint"]
    {
        assert!((2.0..5.0).contains(&row(&printed, "Table 3", system)[0]), "{printed}");
    }
    assert!(std::fs::read_to_string(run.join("report.html")).unwrap().contains("<td>SNA + DBert-ft</td>"));

    let kept = || {
        let files = std::fs::read_dir(run.join("kept")).unwrap();
        files.map(|file| file.unwrap().metadata().unwrap().modified().unwrap()).max()
    };
    let before = kept();
    assert_eq!((succeed(&arguments, "").0, kept()), (printed.clone(), before));

    let plainer = succeed(&[&arguments[..], &["--no-attention", "--one-direction"]].concat(), "").0;
    assert_ne!(row(&plainer, "Table 1", "SNA, no attention, one direction"), row(&printed, "Table 1", "SNA"));
    assert!(!plainer.contains("Table 3"));

    let model = folder.path().join("model");
    succeed(&["export", name(&run.join("dbert-ft")), name(&model)], "");
    assert!(tiny::ratio(&model, 200) > tiny::ratio(&model, 201));
}

#[test]
fn mistakes_are_named_before_any_training() {
    let folder = tempfile::tempdir().unwrap();
    let (arguments, run) = (hay(folder.path()), folder.path().join("run"));
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).chain(["--run", name(&run)]).collect();
    let reference = folder.path().join("reference.jsonl");
    assert_fails(&[&arguments[..], &["--glove", name(&reference)]].concat(), b"", "where a number should be");
    for (recipe, cause) in [
        ("sna.units = 0", "sna.units"),
        ("sna.unit = 3", "unknown field `unit`"),
        ("dbert.dropout = 1.5", "less than 1"),
        ("export.trials = 1", "export.trials must be"),
    ] {
        write(folder.path(), "tiny.toml", recipe);
        assert_fails(&arguments, b"", cause);
    }
    let same = ["reproduce", "hay", "--reference", name(&reference), "--test", name(&reference), "--run", name(&run)];
    assert_fails(&same, b"", "in no test set");
    write(folder.path(), "report.html", "Mine");
    assert_fails(&[&same[..6], &["--run", name(folder.path())]].concat(), b"", "is there already");
}

/// Each of three authors mostly keeps to one verb.
fn tree(author: u64, random: &mut ChaCha8Rng) -> String {
    let mut pick = |words: &[&'static str]| *words.choose(random).unwrap();
    let verbs = ["mends", "paints", "sells"];
    let verb = pick(&[&verbs[..], &[verbs[author as usize]; 30]].concat());
    let [subject, object, place] = [(); 3].map(|()| {
        let adjective = pick(&["", "(JJ old)", "(JJ red)"]);
        format!("(NP (DT the) {adjective} (NN {}))", pick(&["miller", "wheel", "gate", "barn", "cart"]))
    });
    format!("(ROOT (S {} (VP (VBZ {verb}) {object} (PP (IN by) {place})) (. .)))\n", subject.replace("the", "The"))
}

fn trees(author: u64, number: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(100 * author + number);
    (0..8).map(|_| tree(author, &mut random)).collect()
}

fn macke_recipe(folder: &Path) -> PathBuf {
    let base = root().join("tests/fixtures/roberta");
    let parser = "{ word_dimensions = 16, units = 16, layers = 1, epochs = 30, sentences = 8, learning_rate = 1e-2 }";
    let networks = "{ units = 12, epochs = 16, sentences = 12, learning_rate = 1e-2, word_learning_rate = 5e-2 }";
    write(folder, "tiny.toml", format!("base = {base:?}\nparser = {parser}\nnetworks = {networks}"))
}

#[test]
fn mackes_systems_learn_from_plain_text_through_the_parser() {
    let folder = tempfile::tempdir().unwrap();
    let prose = |author, number| {
        let trees = trees(author, number);
        let words = trees.split_whitespace().filter(|piece| piece.ends_with(')'));
        words.map(|word| word.trim_end_matches(')')).collect::<Vec<_>>().join(" ").replace(" .", ".")
    };
    let corpus = write(folder.path(), "mill.jsonl", corpus(0..3, 4, prose));
    let treebank =
        write(folder.path(), "bank.mrg", (0..10).map(|number| trees(number % 3, 50 + number)).collect::<String>());
    let (recipe, run) = (macke_recipe(folder.path()), folder.path().join("run"));
    let options = ["--recipe", name(&recipe), "--run", name(&run), "--treebank", name(&treebank)];
    let printed = succeed(&[&["reproduce", "macke", name(&corpus)][..], &options].concat(), "").0;

    let [labelled, unlabelled, branching] = row(&printed, "Bracket F1", "bank, 8 trees")[..] else { panic!() };
    assert!(labelled > 0.9 && unlabelled > 0.9 && branching < 0.8, "{printed}");
    for system in [
        "Naive Bayes, add 1",
        "Recursive network",
        "Softmax at every node",
        "Tree LSTM",
        "Tensor network",
        "Weights by phrase type",
        "Recurrent LSTM",
        "Inkprint",
    ] {
        assert!(row(&printed, "mill: 3 authors, 96 sentences", system)[0] > 0.6, "{system}: {printed}");
    }
    let report = std::fs::read_to_string(run.join("report.html")).unwrap();
    let picture = std::fs::read_to_string(run.join("confusions-1.svg")).unwrap();
    assert!(picture.contains("Tree LSTM") && report.contains(&picture));
    assert!(report.contains("<td>1. &lt;b&gt;0</td><td>the by ") && !report.contains("<b>"));
}

#[test]
fn mackes_network_reads_bracketed_trees_and_glove() {
    let folder = tempfile::tempdir().unwrap();
    let corpus = write(folder.path(), "mill.jsonl", corpus(0..3, 4, trees));
    let glove = write(folder.path(), "glove.txt", "mends 1 0 0\npaints 0 1 0\nsells 0 0 1\nthe 0 0 0\n");
    let (recipe, run) = (macke_recipe(folder.path()), folder.path().join("run"));
    let options = [
        "--parsed",
        "--networks",
        "recursive",
        "--glove",
        name(&glove),
        "--recipe",
        name(&recipe),
        "--run",
        name(&run),
    ];
    let arguments = [&["reproduce", "macke", name(&corpus)][..], &options].concat();
    let printed = succeed(&arguments, "").0;
    assert!(row(&printed, "mill: 3 authors", "Recursive network")[0] > 0.8, "{printed}");
    assert!(!printed.contains("Tree LSTM") && !printed.contains("Bracket F1"));
    write(folder.path(), "mill.jsonl", self::corpus(0..3, 4, tiny::text));
    assert_fails(&arguments, b"", "is not bracketed trees");
}

#[test]
fn evaluate_scores_vectors_made_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let corpus = write(folder.path(), "mill.jsonl", corpus(0..3, 6, tiny::text));
    let lines: Vec<String> =
        (0..18).map(|text| json!([0, 1, 2].map(|author| u8::from(text / 6 == author))).to_string()).collect();
    let vectors = write(folder.path(), "perfect.jsonl", format!("\u{feff}{}", lines.join("\r\n")));
    let arguments = ["evaluate", name(&corpus), "--vectors", name(&vectors)];
    let printed = succeed(&arguments, "").0;
    assert_eq!(row(&printed, "vectors", "perfect on mill"), [1.0, 0.0, 1.0]);
    assert!(row(&printed, "vectors", "Inkprint on mill")[1] > 0.0);
    for (contents, cause) in [
        (lines[1..].join("\n"), "there are 17 vectors, and the corpus has 18 texts"),
        (lines[1..].join("\n") + "[1]", "vector 18 has 1 numbers"),
        ("0.5, 1.5".to_owned(), "a list of numbers"),
    ] {
        write(folder.path(), "perfect.jsonl", contents);
        assert_fails(&arguments, b"", cause);
    }
}
