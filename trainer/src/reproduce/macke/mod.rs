//! Macke and Hirshman: who wrote one sentence, by naive Bayes and by a recursive network over its parse tree.

mod brackets;
mod chart;
mod forest;
mod network;
mod parser;
mod picture;
mod recipe;
mod sentences;
mod systems;
mod tables;
mod tree;
mod treebank;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use inkprint_engine::Engine;
use rayon::prelude::*;

use super::Common;
use super::kept::Kept;
use super::words::WordVectors;
use crate::evaluate::sentences::{AUTHORS, FOLDS, SMOOTHINGS};
use crate::files::write_atomically;
use crate::metrics::Confusion;
use crate::report::{Report, Table};
use network::Variant;
use parser::Parser;
use recipe::Recipe;
use sentences::Corpus;
use systems::{Fold, Workshop};
use tables::Contest;

#[derive(clap::Args)]
pub struct Options {
    /// Corpora, such as one from `inkprint wiki --corpus`. Each has tables of its own
    #[arg(value_name = "CORPUS", required = true)]
    corpora: Vec<PathBuf>,
    /// Files of bracketed trees, or JSON Lines with one as "tree", to train the parser on
    #[arg(long, value_name = "FILE", num_args = 1.., required_unless_present = "parsed")]
    treebank: Vec<PathBuf>,
    /// The corpora's texts are bracketed trees already
    #[arg(long, conflicts_with = "treebank")]
    parsed: bool,
    /// Train only these, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    networks: Vec<Variant>,
    #[command(flatten)]
    common: Common,
}

pub fn run(Options { corpora, treebank, parsed, networks, common }: Options) -> Result<()> {
    let (folder, networks) =
        (common.folder("macke"), if networks.is_empty() { Variant::value_variants() } else { &networks });
    let path = folder.join("report.html");
    let report = Report::at(&path, "Deep sentence-level authorship attribution, reproduced", "--run")?;
    let (recipe, recipe_name): (Recipe, _) = common.recipe(recipe::FULL, recipe::SMALL)?;
    let mut corpora: Vec<Corpus> =
        corpora.iter().map(|path| Corpus::read(path, recipe.texts.get(), parsed)).collect::<Result<_>>()?;
    let (treebanks, mut engine) = (treebank::read(&treebank)?, common.model.load()?);
    let (word_vectors, kept) =
        (&WordVectors::load(common.glove.as_deref(), &recipe.base, &common.models())?, &Kept::new(&folder)?);

    let mut parsing = None;
    if !parsed {
        let trees = treebanks.iter().flat_map(|treebank| &treebank.training).collect();
        let parser = Parser::train(trees, &recipe.parser, word_vectors, recipe.seed, kept)?;
        parsing = Some(tables::parsing(&parser, &treebanks)?);
        for Corpus { sentences, .. } in &mut corpora {
            let trees = parser.parse(&sentences.iter().map(|sentence| &sentence.tree.words[..]).collect::<Vec<_>>())?;
            sentences.iter_mut().zip(trees).for_each(|(sentence, tree)| sentence.tree = tree);
        }
    }
    let (workshop, mut results) =
        (Workshop { recipe: &recipe.networks, seed: recipe.seed, word_vectors, kept }, Vec::new());
    for corpus in &corpora {
        let mut sizes = AUTHORS.map(|size| size.min(corpus.authors.len())).to_vec();
        sizes.dedup();
        let contests = sizes.into_iter().map(|size| contest(corpus, size, networks, &workshop, &mut engine));
        results.push((tables::frequent_words(corpus), contests.collect::<Result<Vec<Contest>>>()?));
    }

    for (number, contest) in (1..).zip(results.iter().flat_map(|(_, contests)| contests)) {
        let svg = picture::confusions(&contest.systems).into_string();
        write_atomically(&folder.join(format!("confusions-{number}.svg")), svg.as_bytes())?;
    }
    report.write(tables::body(&recipe_name, parsing.as_ref(), &results))?;
    eprintln!("These figures are from {recipe_name}.");
    parsing.iter().try_for_each(Table::print)?;
    for (words, contests) in &results {
        contests.iter().try_for_each(|contest| contest.table().print())?;
        words.print()?;
    }
    Ok(())
}

fn contest(
    corpus: &Corpus,
    authors: usize,
    networks: &[Variant],
    workshop: &Workshop,
    engine: &mut Engine,
) -> Result<Contest> {
    let fold = |fold: usize| {
        let (test, training) = corpus.of(authors).iter().partition(|sentence| sentence.fold == fold);
        Fold { authors, training, test }
    };
    let folds: Vec<Fold> = (0..FOLDS).map(fold).filter(|fold| !fold.test.is_empty()).collect();
    let row = |name: String, guesses: Vec<Vec<usize>>| {
        let truths = folds.iter().flat_map(|fold| &fold.test).map(|sentence| sentence.author);
        (name, Confusion::of(authors, truths.zip(guesses.concat())))
    };
    let bayes = |smoothing: f32| {
        row(format!("Naive Bayes, add {smoothing}"), folds.iter().map(|fold| fold.naive_bayes(smoothing)).collect())
    };
    let mut systems = SMOOTHINGS.map(bayes).into_iter().collect::<Vec<_>>();
    for &variant in networks {
        let guesses = folds.par_iter().map(|fold| fold.network(variant, workshop)).collect::<Result<_>>()?;
        systems.push(row(variant.title().to_owned(), guesses));
    }
    systems.push(row("Inkprint".to_owned(), folds.iter().map(|fold| fold.inkprint(engine)).collect::<Result<_>>()?));
    Ok(Contest {
        title: format!("{}: {authors} authors, {} sentences", corpus.name, corpus.of(authors).len()),
        systems,
    })
}
