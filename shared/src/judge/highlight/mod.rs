//! Who wrote each sentence: its own evidence, its passage's and its neighbours'.

mod chain;
pub mod clues;
mod document;
pub mod grouping;
pub mod sampled;

use serde::{Deserialize, Serialize};

pub use clues::{Belief, Clues};
pub use document::Document;
use grouping::Grouping;

/// The weights that highlighting adds to a calibration.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Highlighter {
    /// Of the terms of the candidates' habits, for one sentence.
    pub habits: Vec<f32>,
    /// Of the clues' terms, where the writers are candidates.
    pub sampled: Vec<f32>,
    /// The same, where they were found in the document.
    pub found: Vec<f32>,
    pub grouping: Grouping,
}
