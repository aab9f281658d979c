//! The trees that the parser learns from, and those that it is scored on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::brackets;
use super::tree::{MOST_WORDS, Tree};
use crate::corpus::title;
use crate::files::read_packed_text;

/// Every tenth run of trees is held out. A run keeps most of a document's sentences on one side.
const HELD_OUT_EVERY: usize = 10;
const LONGEST_RUN: usize = 50;

pub struct Treebank {
    pub name: String,
    pub training: Vec<Tree>,
    pub held_out: Vec<Tree>,
}

pub fn read(paths: &[PathBuf]) -> Result<Vec<Treebank>> {
    paths.iter().map(|path| one(path).with_context(|| format!("cannot read the treebank {}", path.display()))).collect()
}

fn one(path: &Path) -> Result<Treebank> {
    let mut trees = trees(&read_packed_text(path)?)?;
    trees.retain(|tree| tree.words.len() <= MOST_WORDS);
    ensure!(trees.len() >= HELD_OUT_EVERY, "it needs at least {HELD_OUT_EVERY} trees of up to {MOST_WORDS} words");
    let run = LONGEST_RUN.min(trees.len() / HELD_OUT_EVERY);
    let mut places = 0..;
    let (held_out, training) = trees
        .into_iter()
        .partition(|_| places.next().is_some_and(|place: usize| (place / run).is_multiple_of(HELD_OUT_EVERY)));
    Ok(Treebank { name: title(path), training, held_out })
}

fn trees(text: &str) -> Result<Vec<Tree>> {
    #[derive(Deserialize)]
    struct Record {
        tree: String,
    }
    if !text.trim_start().starts_with('{') {
        return brackets::read(text);
    }
    let mut trees = Vec::new();
    for (number, record) in (1..).zip(serde_json::Deserializer::from_str(text).into_iter::<Record>()) {
        trees.extend(brackets::read(&record?.tree).with_context(|| format!("record {number}"))?);
    }
    Ok(trees)
}
