//! The whole state of a run, in one file that is replaced atomically.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::judge::Calibration;
use inkprint_engine::model::{Stage, Weights, upgrade};
use inkprint_engine::network::Shape;
use safetensors::SafeTensors;
use serde::{Deserialize, Serialize};

use crate::files::write_atomically;
use crate::recipe::Recipe;
use crate::train::split_moments;

const FILE: &str = "checkpoint.safetensors";
const STATE: &str = "state";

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
    /// That model's, if its tables are among the weights.
    pub calibration: Option<Calibration>,
    pub steps: usize,
    pub tokens: u64,
}

impl Checkpoint {
    pub fn exists(run: &Path) -> bool {
        run.join(FILE).exists()
    }

    pub fn read(run: &Path) -> Result<Self> {
        let path = run.join(FILE);
        let read = || Self::from_bytes(&std::fs::read(&path)?);
        read().with_context(|| format!("cannot read the checkpoint {}", path.display()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (_, header) = SafeTensors::read_metadata(bytes)?;
        let state =
            header.metadata().as_ref().and_then(|metadata| metadata.get(STATE)).context("it is not from Inkprint")?;
        let mut weights = Weights::default();
        weights.read(FILE, bytes)?;
        let mut state: serde_json::Value = serde_json::from_str(state)?;
        state.get_mut("calibration").into_iter().for_each(upgrade::calibration);
        let state: State = serde_json::from_value(state)?;
        if state.calibration.is_some() {
            upgrade::seams(&mut weights, &state.shape);
        }
        upgrade::head(&mut weights, &state.shape);
        Ok(Self { state, moments: split_moments(&mut weights), weights })
    }

    pub fn write(&self, run: &Path) -> Result<()> {
        write_atomically(&run.join(FILE), self.to_bytes()?.as_slice())
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut all = self.weights.clone();
        all.matrices.extend(self.moments.matrices.clone());
        Ok(all.write(Some(HashMap::from([(STATE.to_owned(), serde_json::to_string(&self.state)?)]))))
    }

    pub fn vocabulary(&self) -> Result<Vocabulary> {
        Ok(Vocabulary::new(self.state.tokenizer.as_bytes(), self.weights.token_rows.clone())?)
    }
}
