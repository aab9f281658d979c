//! `--export`: the report, the pictures and the tables, as files.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use inkprint_protocol::case::{Answer, Draft, Job};
use inkprint_protocol::export::{Disclosure, Export};

use crate::files::write_atomically;

#[derive(clap::Args)]
pub struct Exports {
    /// Write a report, pictures and tables to this folder, without anything that could identify the questioned text
    #[arg(long = "export", value_name = "FOLDER")]
    pub folder: Option<PathBuf>,
    /// Put the questioned text's passages, file name, metadata and hash into those files
    #[arg(long, requires = "folder")]
    with_text: bool,
    /// Call a candidate something else in those files, and leave out the names of their samples. Repeat it
    #[arg(long = "rename", value_name = "NAME=NEW", requires = "folder")]
    names: Vec<String>,
}

impl Exports {
    /// Before the work is done. A misspelt name would otherwise be published.
    pub fn check(&self, desks: &[(Job, &Draft)]) -> Result<()> {
        for name in self.disclosure()?.names.keys() {
            ensure!(
                desks.iter().any(|(job, draft)| draft.people(*job).contains(name)),
                "--rename: nobody is called {name}"
            );
        }
        for path in desks.iter().flat_map(|(job, _)| self.paths(*job, desks.len())).map(|(_, path)| path) {
            ensure!(!path.exists(), "{} is there already: choose another folder with --export", path.display());
        }
        Ok(())
    }

    /// `desks` is how many answers share the folder.
    pub fn write(&self, answer: &Answer, desks: usize) -> Result<()> {
        for (export, path) in self.paths(answer.job, desks).filter(|(export, _)| export.is_possible(answer)) {
            write_atomically(&path, export.write(answer, &self.disclosure()?).as_bytes())?;
            eprintln!("Wrote {}.", path.display());
        }
        Ok(())
    }

    fn paths(&self, job: Job, desks: usize) -> impl Iterator<Item = (Export, PathBuf)> {
        let folder = self.folder.as_ref().map(|folder| if desks > 1 { folder.join(job.id()) } else { folder.clone() });
        Export::of(job).iter().filter_map(move |&export| Some((export, folder.as_ref()?.join(export.file_name()))))
    }

    fn disclosure(&self) -> Result<Disclosure> {
        let pair = |argument: &String| {
            let (old, new) =
                argument.split_once('=').with_context(|| format!("--rename {argument} is not NAME=NEW"))?;
            Ok((old.trim().to_owned(), new.to_owned()))
        };
        Ok(Disclosure { questioned: self.with_text, names: self.names.iter().map(pair).collect::<Result<_>>()? })
    }
}
