//! The commands that ask about texts, and their arguments.

use std::path::PathBuf;

use super::Model;
use super::exports::Exports;
use super::input::Candidates;

#[derive(clap::Subcommand)]
pub enum Question {
    /// Did the writer of the known texts write the questioned one?
    Compare {
        /// Texts by one writer: files or folders
        #[arg(required = true)]
        known: Vec<PathBuf>,
        /// The text in question; - is standard input
        questioned: PathBuf,
        /// Texts of the same kind by other writers, which sharpen the answer: a file or a folder. Repeat it
        #[arg(short, long = "reference", value_name = "PATH")]
        references: Vec<PathBuf>,
        #[command(flatten)]
        showing: Showing,
    },
    /// Which of the candidates, if any, wrote each text?
    #[command(group = clap::ArgGroup::new("candidates").multiple(true).required(true))]
    Attribute {
        #[command(flatten)]
        candidates: Candidates,
        /// Files or folders; - is standard input
        #[arg(default_value = "-")]
        questioned: Vec<PathBuf>,
        #[command(flatten)]
        showing: Showing,
    },
    /// Who wrote each sentence of a document, with samples or without?
    #[command(group = clap::ArgGroup::new("candidates").multiple(true))]
    Highlight {
        #[command(flatten)]
        candidates: Candidates,
        /// The document is a discussion, whose writer changes often
        #[arg(long)]
        thread: bool,
        /// Sentences whose writer you know, by the numbers that this command prints. Repeat it
        #[arg(long = "pin", value_name = "NAME=N[-M]")]
        pins: Vec<String>,
        /// Print an HTML file, which holds the whole document
        #[arg(long, conflicts_with = "json")]
        html: bool,
        /// A file; - is standard input
        #[arg(default_value = "-")]
        document: PathBuf,
        #[command(flatten)]
        showing: Showing,
    },
    /// Which documents of a pile seem to share a writer?
    Map {
        /// Files or folders
        #[arg(required = true)]
        pile: Vec<PathBuf>,
        #[command(flatten)]
        showing: Showing,
    },
    /// Run a case that the page saved, and check its figures
    Rerun {
        case: PathBuf,
        #[command(flatten)]
        showing: Showing,
    },
    /// Print what is read from each file, and what is set aside
    Read {
        /// Files or folders; - is standard input
        #[arg(default_value = "-")]
        texts: Vec<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Print a style vector for each text
    Embed {
        /// Files or folders; - is standard input
        #[arg(default_value = "-")]
        texts: Vec<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
}

#[derive(clap::Args)]
pub struct Options {
    /// Print the protocol's reply
    #[arg(long)]
    pub json: bool,
    /// Print the passages that were set aside
    #[arg(long)]
    pub set_aside: bool,
    #[command(flatten)]
    pub model: Model,
}

#[derive(clap::Args)]
pub struct Showing {
    #[command(flatten)]
    pub options: Options,
    /// Print the habits behind a comparison or a line-up, and a second opinion
    #[arg(long)]
    pub evidence: bool,
    #[command(flatten)]
    pub exports: Exports,
}
