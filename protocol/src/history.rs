//! What a wiki page's history says about who wrote it.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::wording::percent;
use crate::{Highlight, Highlighting, Probabilities};

/// As many as the page has colours for.
pub const MOST_EDITORS_SHOWN: usize = 6;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub article: Article,
    /// What its main editors wrote that it no longer holds.
    pub samples: IndexMap<String, Vec<String>>,
}

/// A page as one revision left it, without its markup.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Article {
    pub title: String,
    pub revision: u64,
    /// How many revisions were read.
    pub revisions: usize,
    /// The export lacks the page's first revisions, so what they wrote is nobody's.
    pub begins_late: bool,
    pub text: String,
    pub sentences: Vec<Owned>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Owned {
    /// UTF-8 byte offsets into the article's text.
    pub start: usize,
    pub end: usize,
    /// By editor, the largest first. What they lack of 1 belongs to editors who are unknown or left out.
    pub shares: Probabilities,
}

impl Article {
    /// Each editor's share of the text, the largest first.
    pub fn shares(&self) -> Probabilities {
        let length = |sentence: &Owned| (sentence.end - sentence.start) as f32;
        let (mut shares, total) = (Probabilities::new(), self.sentences.iter().map(length).sum::<f32>());
        for sentence in &self.sentences {
            for (editor, share) in &sentence.shares {
                *shares.entry(editor.clone()).or_default() += share * length(sentence) / total;
            }
        }
        shares.sort_by(|_, a, _, b| b.total_cmp(a));
        shares
    }

    /// The truth in the form of the model's answer: about its candidates if they are editors, or else the main editors.
    pub fn beside(&self, model: &Highlighting) -> Highlighting {
        let shares = self.shares();
        let names: Vec<&String> = match model.shares.keys().any(|name| shares.contains_key(name)) {
            true => model.shares.keys().collect(),
            false => shares.keys().take(MOST_EDITORS_SHOWN).collect(),
        };
        let of_names = |shares: &Probabilities| {
            names.iter().map(|&name| (name.clone(), shares.get(name).copied().unwrap_or(0.0))).collect()
        };
        let sentence = |sentence: &Owned| Highlight {
            start: sentence.start,
            end: sentence.end,
            best: sentence.owner().cloned().unwrap_or_default(),
            probabilities: of_names(&sentence.shares),
            ..Highlight::default()
        };
        Highlighting {
            sentences: self.sentences.iter().map(sentence).collect(),
            shares: of_names(&shares),
            ..Highlighting::default()
        }
    }
}

impl Owned {
    /// Its main editors, each with their share.
    pub fn listed(&self) -> String {
        let main =
            self.shares.iter().take(MOST_EDITORS_SHOWN).map(|(editor, &share)| format!("{editor} {}", percent(share)));
        main.reduce(|all, next| all + ", " + &next).unwrap_or_else(|| "A bot, or an editor who is not known".to_owned())
    }

    /// The editor who wrote most of it, if one did.
    pub fn owner(&self) -> Option<&String> {
        self.shares.first().filter(|(_, share)| **share > 0.5).map(|(editor, _)| editor)
    }
}
