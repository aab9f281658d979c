//! A model as it is stored: a manifest, and the files that it vouches for.

pub mod upgrade;
mod weights;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;

use flate2::bufread::ZlibDecoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use weights::{Matrix, SIX_BITS, Weights};

use crate::network::Shape;
use crate::{Error, Result};

pub const FORMAT: u32 = 3;
pub const MANIFEST: &str = "manifest.json";
pub const TOKENIZER: &str = "tokenizer.json";
pub const CALIBRATION: &str = "calibration.json";
/// What the name of a compressed file ends in. Hosts would unpack a `.gz` on its way.
pub const PACKED: &str = ".zlib";
/// No file of a model unpacks to more.
const MOST_UNPACKED: u64 = 256 << 20;
/// A browser optimises a function only between its calls, so long work is done this many bytes at a time.
const STRIDE: usize = 1 << 16;

/// A model's files by name.
pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub shape: Shape,
    pub files: BTreeMap<String, Fingerprint>,
    /// The runs of training that made the weights, oldest first.
    pub training: Vec<Stage>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub bytes: usize,
    pub sha256: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// The recipe, with its seed.
    pub recipe: serde_json::Value,
    pub steps: usize,
    pub tokens: u64,
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let digest = bytes.chunks(STRIDE).fold(Sha256::new(), Digest::chain_update);
        Self { bytes: bytes.len(), sha256: hex::encode(digest.finalize()) }
    }
}

impl Manifest {
    pub fn of(files: &Files) -> Result<Self> {
        Self::parse(files.get(MANIFEST).ok_or_else(|| Error::damaged(MANIFEST, "the file is missing"))?)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let Versioned { format } = parse(MANIFEST, bytes)?;
        if format > FORMAT {
            return Err(Error::NewerModel { found: format, supported: FORMAT });
        }
        let manifest: Self = parse(MANIFEST, bytes)?;
        let Shape { width, heads, layers, dimensions, .. } = manifest.shape;
        if [width, heads, layers, dimensions].contains(&0) || !width.is_multiple_of(heads) {
            return Err(Error::damaged(MANIFEST, "no network has this shape"));
        }
        // Names become paths and addresses, which must stay inside the model's folder.
        let is_plain =
            |name: &str| !name.starts_with('.') && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        match manifest.files.keys().find(|name| !is_plain(name)) {
            Some(name) => Err(Error::damaged(MANIFEST, format!("{name:?} is not a plain file name"))),
            None => Ok(manifest),
        }
    }

    /// One of `files`, unpacked, if it is what was exported.
    pub fn checked<'a>(&self, files: &'a Files, name: &str) -> Result<Cow<'a, [u8]>> {
        let packed = format!("{name}{PACKED}");
        if self.files.contains_key(&packed) {
            let (source, mut bytes) = (self.checked(files, &packed)?, Vec::new());
            bytes.reserve(source.len() * 5 / 4);
            let mut unpacked = ZlibDecoder::new(&*source).take(MOST_UNPACKED);
            while unpacked
                .by_ref()
                .take(STRIDE as u64)
                .read_to_end(&mut bytes)
                .map_err(|cause| Error::damaged(&packed, cause))?
                > 0
            {}
            return Ok(Cow::Owned(bytes));
        }
        let (expected, bytes) =
            self.files.get(name).zip(files.get(name)).ok_or_else(|| Error::damaged(name, "the file is missing"))?;
        if bytes.len() != expected.bytes {
            return Err(Error::damaged(
                name,
                format!("it has {} bytes and should have {}", bytes.len(), expected.bytes),
            ));
        }
        if Fingerprint::of(bytes) != *expected {
            return Err(Error::damaged(name, "its contents do not match the manifest's hash"));
        }
        Ok(Cow::Borrowed(bytes))
    }

    pub fn weights(&self, files: &Files) -> Result<Weights> {
        let mut weights = Weights::default();
        for name in
            self.files.keys().map(|name| name.trim_end_matches(PACKED)).filter(|name| name.ends_with(".safetensors"))
        {
            weights.read(name, &self.checked(files, name)?)?;
        }
        upgrade::head(&mut weights, &self.shape);
        if self.format < 2 {
            upgrade::profile(&mut weights);
        }
        if self.format < 3 {
            upgrade::seams(&mut weights, &self.shape);
        }
        Ok(weights)
    }
}

pub(crate) fn parse<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes).map_err(|cause| Error::damaged(name, cause))
}
