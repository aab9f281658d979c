//! The messages between the page and its worker.

use serde::{Deserialize, Serialize};

use crate::{History, Reply, Request, Text};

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
pub enum Report {
    /// The worker listens. The page answers with an array of a [`Setup`] and the files of the user's model, if any.
    Started,
    Status(Status),
    /// The share of a question's work that is done.
    Progress {
        id: u32,
        done: f32,
    },
    Answer(Box<Reply>),
    /// Answers an array of an id and the file of a wiki export.
    Traced(Result<Box<History>, String>),
    /// The worker can do no more, and why.
    Crashed(String),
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
