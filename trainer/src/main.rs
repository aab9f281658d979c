//! The `inkprint` command.

mod allocator;
mod ask;
mod checkpoint;
mod corpus;
mod discriminant;
mod evaluate;
mod export;
mod files;
mod metrics;
mod model_folder;
mod naive_bayes;
mod pack;
mod progress;
mod recipe;
mod report;
mod reproduce;
mod svm;
mod train;
mod wiki;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

/// Who wrote this? Compares writing styles, and trains the model that does so.
#[derive(Parser)]
#[command(name = "inkprint", version)]
enum Command {
    #[command(flatten)]
    Ask(ask::Question),
    /// Answer JSON requests from standard input, one a line
    Batch(ask::Model),
    /// Trace who wrote each sentence of a wiki page through its history
    Wiki(wiki::Options),
    /// Fine-tune a style model
    Train(train::Options),
    /// Make a model of a run: int8 weights, tokenizer, calibration and manifest
    Export(export::Options),
    /// Try a model on a labelled corpus, and write a report with plots
    Evaluate(evaluate::Options),
    /// Run the systems of a paper that Inkprint grew from, and print its tables with Inkprint beside them
    #[command(subcommand)]
    Reproduce(reproduce::Paper),
    /// Gather all that some recipes need in one folder, for a machine without a network
    Pack(pack::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Ask(question) => ask::run(question),
        Command::Batch(model) => ask::batch(&model),
        Command::Wiki(options) => wiki::run(options),
        Command::Train(options) => train::run(options),
        Command::Evaluate(options) => evaluate::run(options),
        Command::Reproduce(paper) => reproduce::run(paper),
        Command::Pack(options) => pack::run(options),
        Command::Export(options) => export::run(options),
    };
    match outcome {
        // A reader such as `head` may stop early, which is no failure.
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_none_or(|cause| cause.kind() != ErrorKind::BrokenPipe) =>
        {
            eprintln!("inkprint: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
