//! What an export may give away. The rest is taken out of the answer before anything is drawn from it.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::case::{Answer, Job, KNOWN_WRITER, Writer};
use crate::wording::writing_of;
use crate::{Document, Reply, Source};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Disclosure {
    /// The questioned text's passages, file name, metadata and hash.
    pub questioned: bool,
    /// Names to replace, and what with. The names of those people's files go too.
    pub names: IndexMap<String, String>,
}

impl Answer {
    /// The samples' passages never stay: one may be a copy of the text in question.
    pub fn disclosed(&self, disclosure: &Disclosure) -> Self {
        let secrets: Vec<&Source> = match disclosure.questioned {
            true => Vec::new(),
            false => self.draft.questioned.iter().filter_map(|document| document.source.as_ref()).collect(),
        };
        let is_secret = |document: &Arc<Document>| {
            document.source.iter().any(|source| secrets.iter().any(|secret| secret.sha256 == source.sha256))
        };
        let (mut answer, mut wanted) = (self.clone(), disclosure.names.clone());
        for (name, place) in self.draft.candidates() {
            // A file that is dropped among the candidates gives one of them its name.
            if self.draft.writers[place].documents.iter().all(is_secret) {
                wanted.entry(name).or_insert_with(|| Writer::stand_in_name(place));
            }
        }
        let names = self.distinct_names(&wanted);
        for (name, place) in self.draft.candidates() {
            let writer = &mut answer.draft.writers[place];
            writer.name.clone_from(names.get(&name).unwrap_or(&name));
            let is_masked = wanted.contains_key(if self.job == Job::Compare { KNOWN_WRITER } else { &name });
            for document in &mut writer.documents {
                // A folder's name may tell where the text in question came from.
                let file = document.title().and_then(|path| Some(path.rsplit('/').next()?.to_owned()));
                let source = file
                    .filter(|_| !is_masked && !is_secret(document))
                    .map(|name| Source { name, ..Source::default() });
                *document = Arc::new(Document { source, ..Document::default() });
            }
        }
        if let Some(evidence) = &mut answer.evidence {
            for habit in &mut evidence.habits {
                habit.known.sentences.clear();
                habit.questioned.sentences.retain(|_| disclosure.questioned);
            }
        }
        if !disclosure.questioned {
            answer.draft.questioned.fill(Arc::default());
            if let Reply::Highlighting(highlighting) = &mut answer.reply {
                highlighting.sentences.iter_mut().for_each(|sentence| sentence.cues.clear());
            }
        }
        answer.rename(&names);
        answer
    }

    /// Each name that changes. No two people end with one name, or their figures would merge.
    fn distinct_names(&self, wanted: &IndexMap<String, String>) -> IndexMap<String, String> {
        let mut taken = self.draft.people(self.job);
        if let Reply::Highlighting(highlighting) = &self.reply {
            taken.extend(highlighting.shares.keys().cloned());
        }
        taken.retain(|name| !wanted.contains_key(name));
        let distinct = |(old, new): (&String, &String)| {
            let mut new = new.trim().to_owned();
            while new.is_empty() || !taken.insert(new.clone()) {
                new.push('*');
            }
            (old.clone(), new)
        };
        wanted.iter().map(distinct).collect()
    }

    fn rename(&mut self, names: &IndexMap<String, String>) {
        let one = |name: &mut String| names.get(name).into_iter().for_each(|new| name.clone_from(new));
        let in_reason = |reason: &mut String| {
            let begun = names.iter().filter_map(|(old, new)| Some((new, reason.strip_prefix(&writing_of(old))?)));
            if let Some((new, rest)) = begun.min_by_key(|(_, rest)| rest.len()) {
                *reason = writing_of(new) + rest;
            }
        };
        match &mut self.reply {
            Reply::Attributions { results, candidates } => {
                rename_keys(candidates, names);
                for result in results {
                    rename_keys(&mut result.probabilities, names);
                    result.other_kinds.iter_mut().chain(&mut result.verdict).chain([&mut result.best]).for_each(one);
                    result.reason.iter_mut().for_each(in_reason);
                }
            }
            Reply::Highlighting(highlighting) => {
                rename_keys(&mut highlighting.shares, names);
                highlighting.reason.iter_mut().for_each(in_reason);
                for sentence in &mut highlighting.sentences {
                    rename_keys(&mut sentence.probabilities, names);
                    one(&mut sentence.best);
                }
            }
            _ => {}
        }
        self.draft.pins.iter_mut().for_each(|pin| one(&mut pin.name));
        self.evidence.iter_mut().flat_map(|evidence| &mut evidence.closer_rival).for_each(one);
    }
}

fn rename_keys<T>(map: &mut IndexMap<String, T>, names: &IndexMap<String, String>) {
    *map = map.drain(..).map(|(name, value)| (names.get(&name).cloned().unwrap_or(name), value)).collect();
}
