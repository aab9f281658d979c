//! One page's history: its text as it last stood, and the sentences that each editor wrote alone.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;

use indexmap::{IndexMap, IndexSet};
use inkprint_protocol::{Article, FEWEST_WORDS, MOST_EDITORS_SHOWN, Owned};
use xxhash_rust::xxh3::xxh3_64;

use super::export::Revision;
use super::lineage::Lineage;
use super::markup::{self, Form};
use crate::prepare::{Sentence, folded, prepare};

/// Vandalism is gone sooner, in revisions.
const LEAST_LIFE: usize = 4;
const FEWEST_SENTENCE_WORDS: usize = 6;
/// An editor's sentences are gathered into texts of about this length.
const TEXT_WORDS: usize = 4 * FEWEST_WORDS;
/// The least of an article that a candidate has written.
const LEAST_CANDIDATE_SHARE: f32 = 0.02;
const MOST_SAMPLES: usize = 12;

#[derive(Default)]
pub struct Settings {
    /// The revision to stop at.
    pub revision: Option<u64>,
    pub without_bots: bool,
    pub left_out: Vec<String>,
}

impl Settings {
    /// An export does not mark bots, but Wikipedia has them say so in their names.
    fn counts(&self, editor: &str) -> bool {
        let is_bot = editor == "Conversion script"
            || editor.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|part| part.ends_with("bot"));
        !(self.without_bots && is_bot || self.left_out.iter().any(|name| name == editor))
    }
}

struct Block {
    /// Of its sentences.
    wordings: Vec<usize>,
    revisions: usize,
}

/// A sentence of prose as its one writer first wrote it.
struct Original {
    wording: usize,
    editor: usize,
    text: String,
    words: usize,
}

#[derive(Default)]
pub struct Page {
    pub title: String,
    pub revision: u64,
    revisions: usize,
    begins_late: bool,
    stripped: String,
    editors: IndexSet<String>,
    lineage: Lineage,
    /// Most of a revision stood in the one before, and is not read again.
    blocks: HashMap<u64, Block>,
    originals: Vec<Original>,
}

impl Page {
    pub(super) fn new(title: String) -> Self {
        Self { title, ..Self::default() }
    }

    pub(super) fn add(&mut self, revision: Revision, settings: &Settings) {
        // Whoever made the first revision that was exported did not write all that it holds.
        let is_inherited = self.revisions == 0 && revision.has_parent;
        self.begins_late |= is_inherited;
        (self.revision, self.revisions) = (revision.id, self.revisions + 1);
        let editor = revision.editor.filter(|editor| !is_inherited && settings.counts(editor));
        let editor = editor.map(|editor| self.editors.insert_full(editor).0);
        let stripped = markup::strip(&revision.wikitext.unwrap_or_default());
        for (form, block) in markup::blocks(&stripped) {
            let key = xxh3_64(block.as_bytes());
            if let Some(known) = self.blocks.get_mut(&key) {
                known.revisions += 1;
            } else {
                let text = markup::plain(form, block);
                let wordings =
                    prepare(&text).iter().map(|sentence| self.trace(form, &text, sentence, editor)).collect();
                self.blocks.insert(key, Block { wordings, revisions: 1 });
            }
        }
        self.stripped = stripped;
    }

    fn trace(&mut self, form: Form, block: &str, sentence: &Sentence, editor: Option<usize>) -> usize {
        let text = &block[sentence.span.clone()];
        let traced = self.lineage.trace(&folded(text), editor.map(|editor| editor as u32));
        let is_prose = form == Form::Prose
            && sentence.words >= FEWEST_SENTENCE_WORDS.max(sentence.quoted_words)
            && sentence.own.trim_end_matches(['"', ')']).ends_with(['.', '!', '?']);
        if let Some(editor) = editor.filter(|_| traced.is_fresh && is_prose) {
            self.originals.push(Original {
                wording: traced.wording,
                editor,
                text: text.to_owned(),
                words: sentence.words,
            });
        }
        traced.wording
    }

    pub fn article(&self) -> Article {
        let (mut text, mut sentences) = (String::new(), Vec::new());
        for (form, block) in markup::blocks(&self.stripped) {
            let plain = markup::plain(form, block);
            if !plain.contains(char::is_alphanumeric) {
                continue;
            }
            text.push_str(if text.is_empty() { "" } else { "\n\n" });
            for (sentence, &wording) in prepare(&plain).iter().zip(self.wordings(block)) {
                let shares = self.lineage.wordings[wording].shares.iter();
                let mut shares: IndexMap<String, f32> =
                    shares.map(|&(editor, share)| (self.editors[editor as usize].clone(), share)).collect();
                shares.sort_by(|_, a, _, b| b.total_cmp(a));
                sentences.push(Owned {
                    start: text.len() + sentence.span.start,
                    end: text.len() + sentence.span.end,
                    shares,
                });
            }
            text.push_str(&plain);
        }
        let Self { title, revision, revisions, begins_late, .. } = self;
        Article {
            title: title.clone(),
            revision: *revision,
            revisions: *revisions,
            begins_late: *begins_late,
            text,
            sentences,
        }
    }

    /// Each editor's texts, made of the sentences that they wrote alone.
    pub fn corpus(&self) -> IndexMap<String, Vec<String>> {
        self.texts(&HashSet::new())
    }

    /// Texts by the article's main editors, of sentences that it no longer holds in any form.
    pub fn samples(&self, article: &Article) -> IndexMap<String, Vec<String>> {
        let standing = markup::blocks(&self.stripped).flat_map(|(_, block)| self.wordings(block));
        let mut texts = self.texts(&standing.map(|&wording| self.lineage.wordings[wording].original).collect());
        let main = article.shares().into_iter().filter(|(_, share)| *share >= LEAST_CANDIDATE_SHARE);
        let sampled = main.filter_map(|(editor, _)| texts.swap_remove_entry(&editor)).take(MOST_EDITORS_SHOWN);
        sampled
            .map(|(editor, texts)| (editor, vec![texts[texts.len().saturating_sub(MOST_SAMPLES)..].join("\n\n")]))
            .collect()
    }

    fn wordings(&self, block: &str) -> &[usize] {
        &self.blocks[&xxh3_64(block.as_bytes())].wordings
    }

    fn texts(&self, without: &HashSet<usize>) -> IndexMap<String, Vec<String>> {
        let mut lives = vec![0; self.lineage.wordings.len()];
        for block in self.blocks.values() {
            block
                .wordings
                .iter()
                .for_each(|&wording| lives[self.lineage.wordings[wording].original] += block.revisions);
        }
        let (mut texts, mut begun) =
            (IndexMap::<String, Vec<String>>::new(), HashMap::<usize, (Vec<&str>, usize)>::new());
        for Original { wording, editor, text, words } in &self.originals {
            // Many people may stand behind one address.
            let name = &self.editors[*editor];
            if lives[*wording] < LEAST_LIFE
                || without.contains(wording)
                || name.replace("xxx", "0").parse::<IpAddr>().is_ok()
            {
                continue;
            }
            let (sentences, length) = begun.entry(*editor).or_default();
            sentences.push(text);
            *length += words;
            if *length >= TEXT_WORDS {
                texts.entry(name.clone()).or_default().push(sentences.join(" "));
                begun.remove(editor);
            }
        }
        texts
    }
}
