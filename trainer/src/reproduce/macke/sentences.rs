//! The sentences of a corpus's ten most prolific authors.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use inkprint_protocol::Samples;

use super::brackets;
use super::tree::{MOST_WORDS, Tree, words};
use crate::corpus::{self, Author};
use crate::evaluate::own_sentences;
use crate::evaluate::sentences::{AUTHORS, FOLDS, held_back, is_long_enough, most_prolific};

#[derive(Debug)]
pub struct Sentence {
    pub author: usize,
    /// Which of the author's texts it is from.
    pub source: usize,
    /// The one that tests on it.
    pub fold: usize,
    pub text: String,
    pub tree: Tree,
}

pub struct Corpus {
    pub name: String,
    pub authors: Vec<String>,
    /// In order of author.
    pub sentences: Vec<Sentence>,
}

impl Corpus {
    /// Unless the texts are bracketed trees, the sentences have no phrases yet.
    pub fn read(path: &Path, texts: usize, is_parsed: bool) -> Result<Self> {
        let (authors, mut sentences) = (most_prolific(&corpus::outlets(path)?, texts), Vec::new());
        ensure!(
            authors.len() >= AUTHORS[0],
            "{} needs {} authors of one outlet, each with two texts",
            path.display(),
            AUTHORS[0]
        );
        for (author, Author { name, texts }) in authors.iter().enumerate() {
            for (fold, source) in
                (0..FOLDS).flat_map(|fold| held_back(texts.len(), fold).map(move |source| (fold, source)))
            {
                let parsed = if is_parsed {
                    let trees = brackets::read(&texts[source]).with_context(|| {
                        format!("text {} by {name:?} in {} is not bracketed trees", source + 1, path.display())
                    })?;
                    trees.into_iter().map(|tree| (tree.words.join(" "), tree)).collect()
                } else {
                    let unparsed = |text: &str| (text.to_owned(), Tree { words: words(text), phrases: Vec::new() });
                    own_sentences(&texts[source]).into_iter().map(unparsed).collect::<Vec<_>>()
                };
                let fit =
                    parsed.into_iter().filter(|(text, tree)| is_long_enough(text) && tree.words.len() <= MOST_WORDS);
                sentences.extend(fit.map(|(text, tree)| Sentence { author, source, fold, text, tree }));
            }
            let mut folds = sentences.iter().filter(|sentence| sentence.author == author).map(|sentence| sentence.fold);
            ensure!(
                folds.next().zip(folds.next_back()).is_some_and(|(first, last)| first != last),
                "{name:?} in {} has too few sentences of 6 to {MOST_WORDS} words to learn from and test on",
                path.display()
            );
        }
        Ok(Self {
            name: corpus::title(path),
            authors: authors.into_iter().map(|author| author.name).collect(),
            sentences,
        })
    }

    /// The sentences of the first `authors` authors.
    pub fn of(&self, authors: usize) -> &[Sentence] {
        &self.sentences[..self.sentences.partition_point(|sentence| sentence.author < authors)]
    }
}

/// The sentences, joined again into their authors' texts.
pub fn samples(sentences: &[&Sentence]) -> Samples {
    let mut samples = Samples::new();
    for text in sentences.chunk_by(|a, b| (a.author, a.source) == (b.author, b.source)) {
        let wording: Vec<&str> = text.iter().map(|sentence| sentence.text.as_str()).collect();
        samples.entry(text[0].author.to_string()).or_default().push(wording.join("\n\n").into());
    }
    samples
}
