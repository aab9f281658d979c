//! The sizes of Macke and Hirshman's systems. `models/recipes/papers/macke.toml` explains them.

use serde::Deserialize;

use crate::reproduce::{Count, Fraction};

pub const FULL: &str = include_str!("../../../../models/recipes/papers/macke.toml");
pub const SMALL: &str = include_str!("../../../../models/recipes/papers/macke-small.toml");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub seed: u64,
    pub texts: Count,
    pub base: String,
    pub parser: Parser,
    pub networks: Networks,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parser {
    pub word_dimensions: Count,
    pub units: Count,
    pub layers: Count,
    pub dropout: Fraction,
    pub epochs: Count,
    pub sentences: Count,
    pub learning_rate: Fraction,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Networks {
    pub units: Count,
    pub dropout: Fraction,
    pub epochs: Count,
    pub sentences: Count,
    pub learning_rate: Fraction,
    pub word_learning_rate: Fraction,
}
