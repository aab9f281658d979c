//! From a file's bytes to its writer's words. It touches no file or network, and builds natively and for wasm32.

mod archive;
mod content;
mod form;
mod html;
mod mail;
mod office;
mod pdf;
pub mod table;

use anyhow::{Result, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use inkprint_protocol::{Document, Haul, Load, MOST_FILE_BYTES, Source};
use sha2::{Digest, Sha256};

use archive::Archive;
use form::Form;

/// How much of a text that is not ASCII shows its encoding.
const TELLING_BYTES: usize = 1 << 18;

/// All that one file holds. `name` is its path, with `/` between folders.
pub fn read(name: &str, bytes: Vec<u8>) -> Haul {
    let mut haul = Haul::default();
    add(name, bytes, false, &mut haul);
    haul
}

/// Asked before the file is read.
pub fn admit(bytes: u64) -> Result<()> {
    ensure!(bytes <= MOST_FILE_BYTES, "it holds more than {} MB, the most for one file", MOST_FILE_BYTES / 1_000_000);
    Ok(())
}

pub fn problem(name: &str, cause: impl std::fmt::Display) -> String {
    format!("cannot read {name}: {cause:#}")
}

/// A byte order mark stays, so that offsets count a UTF-8 file's own bytes.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let guess = || {
        let (mut detector, end) = (EncodingDetector::new(Iso2022JpDetection::Deny), Encoding::ascii_valid_up_to(bytes));
        detector.feed(&bytes[..bytes.len().min(end + TELLING_BYTES)], bytes.len() <= end + TELLING_BYTES);
        detector.guess(None, Utf8Detection::Allow)
    };
    let encoding = Encoding::for_bom(bytes).map_or_else(guess, |(encoding, _)| encoding);
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => Ok(text.into_owned()),
        None => bail!("it is not all in one encoding: save it as UTF-8 text"),
    }
}

fn add(name: &str, bytes: Vec<u8>, is_packed: bool, haul: &mut Haul) {
    if let Err(cause) = try_add(name, bytes, is_packed, haul) {
        haul.problems.push(problem(name, cause));
    }
}

fn try_add(name: &str, bytes: Vec<u8>, is_packed: bool, haul: &mut Haul) -> Result<()> {
    admit(bytes.len() as u64)?;
    let source = Source { name: name.to_owned(), sha256: hex::encode(Sha256::digest(&bytes)), ..Source::default() };
    let text = || {
        let text = decode(&bytes).ok().filter(|text| !form::is_binary(text));
        text.ok_or_else(|| form::unknown(&bytes))
    };
    let content = match Form::of(name, &bytes)? {
        Form::Plain => return haul_all([Document { text: text()?.into(), source: Some(source) }], haul),
        Form::Table => return haul_all(table::documents(&text()?, &source)?, haul),
        Form::Markdown => html::markdown(&text()?),
        Form::Html => html::page(&text()?),
        Form::Mail => mail::read(&bytes)?,
        Form::Pdf => pdf::read(bytes)?,
        Form::Zip => {
            let mut archive = Archive::open(&bytes)?;
            let Some(content) = office::read(&mut archive)? else {
                ensure!(!is_packed, "it is an archive within an archive: unpack it first");
                return unpack(name, archive, haul);
            };
            content
        }
    };
    ensure!(!content.is_empty(), "it has no text");
    haul_all([content.into_document(source)], haul)
}

fn haul_all(documents: impl IntoIterator<Item = Document>, haul: &mut Haul) -> Result<()> {
    let documents: Vec<Document> = documents.into_iter().collect();
    Load::default().add(&documents).map_err(anyhow::Error::msg)?;
    haul.documents.extend(documents);
    Ok(())
}

/// An archive counts as a folder.
fn unpack(name: &str, mut archive: Archive, haul: &mut Haul) -> Result<()> {
    let (folder, entries, mut load) = (name.strip_suffix(".zip").unwrap_or(name), archive.files(), Load::default());
    ensure!(!entries.is_empty(), "it has no files");
    load.admits(entries.len()).map_err(anyhow::Error::msg)?;
    archive.admit(&entries)?;
    let mut unpacked = Haul::default();
    for entry in entries {
        let (path, before) = (format!("{folder}/{entry}"), unpacked.documents.len());
        match archive.bytes(&entry) {
            Ok(bytes) => add(&path, bytes, true, &mut unpacked),
            Err(cause) => unpacked.problems.push(problem(&path, cause)),
        }
        load.add(&unpacked.documents[before..]).map_err(anyhow::Error::msg)?;
    }
    haul.documents.extend(unpacked.documents);
    haul.problems.extend(unpacked.problems);
    Ok(())
}

#[cfg(test)]
mod tests;
