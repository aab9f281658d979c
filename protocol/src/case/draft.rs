//! The texts that the user has gathered for one job.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use crate::text::follow;
use crate::{Article, Document, History, Kind, Load, Pin, Request, Samples, Text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Job {
    Compare,
    Lineup,
    Highlight,
    Map,
}

/// What a comparison calls its one writer.
pub const KNOWN_WRITER: &str = "the known writer";

/// Shared, so that keeping a draft for undoing costs little.
pub type Documents = Vec<Arc<Document>>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub writers: Vec<Writer>,
    /// The text in question, or a map's pile.
    pub questioned: Documents,
    pub references: Documents,
    pub kind: Kind,
    pub pins: Vec<Pin>,
    /// The wiki page that the questioned text came from.
    pub history: Option<Arc<Article>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Writer {
    pub name: String,
    pub documents: Documents,
}

/// One of a draft's lists of documents.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Writer(usize),
    Questioned,
    References,
}

impl Job {
    pub const ALL: [Self; 4] = [Self::Compare, Self::Lineup, Self::Highlight, Self::Map];

    pub fn id(self) -> &'static str {
        ["compare", "lineup", "highlight", "map"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Compare", "Line-up", "Highlight", "Map"][self as usize]
    }
}

impl Writer {
    pub fn stand_in_name(place: usize) -> String {
        format!("Candidate {}", place + 1)
    }

    /// With one box to paste into.
    pub fn blank() -> Self {
        Self { name: String::new(), documents: vec![Arc::default()] }
    }

    pub fn is_blank(&self) -> bool {
        self.name.trim().is_empty() && self.documents.iter().all(|document| document.text.is_blank())
    }
}

impl Draft {
    pub fn empty(job: Job) -> Self {
        let (writers, questioned) = [(1, 1), (2, 1), (0, 1), (0, 0)][job as usize];
        Self {
            writers: vec![Writer::blank(); writers],
            questioned: vec![Arc::default(); questioned],
            ..Self::default()
        }
    }

    pub fn of_history(History { article, samples }: History) -> Self {
        let writer = |(name, texts): (String, Vec<String>)| Writer {
            name,
            documents: texts.into_iter().map(|text| Arc::new(text.into())).collect(),
        };
        Self {
            writers: samples.into_iter().map(writer).collect(),
            questioned: vec![Arc::new(article.text.clone().into())],
            history: Some(article.into()),
            ..Self::default()
        }
    }

    /// Empty for a writer who is gone.
    pub fn shelf(&self, shelf: Shelf) -> &[Arc<Document>] {
        match shelf {
            Shelf::Writer(place) => self.writers.get(place).map_or(&[], |writer| &writer.documents),
            Shelf::Questioned => &self.questioned,
            Shelf::References => &self.references,
        }
    }

    pub fn shelf_mut(&mut self, shelf: Shelf) -> &mut Documents {
        match shelf {
            Shelf::Writer(place) => &mut self.writers[place].documents,
            Shelf::Questioned => &mut self.questioned,
            Shelf::References => &mut self.references,
        }
    }

    /// Pins and marks move with their passages, and go if those were changed.
    pub fn edit_text(&mut self, shelf: Shelf, place: usize, text: String) {
        if shelf == Shelf::Questioned {
            let before = &self.questioned[place].text;
            self.pins.retain_mut(|pin| follow([&mut pin.start, &mut pin.end], before, &text));
        }
        Arc::make_mut(&mut self.shelf_mut(shelf)[place]).text.edit(text);
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        let samples = self.writers.iter().flat_map(|writer| &writer.documents);
        samples.chain(&self.questioned).chain(&self.references).map(Arc::as_ref)
    }

    pub fn load(&self) -> Result<Load, String> {
        let mut load = Load::default();
        load.add(self.documents().filter(|document| !document.text.is_blank())).map(|()| load)
    }

    pub fn is_blank(&self) -> bool {
        self.writers.iter().all(Writer::is_blank) && self.documents().all(|document| document.text.is_blank())
    }

    /// The request, or what stands in its way.
    pub fn request(&self, job: Job) -> Result<Request, String> {
        self.load()?;
        let questioned = || self.questioned[0].text.clone();
        Ok(match job {
            Job::Compare => {
                let references = self.references.iter().filter(|document| !document.text.is_blank());
                let references = references.map(|document| document.text.clone()).collect();
                Request::Compare { known: texts(&self.writers[0].documents), questioned: questioned(), references }
            }
            Job::Lineup if self.candidates().is_empty() => Err("add some writing by at least one candidate")?,
            Job::Lineup => Request::Attribute { authors: self.samples(), questioned: texts(&self.questioned) },
            Job::Highlight => Request::Highlight {
                text: Some(questioned()),
                sentences: None,
                authors: Some(self.samples()).filter(|samples| !samples.is_empty()),
                kind: self.kind,
                pins: self.pins.clone(),
            },
            Job::Map => Request::Map { texts: texts(&self.questioned) },
        })
    }

    /// The place of each writer who is not blank, by the name that replies use. Two with one name stay two people.
    pub fn candidates(&self) -> IndexMap<String, usize> {
        let mut candidates = IndexMap::new();
        for (place, writer) in self.writers.iter().enumerate().filter(|(_, writer)| !writer.is_blank()) {
            let name = writer.name.trim();
            let mut name = if name.is_empty() { Writer::stand_in_name(place) } else { name.to_owned() };
            while candidates.contains_key(&name) {
                name = format!("{name} ({})", place + 1);
            }
            candidates.insert(name, place);
        }
        candidates
    }

    /// Everyone whom the user has named.
    pub fn people(&self, job: Job) -> IndexSet<String> {
        let candidates =
            self.candidates().into_keys().map(|name| if job == Job::Compare { KNOWN_WRITER.to_owned() } else { name });
        candidates.chain(self.pins.iter().map(|pin| pin.name.clone())).collect()
    }

    pub(super) fn samples(&self) -> Samples {
        self.candidates().into_iter().map(|(name, place)| (name, texts(&self.writers[place].documents))).collect()
    }
}

pub fn texts(documents: &[Arc<Document>]) -> Vec<Text> {
    documents.iter().map(|document| document.text.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Mark, Passage, Why};

    #[test]
    fn pins_and_marks_follow_their_passages_through_an_edit() {
        let pin = |start, end| Pin { start, end, name: "Desk".into() };
        let mut document = Document::from("One. Two. Six.".to_owned());
        document.text.toggle(Passage { start: 10, end: 14, why: None });
        let mut draft =
            Draft { questioned: vec![document.into()], pins: vec![pin(0, 4), pin(5, 9)], ..Draft::default() };
        draft.edit_text(Shelf::Questioned, 0, "Één more. Two. Six.".into());
        assert_eq!(draft.pins, [pin(12, 16)]);
        assert_eq!(draft.questioned[0].text.marks, [Mark { start: 17, end: 21, why: Some(Why::Excluded) }]);
    }

    #[test]
    fn candidates_keep_apart_whatever_they_are_called() {
        let writer =
            |name: &str, text: &str| Writer { name: name.into(), documents: vec![Arc::new(text.to_owned().into())] };
        let draft = Draft {
            writers: vec![writer("Desk", "a"), writer("", " "), writer(" Desk ", "b"), writer("", "c")],
            ..Draft::empty(Job::Lineup)
        };
        let samples = draft.samples();
        assert_eq!(samples.keys().collect::<Vec<_>>(), ["Desk", "Desk (3)", "Candidate 4"]);
        assert_eq!(samples["Desk (3)"][0].text, "b");
    }
}
