//! A map in words.

use super::{Finding, count};
use crate::{Map, Verdict};

impl Map {
    pub fn finding(&self) -> Finding {
        if let Some(reason) = &self.reason {
            return Finding::unjudged(reason, false);
        }
        let (grouped, all) = (count(self.groups.iter().map(Vec::len).sum()), count(self.documents.len()));
        let advice = "Only strong likeness makes a group, so one person may have several, or none. A shared subject or \
                      house style can still put two people in one: test a group with Compare before you rely on it.";
        let headline = match self.groups.len() {
            0 => {
                let detail = "That does not show that each has a writer of its own: short texts, and piles by one \
                              person, often give no groups.";
                return Finding::new(Verdict::Undecided, "No documents clearly share a writer", detail);
            }
            1 => "One group seems to share a writer".to_owned(),
            groups => format!("{} groups each seem to share a writer", count(groups)),
        };
        Finding::new(Verdict::Same, headline, format!("Of the {all} documents, {grouped} are in a group. {advice}"))
    }
}
