//! The made-up examples, and real articles where `INKPRINT_DATA` names a folder of corpora.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::command::{json_lines, root};

pub fn example(name: &str) -> String {
    std::fs::read_to_string(root().join(format!("examples/{name}.txt"))).unwrap()
}

pub fn form(name: &str) -> PathBuf {
    root().join("tests/fixtures/forms").join(name)
}

pub fn candidates() -> Value {
    json!({
        "blogger": [example("blogger/bread"), example("blogger/moving")],
        "columnist": [example("columnist/allotments"), example("columnist/trains")],
        "inspector": [example("inspector/footbridge"), example("inspector/pool")],
    })
}

/// Each author's articles in one dev corpus.
pub fn real(corpus: &str) -> Option<Vec<Vec<String>>> {
    let path = Path::new(&std::env::var_os("INKPRINT_DATA")?).join(format!("dev/{corpus}.jsonl.zst"));
    let lines = String::from_utf8(zstd::decode_all(std::fs::File::open(path).unwrap()).unwrap()).unwrap();
    let mut authors: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for document in json_lines(&lines) {
        authors.entry(document["author"].to_string()).or_default().push(document["text"].as_str().unwrap().to_owned());
    }
    Some(authors.into_values().collect())
}
