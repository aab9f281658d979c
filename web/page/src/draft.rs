//! What the user has typed for one job.

use std::sync::Arc;

use inkprint_protocol::{Article, History, Kind, Pin, Request, Samples};

use crate::job::Job;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Draft {
    pub writers: Vec<Writer>,
    pub questioned: String,
    pub references: Vec<String>,
    pub kind: Kind,
    pub pins: Vec<Pin>,
    /// The wiki page that the questioned text came from.
    pub history: Option<Arc<Article>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Writer {
    pub name: String,
    pub texts: Vec<String>,
}

impl Default for Writer {
    fn default() -> Self {
        Self { name: String::new(), texts: vec![String::new()] }
    }
}

impl Writer {
    pub fn stand_in_name(place: usize) -> String {
        format!("Candidate {}", place + 1)
    }

    fn is_blank(&self) -> bool {
        self.texts.iter().chain([&self.name]).all(|text| text.trim().is_empty())
    }
}

impl Draft {
    pub fn empty(job: Job) -> Self {
        Self { writers: vec![Writer::default(); job.first_writers()], ..Self::default() }
    }

    pub fn of_history(History { article, samples }: History) -> Self {
        let writers = samples.into_iter().map(|(name, texts)| Writer { name, texts }).collect();
        Self { writers, questioned: article.text.clone(), history: Some(article.into()), ..Self::default() }
    }

    /// Each pin moves with its passage, and goes if that was changed.
    pub fn set_questioned(&mut self, text: String) {
        self.pins.retain_mut(|pin| {
            let passage = &self.questioned[pin.start..pin.end];
            let start =
                text.match_indices(passage).map(|(start, _)| start).min_by_key(|start| start.abs_diff(pin.start));
            start.inspect(|&start| (pin.start, pin.end) = (start, start + passage.len())).is_some()
        });
        self.questioned = text;
    }

    pub fn is_blank(&self) -> bool {
        self.references.iter().chain([&self.questioned]).all(|text| text.trim().is_empty())
            && self.writers.iter().all(Writer::is_blank)
    }

    /// The request, or what is still missing.
    pub fn request(&self, job: Job) -> Result<Request, &'static str> {
        let (questioned, authors) = (self.questioned.clone(), self.samples());
        match job {
            Job::Compare => {
                let references = self.references.iter().filter(|text| !text.trim().is_empty()).cloned().collect();
                Ok(Request::Compare { known: self.writers[0].texts.clone(), questioned, references })
            }
            Job::Lineup if authors.is_empty() => Err("paste some writing by at least one candidate"),
            Job::Lineup => Ok(Request::Attribute { authors, questioned: vec![questioned] }),
            Job::Highlight => Ok(Request::Highlight {
                text: Some(questioned),
                sentences: None,
                authors: (!authors.is_empty()).then_some(authors),
                kind: self.kind,
                pins: self.pins.clone(),
            }),
        }
    }

    /// Two candidates with one name stay two people.
    fn samples(&self) -> Samples {
        let mut samples = Samples::new();
        for (place, writer) in self.writers.iter().enumerate().filter(|(_, writer)| !writer.is_blank()) {
            let mut name = if writer.name.trim().is_empty() {
                Writer::stand_in_name(place)
            } else {
                writer.name.trim().to_owned()
            };
            while samples.contains_key(&name) {
                name = format!("{name} ({})", place + 1);
            }
            samples.insert(name, writer.texts.clone());
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pins_follow_their_passages_through_an_edit() {
        let pin = |start, end| Pin { start, end, name: "Desk".into() };
        let mut draft =
            Draft { questioned: "One. Two. Six.".into(), pins: vec![pin(0, 4), pin(5, 9)], ..Draft::default() };
        draft.set_questioned("Één more. Two. Six.".into());
        assert_eq!(draft.pins, [pin(12, 16)]);
    }

    #[test]
    fn candidates_keep_apart_whatever_they_are_called() {
        let writer = |name: &str, text: &str| Writer { name: name.into(), texts: vec![text.into()] };
        let draft = Draft {
            writers: vec![writer("Desk", "a"), writer("", " "), writer(" Desk ", "b"), writer("", "c")],
            ..Draft::empty(Job::Lineup)
        };
        let samples = draft.samples();
        assert_eq!(samples.keys().collect::<Vec<_>>(), ["Desk", "Desk (3)", "Candidate 4"]);
        assert_eq!(samples["Desk (3)"], ["b"]);
    }
}
