//! A tiny corpus and a recipe that trains on it in seconds.

use std::path::{Path, PathBuf};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::command::{json_lines, name, number, root, succeed};

const WORDS: &str = "the and of to a in that it is was but so very quite rather just really however thus indeed we you I they not never always \
    often upon while which because though perhaps maybe also still even only again";

/// Each author has favourite words of their own.
pub fn text(author: u64, number: u64) -> String {
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    let favourites: Vec<&str> = words.sample(&mut ChaCha8Rng::seed_from_u64(author), 5).copied().collect();
    let mut random = ChaCha8Rng::seed_from_u64(1000 * (author + 1) + number);
    let mut word = |_| *if random.random_bool(0.4) { &favourites } else { &words }.choose(&mut random).unwrap();
    (0..12).map(|_| (0..10).map(&mut word).collect::<Vec<_>>().join(" ") + " now. ").collect()
}

/// Writes the corpora and a recipe into `folder`, and returns the recipe's path.
pub fn recipe(folder: &Path, steps: usize) -> PathBuf {
    for (file, authors) in [("train.jsonl", 0..60), ("dev.jsonl", 100..120)] {
        let lines = authors.flat_map(|author| {
            (0..5).map(move |number| format!("{}\n", json!({"author": author, "text": text(author, number)})))
        });
        std::fs::write(folder.join(file), lines.collect::<String>()).unwrap();
    }
    let base = root().join("tests/fixtures/roberta");
    let recipe = format!(
        r#"
        seed = 5
        data = {{ train = [{{ path = "train.jsonl" }}], dev = ["dev.jsonl"], held_out_share = 0.25 }}
        base = {{ model = {base:?}, layers = 2, embedding_rows = 300 }}
        head = {{ dimensions = 16, batches = 4, steps = 5 }}
        training = {{ steps = {steps}, authors = 8, excerpts = 3, excerpt_words = 30, learning_rate = 3e-3, head_learning_rate = 1e-3, checkpoint_every = 20 }}
        export = {{ ngram_steps = 8, bag_rows = 500, space_batches = 3, trials = 600 }}
        "#
    );
    let path = folder.join("tiny.toml");
    std::fs::write(&path, recipe).unwrap();
    path
}

/// Trains a little and exports.
pub fn model(folder: &Path) -> PathBuf {
    let (run, model) = (folder.join("run"), folder.join("model"));
    succeed(&["train", name(&recipe(folder, 2)), "--run", name(&run)], "");
    succeed(&["export", name(&run), name(&model)], "");
    model
}

/// The `log10_lr` of a text by author 200 against one by `other`.
pub fn ratio(model: &Path, other: u64) -> f64 {
    let request = json!({"op": "compare", "known": [text(200, 0)], "questioned": text(other, 1)});
    number(&json_lines(&succeed(&["batch", "--model", name(model)], request.to_string()).0)[0]["log10_lr"])
}
