//! Texts named on the command line: files, folders of files, and `-` for standard input.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use inkprint_protocol::Samples;

use crate::files::{decode, files_below, read_text};

#[derive(Default)]
pub struct Input {
    has_read_stdin: bool,
}

/// Texts, and what to call them.
#[derive(Default)]
pub struct Texts {
    pub names: Vec<String>,
    pub texts: Vec<String>,
}

impl Input {
    pub fn text(&mut self, path: &Path) -> Result<String> {
        if path != Path::new("-") {
            return read_text(path);
        }
        ensure!(!std::mem::replace(&mut self.has_read_stdin, true), "standard input can be only one of the texts");
        decode(std::io::stdin().lock()).context("cannot read standard input")
    }

    pub fn texts(&mut self, paths: &[PathBuf]) -> Result<Texts> {
        let mut all = Texts::default();
        for path in paths {
            let files = if path.is_dir() { files_below(path)? } else { vec![path.clone()] };
            ensure!(!files.is_empty(), "the folder {} has no files", path.display());
            for file in files {
                all.texts.push(self.text(&file)?);
                all.names.push(file.display().to_string());
            }
        }
        Ok(all)
    }

    /// Each argument is `NAME=PATH`, or a path that is its own name. A name may come again.
    ///
    /// What each text is called is added to `files`, in the samples' order.
    pub fn samples(&mut self, arguments: &[String], files: &mut Vec<Vec<String>>) -> Result<Samples> {
        let mut samples = Samples::new();
        let mut unnamed = std::collections::HashMap::new();
        for argument in arguments {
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
            let (Texts { names, texts }, entry) = (self.texts(&[path.to_owned()])?, samples.entry(name));
            files.resize(files.len().max(entry.index() + 1), Vec::new());
            files[entry.index()].extend(names);
            entry.or_default().extend(texts);
        }
        Ok(samples)
    }
}
