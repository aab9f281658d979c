//! Reading text, and writing files whole or not at all.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use inkprint_protocol::{Haul, MOST_FILE_BYTES, is_hidden};
use inkprint_reader::{admit, decode, problem};

pub fn read_text(path: &Path) -> Result<String> {
    let read = || decode(&std::fs::read(path)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Of a file that may be compressed, and without a byte order mark.
pub fn read_packed_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    niffler::from_path(path)?.0.read_to_end(&mut bytes)?;
    let mut text = decode(&bytes)?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

/// In any form that the page reads. `-` is standard input.
pub fn read_documents(path: &Path) -> Haul {
    let name = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let read = || {
        let file: Box<dyn Read> = match name.as_str() {
            "-" => Box::new(io::stdin()),
            _ => admit(path.metadata()?.len()).and_then(|()| Ok(Box::new(File::open(path)?)))?,
        };
        let mut bytes = Vec::new();
        file.take(MOST_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(inkprint_reader::read(&name, bytes))
    };
    read().unwrap_or_else(|cause| Haul { documents: Vec::new(), problems: vec![problem(&name, cause)] })
}

/// The files below a folder, in order of name, without hidden ones.
pub fn files_below(folder: &Path) -> Result<Vec<std::path::PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy());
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
