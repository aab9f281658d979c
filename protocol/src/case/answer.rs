//! A reply together with the texts that it is about.

use super::{Draft, Figures, Job, KNOWN_WRITER, Shelf, texts};
use crate::wording::{Finding, Remark};
use crate::{Attribution, Evidence, Extent, Map, Reply, Request, Verdict};

/// How many of a line-up's other candidates show what is usual, when habits are weighed.
const RIVALS_AS_REFERENCES: usize = 10;

#[derive(Debug, Clone, PartialEq)]
pub struct Answer {
    pub job: Job,
    pub draft: Draft,
    pub reply: Reply,
    pub evidence: Option<Evidence>,
    /// The model's hash.
    pub model: String,
}

impl Answer {
    pub fn finding(&self) -> Finding {
        match &self.reply {
            Reply::Comparison(comparison) => comparison.finding(),
            Reply::Attributions { results, .. } => results[0].finding(),
            Reply::Highlighting(highlighting) => highlighting.finding(!self.draft.candidates().is_empty()),
            Reply::Map(map) => map.finding(),
            _ => unreachable!("no job gets this reply"),
        }
    }

    pub fn is_judged(&self) -> bool {
        match &self.reply {
            Reply::Comparison(comparison) => comparison.reason.is_none(),
            Reply::Attributions { results, .. } => results[0].reason.is_none(),
            Reply::Highlighting(highlighting) => highlighting.reason.is_none(),
            Reply::Map(map) => map.reason.is_none(),
            _ => false,
        }
    }

    pub fn figures(&self) -> Figures {
        let numbers = match &self.reply {
            Reply::Comparison(comparison) => vec![comparison.log10_lr],
            Reply::Attributions { results, .. } => {
                results[0].probabilities.values().copied().chain([results[0].log10_lr]).collect()
            }
            Reply::Highlighting(highlighting) => highlighting.shares.values().copied().collect(),
            Reply::Map(map) => map.membership().iter().map(|group| group.map_or(-1.0, |group| group as f32)).collect(),
            _ => Vec::new(),
        };
        Figures { model: self.model.clone(), headline: self.finding().headline, numbers }
    }

    /// The place of the writer whom the evidence is about, and the model's verdict on them with its ratio.
    pub fn subject(&self) -> Option<(usize, Verdict, f32)> {
        match &self.reply {
            _ if !self.is_judged() => None,
            Reply::Comparison(comparison) => Some((0, comparison.verdict, comparison.log10_lr)),
            Reply::Attributions { results, .. } => {
                let Attribution { best, log10_lr, .. } = &results[0];
                Some((self.draft.candidates()[best], self.finding().tone, *log10_lr))
            }
            _ => None,
        }
    }

    /// The request for this answer's evidence, if it can have any.
    pub fn explanation(&self) -> Option<Request> {
        let (subject, ..) = self.subject()?;
        let (mut references, mut rivals) = (texts(&self.draft.references), Default::default());
        if let Reply::Attributions { results, .. } = &self.reply {
            let Attribution { best, probabilities, .. } = &results[0];
            rivals = self.draft.samples();
            rivals.shift_remove(best);
            rivals.sort_by(|a, _, b, _| probabilities[b].total_cmp(&probabilities[a]));
            let longest = rivals.values().filter_map(|own| own.iter().max_by_key(|text| text.len()));
            references = longest.take(RIVALS_AS_REFERENCES).cloned().collect();
        }
        let (known, questioned) =
            (texts(&self.draft.writers[subject].documents), self.draft.questioned[0].text.clone());
        Some(Request::Explain { known, questioned, references, rivals })
    }

    /// What was judged of the text in question, and then of each writer's.
    pub fn extents(&self) -> Vec<(Shelf, &Extent)> {
        match &self.reply {
            Reply::Comparison(own) => vec![(Shelf::Questioned, &own.questioned), (Shelf::Writer(0), &own.known)],
            Reply::Attributions { results, candidates } => {
                let shelves = self.draft.candidates().into_values().map(Shelf::Writer);
                let writers = shelves.zip(candidates.values().map(|candidate| &candidate.extent));
                [(Shelf::Questioned, &results[0].questioned)].into_iter().chain(writers).collect()
            }
            Reply::Highlighting(highlighting) => vec![(Shelf::Questioned, &highlighting.extent)],
            _ => Vec::new(),
        }
    }

    /// Doubts about these texts first, and then how the model does in general.
    pub fn remarks(&self) -> Vec<Remark> {
        let namer = |writer: usize| move |place: usize| self.name(Shelf::Writer(writer), place);
        let mut remarks = match &self.reply {
            Reply::Comparison(comparison) => comparison.remarks(&namer(0)),
            Reply::Attributions { results, candidates } => {
                let places = self.draft.candidates();
                let about_samples = candidates.iter().flat_map(|(name, own)| own.remarks(&namer(places[name])));
                results[0].remarks(&namer(places[&results[0].best])).into_iter().chain(about_samples).collect()
            }
            _ => Vec::new(),
        };
        remarks.extend(self.restored());
        remarks.sort_by_key(|remark| !remark.is_warning);
        remarks
    }

    pub fn restored(&self) -> Option<Remark> {
        Remark::restored(self.extents().iter().map(|(_, extent)| extent.restored_words).sum())
    }

    /// Every document of a map under a heading: its group's, or why it has none.
    pub fn lists(&self, map: &Map) -> Vec<(String, Vec<String>)> {
        let name = |&member: &usize| self.name(Shelf::Questioned, map.documents[member].text);
        let list = |title: &str, members: &[usize]| (title.to_owned(), members.iter().map(name).collect());
        let membership = map.membership();
        let is_rest = |place: &usize| membership[*place].is_none() && map.outliers.binary_search(place).is_err();
        let left_out = map.left_out.iter().map(|(text, why)| format!("{}: {why}", self.name(Shelf::Questioned, *text)));
        let others = [
            list("Outliers, like no other", &map.outliers),
            list("In no group", &(0..membership.len()).filter(is_rest).collect::<Vec<_>>()),
            ("Could not be judged".to_owned(), left_out.collect()),
        ];
        let groups =
            (1..).zip(&map.groups).map(|(number, members): (usize, _)| list(&format!("Group {number}"), members));
        groups.chain(others).filter(|(_, members): &(_, Vec<String>)| !members.is_empty()).collect()
    }

    /// What to call a document: by its file, or else by where it stands.
    pub fn name(&self, shelf: Shelf, place: usize) -> String {
        self.draft.shelf(shelf)[place].title().unwrap_or_else(|| match (shelf, self.job) {
            (Shelf::Questioned, Job::Map) => format!("Document {}", place + 1),
            (Shelf::Questioned, _) => "the text in question".to_owned(),
            (Shelf::References, _) => format!("reference text {}", place + 1),
            (Shelf::Writer(_), Job::Compare) => format!("known text {}", place + 1),
            (Shelf::Writer(writer), _) => format!("text {} by {}", place + 1, self.writer(writer)),
        })
    }

    /// What to call the writer at a place.
    pub fn writer(&self, place: usize) -> String {
        let name = self.draft.candidates().into_iter().find(|(_, own)| *own == place).map(|(name, _)| name);
        name.filter(|_| self.job != Job::Compare).unwrap_or_else(|| KNOWN_WRITER.to_owned())
    }
}
