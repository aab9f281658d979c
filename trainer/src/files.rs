//! Reading text, and writing files whole or not at all.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// A UTF-8 byte order mark stays, so that offsets count the file's own bytes.
pub fn decode(bytes: impl Read) -> Result<String> {
    io::read_to_string(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes)).map_err(|cause| {
        match cause.kind() {
            io::ErrorKind::InvalidData => anyhow!("it is not plain text in UTF-8 or UTF-16: save it as UTF-8 text"),
            _ => cause.into(),
        }
    })
}

pub fn read_text(path: &Path) -> Result<String> {
    File::open(path).map_err(Into::into).and_then(decode).with_context(|| format!("cannot read {}", path.display()))
}

/// The files below a folder, in order of name, without hidden ones.
pub fn files_below(folder: &Path) -> Result<Vec<std::path::PathBuf>> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let entry = entry.map_err(|cause| {
            anyhow!(
                "cannot read {}: {}",
                cause.path().unwrap_or(folder).display(),
                cause.io_error().map_or_else(|| cause.to_string(), ToString::to_string)
            )
        })?;
        if !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// A crash leaves the old file or the new one, never a part.
pub fn write_atomically(path: &Path, mut contents: impl Read) -> Result<()> {
    let write = |contents: &mut dyn Read| -> Result<()> {
        std::fs::create_dir_all(path.parent().context("it is not in a folder")?)?;
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        io::copy(contents, &mut file)?;
        file.flush()?;
        Ok(file.commit()?)
    };
    write(&mut contents).with_context(|| format!("cannot write {}", path.display()))
}
