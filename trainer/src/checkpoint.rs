//! The whole state of a run, in one file that is replaced atomically.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::model::{Stage, Weights};
use inkprint_engine::network::Shape;
use safetensors::SafeTensors;
use serde::{Deserialize, Serialize};

use crate::files::write_atomically;
use crate::recipe::Recipe;

const FILE: &str = "checkpoint.safetensors";
const STATE: &str = "state";
const MOMENT: &str = ".moment_";

pub struct Checkpoint {
    pub state: State,
    pub weights: Weights,
    /// The optimiser's running averages.
    pub moments: Weights,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub recipe: Recipe,
    /// The folder that the recipe's paths start from.
    pub data: PathBuf,
    pub shape: Shape,
    pub tokenizer: String,
    /// The training that the starting model had had.
    pub earlier: Vec<Stage>,
    pub steps: usize,
    pub tokens: u64,
}

impl Checkpoint {
    pub fn exists(run: &Path) -> bool {
        run.join(FILE).exists()
    }

    pub fn read(run: &Path) -> Result<Self> {
        let path = run.join(FILE);
        let read = || -> Result<Self> {
            let bytes = std::fs::read(&path)?;
            let (_, header) = SafeTensors::read_metadata(&bytes)?;
            let state = header
                .metadata()
                .as_ref()
                .and_then(|metadata| metadata.get(STATE))
                .context("it is not from Inkprint")?;
            let mut weights = Weights::default();
            weights.read(FILE, &bytes)?;
            let matrices = weights.matrices.extract_if(.., |name, _| name.contains(MOMENT)).collect();
            Ok(Self {
                state: serde_json::from_str(state)?,
                weights,
                moments: Weights { matrices, ..Weights::default() },
            })
        };
        read().with_context(|| format!("cannot read the checkpoint {}", path.display()))
    }

    pub fn write(&self, run: &Path) -> Result<()> {
        let mut all = self.weights.clone();
        all.matrices.extend(self.moments.matrices.clone());
        let metadata = HashMap::from([(STATE.to_owned(), serde_json::to_string(&self.state)?)]);
        write_atomically(&run.join(FILE), all.write(Some(metadata)).as_slice())
    }

    pub fn vocabulary(&self) -> Result<Vocabulary> {
        Ok(Vocabulary::new(self.state.tokenizer.as_bytes(), self.weights.token_rows.clone())?)
    }
}
