//! A highlighted document in words.

use super::checks::rate;
use super::{Finding, SOMEONE_ELSE, count, listed};
use crate::{Article, Highlight, Highlighting, Verdict, someone_else};

pub const BEGINS_LATE: &str =
    "The export lacks the page's first revisions, so the text that they wrote has no owner. Export the whole history.";
/// A candidate with less of a document may be an accident of a few sentences.
const NOTABLE_SHARE: f32 = 0.1;
const ADVICE: &str = "A sentence is little to go on: trust long runs of one colour more than any single line.";

impl Highlighting {
    pub fn finding(&self, has_samples: bool) -> Finding {
        if let Some(reason) = &self.reason {
            return Finding::unjudged(reason, false);
        }
        if self.is_unsplit() {
            let detail = "This does not show that one person wrote it all: people who share a subject and a house \
                          style are often missed. Samples of the possible writers would tell more.";
            return Finding::new(Verdict::Undecided, "No clear change of writer", detail);
        }
        if self.samples_alike {
            let detail = "The candidates' own samples look like one writer's, as happens on one narrow subject or in a \
                          strict house style. What is shown are only leanings, and may follow the subject.";
            return Finding::new(Verdict::Undecided, "Cannot tell these writers apart", detail);
        }
        if !has_samples && !self.sentences.iter().any(|sentence| sentence.pinned) {
            let errs = self
                .wrongly_split
                .map(|share| format!(" In trials, {} of such documents by one writer were split too.", rate(share)));
            let detail = format!(
                "The number is a guess, for one person's subjects can look like several people.{} {ADVICE}",
                errs.unwrap_or_default()
            );
            return Finding::new(Verdict::Same, format!("The style suggests {} writers", self.shares.len()), detail);
        }
        let notable = self.shares.iter().filter(|(_, share)| **share >= NOTABLE_SHARE);
        let mut writers: Vec<&str> = notable.map(|(name, _)| name.as_str()).collect();
        if writers.is_empty() || someone_else(&self.shares) >= 2.0 * NOTABLE_SHARE {
            writers.push("someone else");
        }
        let limit = "This sorts the sentences by whom they resemble. To test whether one person wrote a passage, use a line-up.";
        Finding::new(Verdict::Same, format!("Closest in style: {}", listed(&writers)), format!("{ADVICE} {limit}"))
    }
}

impl Highlight {
    /// What to call it, if it is probably by none of the writers.
    pub fn outsider(&self) -> Option<&'static str> {
        (self.aside.is_none() && someone_else(&self.probabilities) > 0.5).then_some(SOMEONE_ELSE)
    }

    /// What to call a sentence that no one writer is shown for.
    pub fn unlabelled(&self) -> String {
        self.aside.map_or_else(|| self.outsider().unwrap_or("Unsure").to_owned(), |why| why.to_string())
    }
}

impl Article {
    /// Where the text is from, and how often the model agrees with its history.
    pub fn summary(&self, model: &Highlighting) -> String {
        let pairs =
            self.sentences.iter().zip(&model.sentences).filter(|(_, guess)| !guess.pinned && guess.aside.is_none());
        let owned = pairs.filter_map(|(truth, guess)| {
            Some((truth.owner().filter(|owner| model.shares.contains_key(*owner))?, guess))
        });
        let (right, all) =
            owned.fold((0, 0), |(right, all), (owner, guess)| (right + usize::from(*owner == guess.best), all + 1));
        let agreement = match all {
            0 => "Its editors wrote too little else to serve as samples, so the model cannot name them.".to_owned(),
            _ => format!(
                "Of the {all} sentences that one of the candidates mostly wrote, the model ranks that one first in {right}."
            ),
        };
        let late = if self.begins_late { BEGINS_LATE } else { "" };
        format!(
            "“{}” at revision {}, traced through {} revisions. {agreement} {late}",
            self.title,
            self.revision,
            count(self.revisions)
        )
    }
}
