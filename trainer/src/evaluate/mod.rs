//! `inkprint evaluate`: how a model does on a labelled corpus, asked as a user would ask it.

mod elsewhere;
mod highlights;
mod lineups;
mod map;
mod pairs;
mod plots;
mod report;
pub mod sentences;
pub mod sets;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use inkprint_engine::Engine;
use inkprint_engine::prepare::prepare;
use inkprint_protocol::{Reply, Request};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::corpus::{self, Outlet, excerpt, random};
use crate::report::{Report, Table};

/// Trials draw on no more, so that they meet the same texts again and each is encoded once.
const AUTHORS_AN_OUTLET: usize = 70;
const TEXTS_AN_AUTHOR: usize = 12;

#[derive(clap::Args)]
pub struct Options {
    /// JSON Lines, CSV or a folder for each author. The model must not have been trained on its authors
    corpus: PathBuf,
    /// The report to write, one HTML file
    #[arg(long, value_name = "FILE", default_value = "evaluation.html")]
    report: PathBuf,
    /// How many cases each row of the tables has; a spliced document counts as six
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(12..=100_000))]
    cases: u32,
    /// Instead, score these vectors beside the model's: JSON Lines with a list of numbers for each text, in order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["report", "cases"])]
    vectors: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    model: crate::ask::Model,
}

/// The model, and the authors that it is tried on.
struct Bench {
    engine: Engine,
    outlets: Vec<Outlet>,
    cases: usize,
    seed: u64,
}

pub fn run(options: Options) -> Result<()> {
    if let Some(vectors) = &options.vectors {
        return elsewhere::table(&options.corpus, vectors, &mut options.model.load()?, options.seed)?.print();
    }
    let report = Report::at(&options.report, report::TITLE, "--report")?;
    let mut outlets = corpus::outlets(&options.corpus)?;
    ensure!(!outlets.is_empty(), "evaluation needs two authors of one outlet, each with two texts");
    let prolific = sentences::most_prolific(&outlets, sentences::MOST_TEXTS);
    let mut random = random(options.seed, "evaluate", 0);
    for outlet in &mut outlets {
        outlet.authors.shuffle(&mut random);
        outlet.authors.truncate(AUTHORS_AN_OUTLET);
        for author in &mut outlet.authors {
            author.texts.shuffle(&mut random);
            author.texts.truncate(TEXTS_AN_AUTHOR);
        }
    }
    let mut bench = Bench { engine: options.model.load()?, outlets, cases: options.cases as usize, seed: options.seed };
    let (pairs, lineups, map) = (pairs::try_all(&mut bench)?, lineups::try_all(&mut bench)?, map::draw(&mut bench)?);
    let (sentences, (highlights, forecasts)) =
        (sentences::try_all(&mut bench, &prolific)?, highlights::try_all(&mut bench)?);

    let tables = [pairs::table(&pairs), lineups, sentences, highlights];
    let corpus = options.corpus.file_name().unwrap_or_default().to_string_lossy();
    report.write(report::body(&corpus, &bench, &tables, &pairs, &forecasts, &map)?)?;
    tables.iter().try_for_each(Table::print)
}

pub fn ask(engine: &mut Engine, request: &Request) -> Result<Reply> {
    match pollster::block_on(engine.answer(request, &|_| ())) {
        Reply::Error { error } => bail!(error),
        reply => Ok(reply),
    }
}

impl Bench {
    fn ask(&mut self, request: &Request) -> Result<Reply> {
        ask(&mut self.engine, request)
    }

    /// The shuffled texts of every author of one outlet. The first `count` authors have `texts` texts at least.
    fn draw(&self, count: usize, texts: usize, others: usize, random: &mut ChaCha8Rng) -> Option<Vec<Vec<&String>>> {
        let fit = self.outlets.iter().filter(|outlet| {
            let ample = outlet.authors.iter().filter(|author| author.texts.len() >= texts);
            ample.count() >= count && outlet.authors.len() >= count + others
        });
        let outlet = *fit.collect::<Vec<_>>().choose_weighted(random, |outlet| outlet.weight).ok()?;
        let mut authors: Vec<Vec<&String>> =
            outlet.authors.iter().map(|author| author.texts.iter().collect()).collect();
        authors.shuffle(random);
        authors.sort_by_key(|own| own.len() < texts);
        authors[count..].shuffle(random);
        authors.iter_mut().for_each(|own| own.shuffle(random));
        Some(authors)
    }
}

/// Whole sentences of a text, as they were given.
fn cut(text: &str, words: usize, random: &mut ChaCha8Rng) -> String {
    let sentences = excerpt(text, words, random);
    let span = sentences.first().zip(sentences.last()).map(|(first, last)| first.span.start..last.span.end);
    text[span.unwrap_or_default()].to_owned()
}

/// As they were given, without those that quote anyone.
pub fn own_sentences(text: &str) -> Vec<&str> {
    let own = prepare(text).into_iter().filter(|sentence| sentence.words > 0 && sentence.quoted_words == 0);
    own.map(|sentence| &text[sentence.span]).collect()
}
