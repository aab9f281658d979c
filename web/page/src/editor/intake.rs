//! Puts the texts of chosen or dropped files into a draft.

use futures::future::{AbortHandle, abortable};
use indexmap::IndexSet;
use inkprint_protocol::Document;
use inkprint_protocol::case::{Draft, Job, Shelf, Writer, by_writer, of_one_writer};
use leptos::prelude::*;

use super::Editor;
use crate::browser::files::Files;
use crate::reader;

const WIKI_EXPORTS: [&str; 5] = [".xml", ".gz", ".bz2", ".xz", ".lzma"];

#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Shelf(Shelf),
    /// A person for each folder, or for each author of a table.
    People,
}

#[derive(Clone, Copy, Default)]
pub struct Intake {
    /// The share of the files that is read, while any are.
    pub progress: RwSignal<Option<f32>>,
    pub problems: RwSignal<Vec<String>>,
    work: StoredValue<Option<AbortHandle>>,
}

impl Intake {
    pub fn stop(self) {
        if let Some(work) = self.work.write_value().take() {
            work.abort();
            self.progress.set(None);
            self.report(["reading was stopped, and none of those files was added".to_owned()]);
        }
    }

    /// The newest first. They stay until they are dismissed, for the next file may be added before they are read.
    fn report(self, news: impl IntoIterator<Item = String>) {
        self.problems.update(|problems| {
            *problems = news.into_iter().chain(problems.drain(..)).collect::<IndexSet<_>>().into_iter().collect()
        });
    }
}

impl Editor {
    pub fn take(self, destination: Destination, files: impl Future<Output = Result<Files, String>> + 'static) {
        let intake = self.intake;
        if intake.work.read_value().is_some() {
            return intake.report(["other files are still being read: add these afterwards".to_owned()]);
        }
        intake.progress.set(Some(0.0));
        let (work, handle) = abortable(async move {
            let problems = self.read(destination, files).await;
            intake.work.set_value(None);
            intake.progress.set(None);
            intake.report(problems.unwrap_or_else(|cause| vec![format!("nothing was added: {cause}")]));
        });
        intake.work.set_value(Some(handle));
        wasm_bindgen_futures::spawn_local(async { work.await.unwrap_or_default() });
    }

    /// Returns what could not be read.
    async fn read(
        self,
        destination: Destination,
        files: impl Future<Output = Result<Files, String>>,
    ) -> Result<Vec<String>, String> {
        let files = files.await?;
        let is_document = self.job == Job::Highlight && destination == Destination::Shelf(Shelf::Questioned);
        match &files[..] {
            [] => return Err("there are no files in it".to_owned()),
            [(name, file)] if is_document && WIKI_EXPORTS.iter().any(|ending| name.ends_with(ending)) => {
                self.asking.trace(file.clone());
                return Ok(Vec::new());
            }
            _ => {}
        }
        let load = self.draft.with_untracked(Draft::load)?;
        let mut haul = reader::read(files, load, |done| self.intake.progress.set(Some(done))).await?;
        // Among many, a file's own row may be out of sight.
        let sources =
            haul.documents.iter().filter_map(|document| document.source.as_ref()).filter(|_| haul.documents.len() > 1);
        haul.problems.extend(
            sources.flat_map(|own| {
                own.notes.iter().map(|note| format!("in {}: {}", own.name, note.trim_end_matches('.')))
            }),
        );
        if !haul.documents.is_empty() {
            let mut draft = self.draft.get_untracked();
            place(haul.documents, destination, self.job, &mut draft)?;
            self.intake.work.set_value(None);
            self.edit_undoably(|own| *own = draft);
        }
        Ok(haul.problems)
    }
}

/// Files take the place of empty boxes.
fn place(documents: Vec<Document>, destination: Destination, job: Job, draft: &mut Draft) -> Result<(), String> {
    let Destination::Shelf(shelf) = destination else {
        draft.writers.retain(|writer| !writer.is_blank());
        for Writer { name, documents } in by_writer(documents) {
            match draft.writers.iter_mut().find(|writer| writer.name.trim() == name) {
                Some(writer) => writer.documents.extend(documents),
                None => draft.writers.push(Writer { name, documents }),
            }
        }
        return Ok(());
    };
    let documents = match shelf {
        Shelf::Writer(_) => {
            of_one_writer(documents).map_err(|cause| format!("{cause}. Add them to a line-up as people"))?
        }
        _ => documents.into_iter().map(Into::into).collect(),
    };
    if shelf == Shelf::Questioned && job != Job::Map {
        if documents.len() > 1 {
            return Err(format!("these are {} texts, and one is in question. The map takes many", documents.len()));
        }
        (draft.questioned, draft.pins, draft.history) = Default::default();
    }
    let own = draft.shelf_mut(shelf);
    own.retain(|document| !document.text.is_blank());
    own.extend(documents);
    Ok(())
}
