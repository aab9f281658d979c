//! The reference authors that the networks learn from, and the sets of other authors that they are tested on.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::recipe::Recipe;
use crate::corpus::{Author, Outlet, Split};
use crate::evaluate::sets::Set;
use crate::recipe::{self, Source};

pub struct Data {
    /// The reference corpora, as a training recipe would name them.
    pub corpora: recipe::Data,
    pub split: Split,
    pub reference: Set,
    pub sets: Vec<Set>,
}

impl Data {
    pub fn read(
        reference: &[PathBuf],
        test: &[PathBuf],
        Recipe { seed, data, test: sizes, .. }: &Recipe,
    ) -> Result<Self> {
        let size = [sizes.authors.get(), sizes.texts.get()];
        ensure!(size.iter().all(|&count| count >= 2), "test.authors and test.texts must be at least 2");
        let mut sets = Vec::new();
        for path in test {
            sets.extend(Set::read(path, size, *seed)?);
        }
        for text in sets.iter_mut().flat_map(|set| &mut set.texts) {
            let last = text.split_whitespace().nth(sizes.words.get() - 1);
            text.truncate(last.and_then(|word| text.substr_range(word)).map_or(text.len(), |word| word.end));
        }
        let corpora = recipe::Data {
            train: reference.iter().map(|path| Source { path: path.clone(), weight: 1.0 }).collect(),
            dev: Vec::new(),
            held_out_share: data.held_out_share.0,
            held_out_outlets: Vec::new(),
        };
        let split = Split::read(&corpora, Path::new(""))?;
        let tested: HashSet<&String> = sets.iter().flat_map(|set| &set.authors).collect();
        let mut authors = most_prolific(&split.training, &tested);
        authors.truncate(data.reference_authors.get());
        ensure!(authors.len() >= 2, "the networks need two reference authors whose names are in no test set");
        let reference = Set::of("the reference set".to_owned(), authors.into_iter().cloned().collect());
        Ok(Self { corpora, split, reference, sets })
    }
}

/// From each corpus in turn.
fn most_prolific<'a>(corpora: &'a [Vec<Outlet>], left_out: &HashSet<&String>) -> Vec<&'a Author> {
    let mut ranked = Vec::new();
    for outlets in corpora {
        let mut authors: Vec<&Author> = outlets.iter().flat_map(|outlet| &outlet.authors).collect();
        authors.retain(|author| !left_out.contains(&author.name));
        authors.sort_by_cached_key(|author| Reverse(author.texts.iter().map(String::len).sum::<usize>()));
        ranked.extend(authors.into_iter().enumerate());
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, author)| author).collect()
}

/// The places of `count` texts. Each author is as likely as any other.
pub fn draw(set: &Set, count: usize, random: &mut ChaCha8Rng) -> Vec<usize> {
    let first_of = |author: usize| set.labels.partition_point(|&label| label < author);
    let text = |_| {
        let author = random.random_range(0..set.authors.len());
        random.random_range(first_of(author)..first_of(author + 1))
    };
    (0..count).map(text).collect()
}
