//! How the documents of a pile relate to each other.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// Those that could be judged. Everything else names them by their place here.
    pub documents: Vec<Mapped>,
    /// In the order of joining. Join `i` makes the branch `documents.len() + i`.
    pub tree: Vec<Join>,
    /// The documents that seem to share a writer, the largest group first.
    pub groups: Vec<Vec<usize>>,
    /// Those that resemble no other.
    pub outliers: Vec<usize>,
    /// The place among the request's texts of each that could not be judged, and why.
    pub left_out: Vec<(usize, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mapped {
    /// Its place among the request's texts.
    pub text: usize,
    pub words: usize,
    /// Each from 0 to 1. Only closeness means anything.
    pub position: [f32; 2],
    pub vector: Vec<f32>,
    /// The most alike, with their scores.
    pub nearest: Vec<(usize, f32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub branches: [usize; 2],
    /// The mean score between their documents.
    pub score: f32,
}

impl Map {
    /// The place of each document's group.
    pub fn membership(&self) -> Vec<Option<usize>> {
        let mut membership = vec![None; self.documents.len()];
        for (group, members) in self.groups.iter().enumerate() {
            members.iter().for_each(|&member| membership[member] = Some(group));
        }
        membership
    }

    /// The documents in an order in which no branches cross.
    pub fn leaves(&self) -> Vec<usize> {
        let count = self.documents.len();
        let (mut leaves, mut pending) = (Vec::new(), Vec::from_iter((count + self.tree.len()).checked_sub(1)));
        while let Some(branch) = pending.pop() {
            match branch.checked_sub(count) {
                Some(join) => pending.extend(self.tree[join].branches),
                None => leaves.push(branch),
            }
        }
        leaves
    }
}
