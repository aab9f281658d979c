//! Real text for the timings. No passage is given out twice, so no cache can flatter one.

use std::path::Path;

use inkprint_tests::command::json_lines;

pub struct Corpus {
    /// Each with its author.
    pub documents: Vec<(String, String)>,
    words: std::vec::IntoIter<String>,
}

impl Corpus {
    pub fn read(path: &Path) -> Self {
        let bytes = std::fs::File::open(path).and_then(zstd::decode_all);
        let bytes = bytes.unwrap_or_else(|cause| panic!("cannot read {}: {cause}", path.display()));
        let records = json_lines(&String::from_utf8_lossy(&bytes));
        let text = |record: &serde_json::Value| record["text"].as_str().expect("each record has a text").to_owned();
        let documents: Vec<(String, String)> =
            records.iter().map(|record| (record["author"].to_string(), text(record))).collect();
        let all: String = documents.iter().map(|(_, text)| format!("{text}\n\n ")).collect();
        Self { words: all.split_inclusive(' ').map(str::to_owned).collect::<Vec<_>>().into_iter(), documents }
    }

    pub fn take(&mut self, words: usize) -> String {
        assert!(self.words.len() >= words, "the corpus is too small");
        self.words.by_ref().take(words).collect()
    }
}
