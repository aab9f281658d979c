//! The messages between the page and its worker.

use serde::{Deserialize, Serialize};

use crate::{History, Reply, Request};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Question {
    pub id: u32,
    pub request: Request,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Report {
    /// The worker listens. The page answers with an array of the files of the user's model, or an empty one.
    Started,
    Status(Status),
    /// The share of a question's work that is done.
    Progress {
        id: u32,
        done: f32,
    },
    Answer {
        id: u32,
        reply: Box<Reply>,
    },
    /// Answers an array of an id and the file of a wiki export.
    Traced {
        id: u32,
        history: Result<Box<History>, String>,
    },
    /// The worker can do no more, and why.
    Crashed(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Status {
    /// The share of the model that has arrived.
    Loading(f32),
    Ready(Processor),
    Failed(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Processor {
    Gpu,
    Cpu,
}

impl Processor {
    /// The query of an address that asks for this processor.
    pub fn query(self) -> &'static str {
        match self {
            Self::Gpu => "?processor=gpu",
            Self::Cpu => "?processor=cpu",
        }
    }

    pub fn asked_in(query: &str) -> Option<Self> {
        [Self::Gpu, Self::Cpu].into_iter().find(|processor| processor.query() == query)
    }
}
