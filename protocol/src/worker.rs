//! The messages between the page and its worker.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{
    Attribution, Candidate, Comparison, Evidence, Highlighting, History, Map, Reply, Request, Screening, Text,
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setup {
    /// The whole address of the shipped model's folder.
    pub model: String,
    /// Unless the worker may choose.
    pub processor: Option<Processor>,
    /// How many share the work on the CPU, unless the worker may choose.
    pub workers: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Order {
    Answer {
        id: u32,
        request: Request,
    },
    /// Texts that will probably be asked about. There is no report on them.
    Expect(Vec<Text>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "reports are never stored")]
pub enum Report {
    /// The worker listens. The page answers with an array of a [`Setup`] and the files of the user's model, if any.
    Started,
    Status(Status),
    /// The share of a question's work that is done.
    Progress {
        id: u32,
        done: f32,
    },
    Answer(#[serde(with = "NamedReply")] Reply),
    /// Answers an array of an id and the file of a wiki export.
    Traced(Result<Box<History>, String>),
    /// The worker can do no more, and why.
    Crashed(String),
}

/// Without its name, the page would have to try a long reply as each kind in turn.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Reply")]
enum NamedReply {
    Error { error: String },
    Vectors { vectors: Vec<Vec<f32>>, warnings: Vec<String> },
    Scores { scores: Vec<Vec<f32>>, warnings: Vec<String> },
    Comparison(Comparison),
    Attributions { results: Vec<Attribution>, candidates: IndexMap<String, Candidate> },
    Highlighting(Highlighting),
    Evidence(Evidence),
    Map(Map),
    Screening(Screening),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Status {
    /// The share of the model that has arrived.
    Loading(f32),
    /// With the model's hash.
    Ready(Processor, String),
    Failed(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Processor {
    Gpu,
    Cpu,
}

impl Processor {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "gpu" => Some(Self::Gpu),
            "cpu" => Some(Self::Cpu),
            _ => None,
        }
    }
}
