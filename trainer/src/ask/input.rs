//! Texts named on the command line: files, folders of files, and `-` for standard input.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Error, Result, anyhow, bail, ensure};
use indexmap::IndexMap;
use inkprint_protocol::case::{Documents, Writer, by_writer, of_one_writer};
use inkprint_protocol::{Document, Load};
use rayon::prelude::*;

use super::print::shown;
use crate::files::{files_below, read_documents};

/// So many files are read at once, and the limits are checked after each batch.
const BATCH: usize = 32;

#[derive(Default)]
pub struct Input {
    has_read_stdin: bool,
    load: Load,
}

#[derive(clap::Args)]
pub struct Candidates {
    /// A candidate's samples: a file or a folder, as NAME=PATH or just PATH. Repeat it
    #[arg(short, long = "author", value_name = "[NAME=]PATH", group = "candidates")]
    authors: Vec<String>,
    /// Many candidates: a folder or a ZIP file with a folder for each, or a table with a column "author"
    #[arg(short = 'A', long = "authors", value_name = "PATH", group = "candidates")]
    many: Vec<PathBuf>,
}

impl Input {
    /// What cannot be read is named and passed over, so long as something beside it can.
    fn read(&mut self, path: &Path) -> Result<Vec<Document>> {
        let is_stdin = path == Path::new("-");
        ensure!(!(is_stdin && self.has_read_stdin), "standard input can be only one of the texts");
        self.has_read_stdin |= is_stdin;
        let files = if path.is_dir() { files_below(path)? } else { vec![path.to_owned()] };
        ensure!(!files.is_empty(), "the folder {} has no files", path.display());
        let too_much = |cause: String| anyhow!("cannot read {}: {cause}", path.display());
        self.load.admits(files.len()).map_err(too_much)?;
        let (mut documents, mut problems) = (Vec::new(), Vec::new());
        for batch in files.chunks(BATCH) {
            for haul in batch.par_iter().map(|file| read_documents(file)).collect::<Vec<_>>() {
                self.load.add(&haul.documents).map_err(too_much)?;
                documents.extend(haul.documents);
                problems.extend(haul.problems);
            }
        }
        let fatal = problems.pop_if(|_| documents.is_empty());
        problems.iter().for_each(|problem| eprintln!("Passed over: {}.", shown(problem)));
        for source in documents.iter().filter_map(|document| document.source.as_ref()) {
            source.notes.iter().for_each(|note| eprintln!("{}: {note}", shown(&source.name)));
        }
        fatal.map_or(Ok(documents), |problem| Err(Error::msg(shown(&problem))))
    }

    pub fn one(&mut self, path: &Path) -> Result<Arc<Document>> {
        match <[Document; 1]>::try_from(self.read(path)?) {
            Ok([document]) => Ok(document.into()),
            Err(all) => bail!("{} holds {} texts, and one is wanted here", path.display(), all.len()),
        }
    }

    pub fn all(&mut self, paths: &[PathBuf]) -> Result<Documents> {
        Ok(self.read_all(paths)?.into_iter().map(Into::into).collect())
    }

    pub fn of_one_writer(&mut self, paths: &[PathBuf]) -> Result<Documents> {
        let advice = |cause: String| anyhow!("{}: give one person's, or use attribute --authors", shown(&cause));
        of_one_writer(self.read_all(paths)?).map_err(advice)
    }

    fn read_all(&mut self, paths: &[PathBuf]) -> Result<Vec<Document>> {
        Ok(paths.iter().map(|path| self.read(path)).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// Each `--author` is `NAME=PATH`, or a path that is its own name. A name may come again.
    pub fn writers(&mut self, Candidates { authors, many }: &Candidates) -> Result<Vec<Writer>> {
        let (mut writers, mut unnamed) = (IndexMap::<String, Documents>::new(), HashMap::new());
        for argument in authors {
            let (name, path) = match argument.split_once('=').filter(|_| !Path::new(argument).exists()) {
                Some((name, path)) => (name.trim().to_owned(), Path::new(path)),
                None => {
                    let path = Path::new(argument);
                    let name = if path.is_dir() { path.file_name() } else { path.file_stem() }
                        .map_or_else(|| argument.clone(), |name| name.to_string_lossy().into_owned());
                    // Two people's "article.txt" must not become one candidate.
                    let other = unnamed.insert(name.clone(), path).unwrap_or(path);
                    ensure!(
                        other == path,
                        "{} and {argument} would both be called {name}: write --author NAME=PATH",
                        other.display()
                    );
                    (name, path)
                }
            };
            ensure!(!name.is_empty(), "--author {argument} has no name before the =");
            writers.entry(name).or_default().extend(self.of_one_writer(&[path.to_owned()])?);
        }
        for path in many {
            for Writer { name, documents } in by_writer(self.read(path)?) {
                writers.entry(name).or_default().extend(documents);
            }
        }
        Ok(writers.into_iter().map(|(name, documents)| Writer { name, documents }).collect())
    }
}
