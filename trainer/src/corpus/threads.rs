//! Discussions in which each change of writer is marked, in the form of PAN's style change task.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::files::read_packed_text;

#[derive(Deserialize)]
pub struct Thread {
    pub sentences: Vec<String>,
    /// Between each sentence and the next: 1 where the writer changes.
    changes: Vec<u8>,
}

impl Thread {
    /// Whether the writer changes before each sentence.
    pub fn seams(&self) -> Vec<bool> {
        [false].into_iter().chain(self.changes.iter().map(|&change| change != 0)).collect()
    }
}

pub fn read_threads(path: &Path) -> Result<Vec<Thread>> {
    let read = || {
        let text = read_packed_text(path)?;
        let records = serde_json::Deserializer::from_str(&text);
        let threads: Vec<Thread> = records.into_iter().collect::<Result<_, _>>()?;
        for (number, thread) in (1..).zip(&threads) {
            ensure!(
                thread.changes.len() + 1 == thread.sentences.len(),
                "record {number} needs one change fewer than it has sentences"
            );
        }
        Ok(threads)
    };
    read().with_context(|| format!("cannot read the threads {}", path.display()))
}
