//! A recipe: everything that decides what a run of training produces.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::files::read_text;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub seed: u64,
    pub data: Data,
    #[serde(default)]
    pub base: Base,
    #[serde(default)]
    pub head: Head,
    #[serde(default)]
    pub training: Training,
    #[serde(default)]
    pub export: Export,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Data {
    pub train: Vec<Source>,
    #[serde(default)]
    pub dev: Vec<PathBuf>,
    #[serde(default = "Data::usual_share")]
    pub held_out_share: f64,
    #[serde(default)]
    pub held_out_outlets: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub path: PathBuf,
    #[serde(default = "Source::usual_weight")]
    pub weight: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Base {
    /// A name on the Hugging Face Hub, or a folder.
    pub model: String,
    pub layers: usize,
    pub embedding_rows: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Head {
    pub dimensions: usize,
    /// How many batches the head is fitted to before training starts.
    pub batches: usize,
    pub shrinkage: f32,
    /// How many steps the head then takes by itself, on those batches.
    pub steps: usize,
    pub learning_rate: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Training {
    pub steps: usize,
    pub authors: usize,
    pub excerpts: usize,
    pub excerpt_words: usize,
    pub learning_rate: f64,
    pub head_learning_rate: f64,
    /// At 0 the embeddings stay as they are: in a short run, most rows would learn only noise.
    pub embedding_learning_rate: f64,
    pub temperature: f32,
    /// How much of what the network is asked to do comes from a teacher, and not from the labels.
    pub teacher_share: f32,
    pub checkpoint_every: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Export {
    /// How many batches the n-grams' weights are trained on.
    pub ngram_steps: usize,
    /// How many of the commonest n-grams get a vector.
    pub bag_rows: usize,
    /// How many batches the profiles' space is fitted to.
    pub space_batches: usize,
    /// How many batches the seams are learned from.
    seam_batches: Option<usize>,
    /// Discussions with their changes of writer marked, which they are learned from too.
    pub threads: Vec<PathBuf>,
    /// The most held-out authors of one outlet that calibration uses.
    pub authors: usize,
    /// How many comparisons and line-up cases calibration simulates.
    pub trials: usize,
    /// How much of the calibration is that of the model that the run started from.
    pub inherited_share: f32,
}

impl Data {
    fn usual_share() -> f64 {
        0.1
    }
}

impl Source {
    fn usual_weight() -> f64 {
        1.0
    }
}

impl Training {
    /// The peak learning rate of the weights of this name.
    pub fn rate(&self, name: &str) -> f64 {
        match name.split('.').next() {
            Some("layer") => self.learning_rate,
            Some("head") => self.head_learning_rate,
            Some("embedding") => self.embedding_learning_rate,
            _ => 0.0,
        }
    }
}

impl Export {
    pub fn seam_batches(&self) -> usize {
        self.seam_batches.unwrap_or(2 * self.space_batches)
    }
}

impl Default for Base {
    fn default() -> Self {
        Self { model: "distilbert/distilroberta-base".to_owned(), layers: 2, embedding_rows: 7680 }
    }
}

impl Default for Head {
    fn default() -> Self {
        Self { dimensions: 192, batches: 160, shrinkage: 2.0, steps: 1000, learning_rate: 1.5e-5 }
    }
}

impl Default for Training {
    fn default() -> Self {
        Self {
            steps: 1000,
            authors: 24,
            excerpts: 4,
            excerpt_words: 64,
            learning_rate: 7e-5,
            head_learning_rate: 4e-6,
            embedding_learning_rate: 0.0,
            temperature: 0.1,
            teacher_share: 0.0,
            checkpoint_every: 50,
        }
    }
}

impl Default for Export {
    fn default() -> Self {
        Self {
            ngram_steps: 1000,
            bag_rows: 16_000,
            space_batches: 50,
            seam_batches: None,
            threads: Vec::new(),
            authors: 56,
            trials: 24_000,
            inherited_share: 0.0,
        }
    }
}

impl Recipe {
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path)?;
        let parse = || toml::from_str::<Self>(&text)?.checked();
        parse().with_context(|| format!("the recipe {} is not valid", path.display()))
    }

    pub fn checked(self) -> Result<Self> {
        let Self { data, base, head, training, export, .. } = &self;
        let counts = [
            ("the number of data.train corpora", data.train.len(), 1),
            ("base.layers", base.layers, 1),
            ("base.embedding_rows", base.embedding_rows, 16),
            ("head.dimensions", head.dimensions, 2),
            ("head.batches", head.batches, 1),
            ("training.authors", training.authors, 2),
            ("training.excerpts", training.excerpts, 2),
            ("training.excerpt_words", training.excerpt_words, 1),
            ("training.checkpoint_every", training.checkpoint_every, 1),
            ("export.bag_rows", export.bag_rows, 1),
            ("export.space_batches", export.space_batches, 1),
            ("export.seam_batches", export.seam_batches(), 1),
            ("export.authors", export.authors, 2),
            ("export.trials", export.trials, 100),
        ];
        for (name, count, least) in counts {
            ensure!(count >= least, "{name} must be at least {least}");
        }
        let amounts = [
            ("head.shrinkage", head.shrinkage.into()),
            ("head.learning_rate", head.learning_rate),
            ("training.learning_rate", training.learning_rate),
            ("training.head_learning_rate", training.head_learning_rate),
            ("training.temperature", training.temperature.into()),
        ];
        for (name, amount) in
            amounts.into_iter().chain(data.train.iter().map(|source| ("a corpus's weight", source.weight)))
        {
            ensure!(amount.is_finite() && amount > 0.0, "{name} must be more than 0");
        }
        ensure!((0.0..1.0).contains(&data.held_out_share), "data.held_out_share must be at least 0 and less than 1");
        for (name, share) in
            [("training.teacher_share", training.teacher_share), ("export.inherited_share", export.inherited_share)]
        {
            ensure!((0.0..=1.0).contains(&share), "{name} must be from 0 to 1");
        }
        ensure!(training.embedding_learning_rate >= 0.0, "training.embedding_learning_rate must be at least 0");
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_recipes_are_valid_and_hold_the_same_authors_out() {
        let read = |name: &str| Recipe::read(Path::new(&format!("../models/recipes/{name}.toml"))).unwrap();
        for name in ["gpu-short", "gpu-teacher", "gpu-full"] {
            assert_eq!(read(name).data, read("cpu").data);
        }
        assert!(read("adapt").export.inherited_share > 0.0);
    }
}
