//! The sizes of Hay and others' systems. `models/recipes/papers/hay.toml` explains them.

use serde::Deserialize;

use crate::recipe::Export;
use crate::reproduce::{Count, Fraction};

pub const FULL: &str = include_str!("../../../../models/recipes/papers/hay.toml");
pub const SMALL: &str = include_str!("../../../../models/recipes/papers/hay-small.toml");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub seed: u64,
    pub data: Data,
    pub test: Test,
    pub dbert: Dbert,
    pub sna: Sna,
    pub baselines: Baselines,
    pub export: Export,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Data {
    pub reference_authors: Count,
    pub held_out_share: Fraction,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    pub authors: Count,
    pub texts: Count,
    pub words: Count,
    pub focus_texts: Count,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dbert {
    pub model: String,
    pub part_tokens: Count,
    pub dropout: Fraction,
    pub steps: Count,
    pub parts: Count,
    pub learning_rate: Fraction,
    pub embedding_learning_rate: Fraction,
    pub head_learning_rate: Fraction,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sna {
    pub words: Count,
    pub word_dimensions: Count,
    pub units: Count,
    pub dense_units: Count,
    pub dropout: Fraction,
    pub texts: Count,
    pub learning_rate: Fraction,
    pub steps: Count,
    pub set_steps: Count,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baselines {
    pub dimensions: Count,
    pub lda_rounds: Count,
    pub doc2vec_epochs: Count,
    pub frozen: Vec<Frozen>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frozen {
    pub model: String,
    pub part_tokens: Count,
}
