//! Finished work, under names that depend on all that went into it, so that a run can go on and is never stale.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use inkprint_engine::model::Fingerprint;

use crate::evaluate::sets::Vectors;
use crate::files::write_atomically;

pub struct Kept(PathBuf);

impl Kept {
    pub fn new(run: &Path) -> Result<Self> {
        let folder = run.join("kept");
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(Self(folder))
    }

    pub fn weights(&self, inputs: impl Debug) -> PathBuf {
        self.0.join(digest(inputs)).with_extension("safetensors")
    }

    pub fn vectors(&self, inputs: impl Debug, make: impl FnOnce() -> Result<Vectors>) -> Result<Vectors> {
        let file = self.0.join(digest(inputs)).with_extension("json");
        if file.exists() {
            let read = || anyhow::Ok(serde_json::from_slice(&std::fs::read(&file)?)?);
            return read().with_context(|| format!("cannot go on from {}", file.display()));
        }
        let vectors = make()?;
        write_atomically(&file, serde_json::to_vec(&vectors)?.as_slice())?;
        Ok(vectors)
    }
}

pub fn digest(inputs: impl Debug) -> String {
    Fingerprint::of(format!("{} {inputs:?}", env!("CARGO_PKG_VERSION")).as_bytes()).sha256[..24].to_owned()
}
