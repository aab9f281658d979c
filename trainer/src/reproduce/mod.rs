//! `inkprint reproduce`: the systems and tables of the two papers that Inkprint grew from, with the model beside them.

mod hay;
mod kept;
mod layers;
mod lstm;
mod macke;
mod principal;
mod words;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

use crate::files::read_text;

#[derive(clap::Subcommand)]
pub enum Paper {
    /// Hay, Doan, Popineau and Ait Elhara (2020), "Representation learning of writing style"
    Hay(hay::Options),
    /// Macke and Hirshman, "Deep Sentence-Level Authorship Attribution"
    Macke(macke::Options),
}

#[derive(clap::Args)]
struct Common {
    /// Use the small recipe, which two cores finish within an hour, and not the paper's sizes
    #[arg(long)]
    small: bool,
    /// Change that recipe by the keys in this TOML file
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// Where the report and the finished work go. A run that is there goes on [default: runs/<paper>]
    #[arg(long, value_name = "FOLDER")]
    run: Option<PathBuf>,
    /// Word vectors in GloVe's text form [default: the base model's embeddings]
    #[arg(long, value_name = "FILE")]
    glove: Option<PathBuf>,
    #[command(flatten)]
    model: crate::ask::Model,
}

/// A size in a recipe.
#[derive(Debug, Clone, Copy, serde::Deserialize)]
struct Count(NonZeroUsize);

/// A learning rate or a share in a recipe.
#[derive(Debug, Clone, Copy, serde::Deserialize)]
#[serde(try_from = "f64")]
struct Fraction(f64);

pub fn run(paper: Paper) -> Result<()> {
    crate::allocator::keep_freed_memory();
    match paper {
        Paper::Hay(options) => hay::run(options),
        Paper::Macke(options) => macke::run(options),
    }
}

impl Common {
    /// The full recipe, changed by the small one and by the user's, and what to call the result.
    fn recipe<R: DeserializeOwned>(&self, full: &str, small: &str) -> Result<(R, String)> {
        let (mut keys, mut name) = (full.parse::<toml::Table>()?, "the full recipe".to_owned());
        if self.small {
            change(&mut keys, small.parse()?);
            name = "the small recipe".to_owned();
        }
        let Some(path) = &self.recipe else { return Ok((keys.try_into()?, name)) };
        let (text, invalid) = (read_text(path)?, || format!("the recipe {} is not valid", path.display()));
        change(&mut keys, text.parse().with_context(invalid)?);
        let file = path.file_name().unwrap_or_default().display();
        Ok((keys.try_into().with_context(invalid)?, format!("{name}, changed by {file}")))
    }

    fn folder(&self, paper: &str) -> PathBuf {
        self.run.clone().unwrap_or_else(|| Path::new("runs").join(paper))
    }

    /// The folder that a base model's path starts from.
    fn models(&self) -> PathBuf {
        self.recipe.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).to_owned()
    }
}

fn change(keys: &mut toml::Table, changes: toml::Table) {
    for (key, value) in changes {
        match (keys.get_mut(&key), value) {
            (Some(toml::Value::Table(keys)), toml::Value::Table(changes)) => change(keys, changes),
            (_, value) => drop(keys.insert(key, value)),
        }
    }
}

impl Count {
    fn get(self) -> usize {
        self.0.get()
    }
}

impl TryFrom<f64> for Fraction {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        (0.0..1.0).contains(&value).then_some(Self(value)).ok_or("it must be at least 0 and less than 1")
    }
}
