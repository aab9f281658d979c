//! `cargo xtask bench`: times the built page in Chromium and the command line, and a peer in the same run.

mod corpus;
mod costs;
mod features;
mod peer;
mod runtime;
mod stopwatch;
mod verdicts;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use corpus::Corpus;
use peer::Peer;

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// JSON Lines with "author" and "text", packed with zstd: 50 authors and 600,000 words at least
    corpus: PathBuf,
    /// A folder in which transformers.js is installed, with a bench.mjs that times it
    #[arg(long, value_name = "FOLDER")]
    peer: Option<PathBuf>,
    /// Only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Runtime,
    Verdicts,
    Visits,
    Memory,
    Features,
}

fn main() {
    let Options { corpus, peer, only } = Options::parse();
    let (mut corpus, peer) = (Corpus::read(&corpus), peer.map(Peer::new));
    println!("| what | measured | against | ratio |\n| --- | --- | --- | --- |");
    for part in Part::value_variants().iter().filter(|part| only.is_empty() || only.contains(part)) {
        match part {
            Part::Runtime => runtime::time(peer.as_ref()),
            Part::Verdicts => verdicts::time(&mut corpus, peer.as_ref()),
            Part::Visits => costs::visits(peer.as_ref()),
            Part::Memory => costs::memory(&mut corpus),
            Part::Features => features::time(&corpus),
        }
    }
}

/// `against` says what the other figure is.
fn row(what: &str, unit: &str, measured: f64, against: Option<(&str, f64)>) {
    let figure = |value: f64| format!("{value:.0$} {unit}", usize::from(value < 100.0 && unit == "MB"));
    let rest =
        against.map_or(" |".to_owned(), |(name, other)| format!("{name}: {} | {:.2}", figure(other), measured / other));
    println!("| {what} | {} | {rest} |", figure(measured));
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
