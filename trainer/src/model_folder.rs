//! A model's files on disk, and the shipped model's inside the binary.

use std::path::Path;

use anyhow::{Context, Result};
use inkprint_engine::model::{CALIBRATION, Files, MANIFEST, Manifest};

use crate::files::write_atomically;

pub fn shipped() -> Files {
    // Each is included by name, so that Cargo rebuilds when it changes.
    let files: [(&str, &[u8]); 6] = [
        (MANIFEST, include_bytes!("../../models/inkprint/manifest.json")),
        ("tokenizer.json.zlib", include_bytes!("../../models/inkprint/tokenizer.json.zlib")),
        ("tables.safetensors.zlib", include_bytes!("../../models/inkprint/tables.safetensors.zlib")),
        (CALIBRATION, include_bytes!("../../models/inkprint/calibration.json")),
        ("weights-1.safetensors.zlib", include_bytes!("../../models/inkprint/weights-1.safetensors.zlib")),
        ("weights-2.safetensors.zlib", include_bytes!("../../models/inkprint/weights-2.safetensors.zlib")),
    ];
    files.into_iter().map(|(name, bytes)| (name.to_owned(), bytes.to_vec())).collect()
}

pub fn read(folder: &Path) -> Result<Files> {
    let read = |name: &str| {
        std::fs::read(folder.join(name))
            .with_context(|| format!("cannot read the model's file {}", folder.join(name).display()))
    };
    let manifest = read(MANIFEST)?;
    let mut files = Manifest::parse(&manifest)?
        .files
        .into_keys()
        .map(|name| Ok((name.clone(), read(&name)?)))
        .collect::<Result<Files>>()?;
    files.insert(MANIFEST.to_owned(), manifest);
    Ok(files)
}

pub fn write(folder: &Path, files: &Files) -> Result<()> {
    files.iter().try_for_each(|(name, bytes)| write_atomically(&folder.join(name), bytes.as_slice()))
}
