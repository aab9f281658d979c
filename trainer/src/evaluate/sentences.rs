//! Macke and Hirshman's task: one sentence at a time among the authors who wrote most, beside naive Bayes.

use std::ops::Range;

use anyhow::Result;
use inkprint_engine::Engine;
use inkprint_engine::judge::best;
use inkprint_protocol::{Reply, Request, Samples, Text};

use super::{Bench, Table, ask, own_sentences};
use crate::corpus::{Author, Outlet};
use crate::metrics::mean;
use crate::naive_bayes::NaiveBayes;

pub const AUTHORS: [usize; 2] = [3, 10];
pub const MOST_TEXTS: usize = 24;
/// Each is a run of neighbouring texts, for those may rework the same sentences.
pub const FOLDS: usize = 4;
const FEWEST_WORDS: usize = 6;
pub const SMOOTHINGS: [f32; 2] = [1.0, 0.1];

/// Of the largest outlet, with their texts in the corpus's order.
pub fn most_prolific(outlets: &[Outlet], texts: usize) -> Vec<Author> {
    let largest = outlets.iter().max_by_key(|outlet| outlet.authors.len());
    let mut authors: Vec<&Author> = largest.iter().flat_map(|outlet| &outlet.authors).collect();
    authors.sort_by_key(|author| std::cmp::Reverse(author.texts.len()));
    let shortened = |author: &&Author| Author {
        name: author.name.clone(),
        texts: author.texts.iter().take(texts).cloned().collect(),
    };
    authors.iter().take(AUTHORS[1]).map(shortened).collect()
}

/// Which of an author's texts a fold tests on.
pub fn held_back(texts: usize, fold: usize) -> Range<usize> {
    fold * texts / FOLDS..(fold + 1) * texts / FOLDS
}

pub fn is_long_enough(sentence: &str) -> bool {
    sentence.split_whitespace().count() >= FEWEST_WORDS
}

/// The place among `samples` of the author whom the model ranks first for each sentence.
pub fn closest(engine: &mut Engine, samples: &Samples, questioned: Vec<Text>) -> Result<Vec<usize>> {
    let Reply::Attributions { results, .. } =
        ask(engine, &Request::Attribute { authors: samples.clone(), questioned })?
    else {
        unreachable!("a line-up was asked for")
    };
    Ok(results.iter().filter_map(|result| samples.get_index_of(&result.best)).collect())
}

pub(super) fn try_all(bench: &mut Bench, authors: &[Author]) -> Result<Table> {
    let mut rows = Vec::new();
    for authors in AUTHORS.iter().filter_map(|&count| authors.get(..count)) {
        // For each author's sentences, whether the model and each baseline were right.
        let mut marks: Vec<Vec<[bool; 3]>> = vec![Vec::new(); authors.len()];
        for fold in 0..FOLDS {
            let (mut samples, mut cases) = (Samples::new(), Vec::new());
            for (writer, Author { name, texts }) in authors.iter().enumerate() {
                let mut texts = texts.clone();
                for text in texts.drain(held_back(texts.len(), fold)) {
                    let long = own_sentences(&text).into_iter().filter(|sentence| is_long_enough(sentence));
                    cases.extend(long.map(|sentence| (writer, sentence.to_owned())));
                }
                samples.insert(name.clone(), texts.into_iter().map(Into::into).collect());
            }
            let (bayes, questioned) =
                (NaiveBayes::new(samples.values()), cases.iter().map(|(_, sentence)| sentence.into()).collect());
            let found = closest(&mut bench.engine, &samples, questioned)?;
            for ((writer, sentence), found) in cases.into_iter().zip(found) {
                let [plain, light] =
                    SMOOTHINGS.map(|smoothing| best(&bayes.log_likelihoods(&sentence, smoothing)) == writer);
                marks[writer].push([found == writer, plain, light]);
            }
        }
        let accuracy = |column: usize| mean(marks.iter().map(|own| mean(own.iter().map(|marks| marks[column]))));
        let counts = [format!("{} authors", authors.len()), marks.iter().map(Vec::len).sum::<usize>().to_string()];
        rows.push(counts.into_iter().chain((0..3).map(|column| format!("{:.3}", accuracy(column)))).collect());
    }
    Ok(Table::new(["lone sentence", "sentences", "Inkprint", "naive Bayes, add 1", "naive Bayes, add 0.1"], rows))
}
