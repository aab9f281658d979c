use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::Text;

/// Each candidate's name and texts.
pub type Samples = IndexMap<String, Vec<Text>>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub enum Request {
    /// A style vector for each text.
    Embed { texts: Vec<Text> },
    /// How alike each pair of texts is, relative to the set.
    Similarity { texts: Vec<Text> },
    /// Did the writer of `known` write `questioned`?
    Compare {
        known: Vec<Text>,
        questioned: Text,
        /// Texts of the same kind by other writers.
        #[serde(default)]
        references: Vec<Text>,
    },
    /// Which candidate, if any, wrote each questioned text?
    Attribute { authors: Samples, questioned: Vec<Text> },
    /// Who wrote each sentence of `text`, or each of `sentences`?
    Highlight {
        #[serde(default)]
        text: Option<Text>,
        #[serde(default)]
        sentences: Option<Vec<String>>,
        #[serde(default)]
        authors: Option<Samples>,
        #[serde(default)]
        kind: Kind,
        #[serde(default)]
        pins: Vec<Pin>,
    },
    /// Which habits lie behind that comparison, and what do classical methods make of it?
    Explain {
        known: Vec<Text>,
        questioned: Text,
        #[serde(default)]
        references: Vec<Text>,
        /// Other candidates, for Cosine Delta to rank beside the known writer.
        #[serde(default)]
        rivals: Samples,
    },
    /// Which of these seem to share a writer?
    Map { texts: Vec<Text> },
    /// Which passages would be judged, and are there hidden characters?
    Screen { text: Text },
}

/// Every sentence that this touches is known to be by `name`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pin {
    /// UTF-8 byte offsets, like those of the reply.
    pub start: usize,
    pub end: usize,
    pub name: String,
}

/// How often the writer of a document is expected to change.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Article,
    Thread,
}
