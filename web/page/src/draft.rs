//! What the user has typed for one job.

use inkprint_protocol::{Kind, Request, Samples};

use crate::job::Job;

#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub writers: Vec<Writer>,
    pub questioned: String,
    pub references: Vec<String>,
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
        Self {
            writers: vec![Writer::default(); job.first_writers()],
            questioned: String::new(),
            references: Vec::new(),
        }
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
                kind: Kind::Article,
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
