use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Evidence, Extent, Highlighting, LineupRecord, Map, Record, Screening, SelfTest, Spread};

/// A probability for each name. What they lack of 1 belongs to someone else.
pub type Probabilities = IndexMap<String, f32>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Reply {
    Error {
        error: String,
    },
    Vectors {
        vectors: Vec<Vec<f32>>,
        /// Which texts are too slight to rely on.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        warnings: Vec<String>,
    },
    Scores {
        scores: Vec<Vec<f32>>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        warnings: Vec<String>,
    },
    Comparison(Comparison),
    Attributions {
        results: Vec<Attribution>,
        candidates: IndexMap<String, Candidate>,
    },
    Highlighting(Highlighting),
    Evidence(Evidence),
    Map(Map),
    Screening(Screening),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The same writer, against another writer of the same kind of text.
    pub log10_lr: f32,
    pub verdict: Verdict,
    /// Why the texts could not be judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The ratios at which the verdict becomes "different" and "same".
    pub thresholds: [f32; 2],
    pub known: Extent,
    pub questioned: Extent,
    /// The questioned text is mostly a copy of the known writing.
    pub copy: bool,
    pub kinds_differ: bool,
    /// The questioned text seems to have more than one.
    pub several_writers: bool,
    /// How many of the references were used.
    pub references: usize,
    pub self_test: Vec<SelfTest>,
    /// The known texts without any one of which the verdict would change.
    pub hangs_on: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
    /// How trials with this much text scored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spread: Option<Spread>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Same,
    Different,
    #[default]
    Undecided,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub extent: Extent,
    pub self_test: Vec<SelfTest>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attribution {
    /// The closest candidate, however far.
    pub best: String,
    /// The candidate, if the evidence is strong enough to name one.
    pub verdict: Option<String>,
    pub probabilities: Probabilities,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub questioned: Extent,
    pub copy: bool,
    /// The closest candidate, against another writer of the same kind of text.
    pub log10_lr: f32,
    /// The share of other writers who reached that ratio in trials.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chance_match: Option<f32>,
    /// The candidates whose samples are of another kind.
    pub other_kinds: Vec<String>,
    /// The questioned text seems to have more than one.
    pub several_writers: bool,
    /// The named candidate's samples without any one of which they would not be named.
    pub hangs_on: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<LineupRecord>,
    /// How trials with this much text scored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spread: Option<Spread>,
}

/// The probability that none of the named writers wrote it.
pub fn someone_else(probabilities: &Probabilities) -> f32 {
    (1.0 - probabilities.values().sum::<f32>()).max(0.0)
}
