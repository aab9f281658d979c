//! A ZIP file, of which no more is unpacked than one file may hold.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, anyhow, ensure};
use inkprint_protocol::is_hidden;
use zip::ZipArchive;
use zip::result::ZipError;

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        Ok(Self(ZipArchive::new(Cursor::new(bytes)).map_err(|_| anyhow!("it is damaged or cut off"))?))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// In order of name.
    pub fn files(&self) -> Vec<String> {
        // No name fails to decode: what is not UTF-8 is CP437.
        let shown =
            self.0.file_names().flatten().filter(|name| !name.ends_with('/') && !name.split('/').any(is_hidden));
        let mut files: Vec<String> = shown.map(String::from).collect();
        files.sort();
        files
    }

    /// By the sizes that the archive states, which `bytes` holds it to.
    pub fn admit(&mut self, names: &[String]) -> Result<()> {
        let size =
            |name: &String| self.0.index_for_name(name).and_then(|index| Some(self.0.by_index_raw(index).ok()?.size()));
        crate::admit(names.iter().filter_map(size).fold(0, u64::saturating_add)).context("unpacked")
    }

    pub fn bytes(&mut self, name: &str) -> Result<Vec<u8>> {
        let entry = self.0.by_name(name).map_err(|cause| match cause {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                anyhow!("it is locked with a password: unpack it first")
            }
            cause => anyhow!("it is damaged, or packed in a rare way: {cause}"),
        })?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        crate::admit(size).context("unpacked")?;
        entry.take(size + 1).read_to_end(&mut bytes).context("it is damaged")?;
        ensure!(bytes.len() as u64 == size, "it is damaged: {name} is not of the size that it states");
        Ok(bytes)
    }
}
