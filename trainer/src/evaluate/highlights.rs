//! Documents that are spliced from the texts of known writers, with samples and without.

use std::ops::RangeInclusive;

use anyhow::Result;
use inkprint_protocol::{Highlighting, Kind, Reply, Request, Samples, someone_else};
use rand::RngExt;

use super::{Bench, Table, own_sentences};
use crate::corpus::{Run, random, splice};
use crate::metrics::{adjusted_rand, mean};
use crate::progress;

/// A title, and how many writers, runs, and sentences in a run.
type Condition = (&'static str, [RangeInclusive<usize>; 3]);
const CONDITIONS: [Condition; 5] = [
    ("2 or 3 writers, short", [2..=3, 5..=7, 3..=10]),
    ("2 to 6 writers, long", [2..=6, 24..=24, 8..=24]),
    ("1 writer, 1 text", [1..=1, 1..=1, 300..=300]),
    ("1 writer, many subjects, short", [1..=1, 5..=7, 3..=10]),
    ("1 writer, many subjects, long", [1..=1, 24..=24, 8..=24]),
];
const CASES_A_DOCUMENT: usize = 6;
const SAMPLES: usize = 4;
/// Every so-manyth joint document has one writer who is no candidate.
const DOCUMENTS_AN_OUTSIDER: usize = 4;

/// Each probability that was stated for a sentence, and whether it came true: for a candidate, and for someone else.
pub type Forecasts = [Vec<(f32, bool)>; 2];

pub fn try_all(bench: &mut Bench) -> Result<(Table, Forecasts)> {
    let (mut rows, mut forecasts) = (Vec::new(), Forecasts::default());
    for (title, sizes) in CONDITIONS {
        let (documents, mut figures) = (bench.cases / CASES_A_DOCUMENT, Vec::new());
        for number in progress::bar(title, documents).wrap_iter(0..documents) {
            let Some((samples, (writers, sentences))) = draw(bench, &sizes, number) else { continue };
            let (guided, found) = (highlight(bench, &sentences, Some(samples))?, highlight(bench, &sentences, None)?);
            let mut is_right = Vec::new();
            for (sentence, &writer) in
                guided.sentences.iter().zip(&writers).filter(|(sentence, _)| sentence.aside.is_none())
            {
                let probabilities = &sentence.probabilities;
                if *sizes[0].end() > 1 {
                    forecasts[0]
                        .extend(probabilities.values().enumerate().map(|(place, &stated)| (stated, place == writer)));
                    forecasts[1].push((someone_else(probabilities), writer >= probabilities.len()));
                }
                is_right.push(if sentence.outsider().is_some() {
                    writer >= probabilities.len()
                } else {
                    sentence.best == writer.to_string()
                });
            }
            let groups: Vec<usize> =
                found.sentences.iter().filter_map(|sentence| found.shares.get_index_of(&sentence.best)).collect();
            figures.push([
                sentences.iter().map(|sentence| sentence.split_whitespace().count() as f32).sum(),
                mean(is_right.into_iter()),
                (found.shares.len() > 1).into(),
                (writers.iter().max() == Some(&(found.shares.len() - 1))).into(),
                adjusted_rand(&writers, &groups),
            ]);
        }
        if !figures.is_empty() {
            let cell = |column: usize| {
                format!("{:.*}", if column == 0 { 0 } else { 3 }, mean(figures.iter().map(|own| own[column])))
            };
            rows.push([title.to_owned(), figures.len().to_string()].into_iter().chain((0..5).map(cell)).collect());
        }
    }
    let headings =
        ["highlight", "documents", "words", "right with samples", "split without", "count right", "adjusted Rand"];
    Ok((Table::new(headings, rows), forecasts))
}

/// Each sentence's writer, and the sentences.
type Document = (Vec<usize>, Vec<String>);

/// A candidate's name is their place.
fn draw(
    bench: &Bench,
    [writers, runs, run_lengths]: &[RangeInclusive<usize>; 3],
    number: usize,
) -> Option<(Samples, Document)> {
    let mut random = random(bench.seed, "highlight", number);
    let count = random.random_range(writers.clone());
    // One writer has a rival, and of several the last may be missing.
    let candidates = if count == 1 { 2 } else { count - usize::from(number.is_multiple_of(DOCUMENTS_AN_OUTSIDER)) };
    let mut authors = bench.draw(count.max(2), 2, 0, &mut random)?;
    let mut samples = Samples::new();
    for (place, texts) in authors[..candidates].iter_mut().enumerate() {
        samples.insert(place.to_string(), texts.drain(..SAMPLES.min(texts.len() / 2)).map(Into::into).collect());
    }
    let texts: Vec<Vec<Vec<&str>>> =
        authors[..count].iter().map(|texts| texts.iter().map(|text| own_sentences(text)).collect()).collect();
    let lengths: Vec<Vec<usize>> = texts.iter().map(|own| own.iter().map(Vec::len).collect()).collect();
    let runs = splice(&lengths, random.random_range(runs.clone()), run_lengths.clone(), &mut random);
    let sentences = |Run { writer, text, sentences }: Run| {
        texts[writer][text][sentences].iter().map(move |&sentence| (writer, sentence.to_owned()))
    };
    let document: Document = runs.into_iter().flat_map(sentences).unzip();
    (!document.0.is_empty()).then_some((samples, document))
}

fn highlight(bench: &mut Bench, sentences: &[String], authors: Option<Samples>) -> Result<Highlighting> {
    let request = Request::Highlight {
        text: None,
        sentences: Some(sentences.to_vec()),
        authors,
        kind: Kind::Article,
        pins: Vec::new(),
    };
    let Reply::Highlighting(highlighting) = bench.ask(&request)? else { unreachable!("highlighting was asked for") };
    Ok(highlighting)
}
