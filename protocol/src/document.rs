//! A text with the file that it came from, and how many of them one job may have.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::Text;
use crate::wording::count;

pub const MOST_WORDS: usize = 6_000_000;
pub const MOST_DOCUMENTS: usize = 12_000;
/// Of one file, and of all that it unpacks to.
pub const MOST_FILE_BYTES: u64 = 300_000_000;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub text: Text,
    /// None if it was typed or pasted.
    pub source: Option<Source>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The file's path, with `/` between folders. Within a table or an archive, the record or the entry follows.
    pub name: String,
    /// Whom a table says it is by.
    pub author: Option<String>,
    /// Of the file's bytes.
    pub sha256: String,
    pub metadata: IndexMap<String, String>,
    /// What could not be read, or was read in a way that the user should know.
    pub notes: Vec<String>,
}

/// What came of reading some files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Haul {
    pub documents: Vec<Document>,
    /// One for each file that could not be read, with its name and the cause.
    pub problems: Vec<String>,
}

/// How much one job holds.
#[derive(Debug, Clone, Copy, Default)]
pub struct Load {
    documents: usize,
    words: usize,
}

impl Document {
    /// Its file's name, without control characters, which neither a terminal nor SVG may be given.
    pub fn title(&self) -> Option<String> {
        self.source.as_ref().map(|source| source.name.replace(char::is_control, "\u{fffd}"))
    }

    pub fn words(&self) -> usize {
        self.text.split_whitespace().count()
    }
}

impl From<String> for Document {
    fn from(text: String) -> Self {
        Self { text: text.into(), source: None }
    }
}

impl Load {
    pub fn add<'a>(&mut self, documents: impl IntoIterator<Item = &'a Document>) -> Result<(), String> {
        documents.into_iter().try_for_each(|document| {
            self.admits(1)?;
            (self.documents, self.words) = (self.documents + 1, self.words + document.words());
            within(self.words, MOST_WORDS, "words")
        })
    }

    /// Asked before any of the files is read.
    pub fn admits(&self, files: usize) -> Result<(), String> {
        within(self.documents + files, MOST_DOCUMENTS, "documents")
    }
}

fn within(amount: usize, most: usize, unit: &str) -> Result<(), String> {
    match amount <= most {
        true => Ok(()),
        false => Err(format!("that makes more than {} {unit}, the most for one job: choose fewer", count(most))),
    }
}

/// Of one part of a path: what a system or an editor leaves beside people's files.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}
