//! What a reader found, paragraph by paragraph.

use indexmap::IndexMap;
use inkprint_protocol::{Document, Mark, Source, Text, Why};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Block {
    pub text: String,
    /// Why it is not the writer's own prose.
    pub why: Option<Why>,
}

#[derive(Default)]
pub struct Content {
    pub blocks: Vec<Block>,
    pub metadata: IndexMap<String, String>,
    pub notes: Vec<String>,
}

impl Block {
    /// With single spaces and no blank line, unless nothing is left. Unusual spaces stay: they may be a watermark.
    pub fn tidy(text: &str, why: Option<Why>) -> Option<Self> {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let lines: Vec<String> =
            lines.map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ")).collect();
        (!lines.is_empty()).then(|| Self { text: lines.join("\n"), why })
    }
}

impl Content {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn describe(&mut self, name: &str, value: &str) {
        self.metadata.extend((!value.trim().is_empty()).then(|| (name.to_owned(), value.trim().to_owned())));
    }

    pub fn into_document(self, source: Source) -> Document {
        let mut text = Text::default();
        for run in self.blocks.chunk_by(|a, b| a.why == b.why) {
            text.text.push_str(if text.is_empty() { "" } else { "\n\n" });
            let start = text.len();
            text.text.push_str(&run.iter().map(|block| block.text.as_str()).collect::<Vec<_>>().join("\n\n"));
            text.marks.extend(run[0].why.map(|why| Mark { start, end: text.len(), why: Some(why) }));
        }
        Document { text, source: Some(Source { metadata: self.metadata, notes: self.notes, ..source }) }
    }
}
