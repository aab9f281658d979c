//! The commands that ask the engine about texts.

mod batch;
mod highlighted;
mod input;
mod pins;
mod print;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use inkprint_engine::Engine;
use inkprint_protocol::{Kind, Reply, Request};

use crate::{model_folder, progress};
use input::Input;
use print::Names;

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
        options: Options,
    },
    /// Which of the candidates, if any, wrote each text?
    Attribute {
        /// A candidate's samples: a file or a folder, as NAME=PATH or just PATH. Repeat it
        #[arg(short, long = "author", value_name = "[NAME=]PATH", required = true)]
        authors: Vec<String>,
        /// Files or folders; - is standard input
        #[arg(default_value = "-")]
        questioned: Vec<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Who wrote each sentence of a document, with samples or without?
    Highlight {
        /// A candidate's samples: a file or a folder, as NAME=PATH or just PATH. Repeat it
        #[arg(short, long = "author", value_name = "[NAME=]PATH")]
        authors: Vec<String>,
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
    json: bool,
    /// Print the passages that were set aside
    #[arg(long)]
    set_aside: bool,
    #[command(flatten)]
    model: Model,
}

#[derive(clap::Args)]
pub struct Model {
    /// A folder that `inkprint export` wrote [default: the shipped model]
    #[arg(long = "model", value_name = "FOLDER")]
    folder: Option<PathBuf>,
}

impl Model {
    pub fn load(&self) -> Result<Engine> {
        match &self.folder {
            Some(folder) => Engine::from_bytes(&model_folder::read(folder)?)
                .with_context(|| format!("cannot load {}", folder.display())),
            None => Ok(Engine::from_bytes(&model_folder::shipped())?),
        }
    }
}

pub fn batch(model: &Model) -> Result<()> {
    batch::serve(&mut model.load()?, &mut std::io::stdout().lock())
}

pub fn run(question: Question) -> Result<()> {
    let is_html = matches!(question, Question::Highlight { html: true, .. });
    let (request, names, options) = read(question)?;
    let mut engine = options.model.load()?;
    let reply = {
        let bar = progress::bar("Reading", 1000);
        pollster::block_on(engine.answer(&request, &|done| bar.set_position((done * 1000.0) as u64)))
    };
    let mut output = anstream::stdout().lock();
    if options.json {
        batch::write_json(&reply, &mut output)?;
    }
    match (&request, &reply) {
        (_, Reply::Error { error }) => bail!("{error}"),
        _ if options.json => Ok(()),
        (Request::Highlight { text: Some(text), authors, .. }, Reply::Highlighting(highlighting)) if is_html => {
            let html = highlighted::html(text, highlighting, &highlighting.finding(authors.is_some()));
            Ok(writeln!(output, "{html}")?)
        }
        _ => Ok(print::reply(&request, &reply, &names, options.set_aside, &mut output)?),
    }
}

fn read(question: Question) -> Result<(Request, Names, Options)> {
    let (mut input, mut names) = (Input::default(), Names::default());
    let (request, options) = match question {
        Question::Compare { known, questioned, references, options } => {
            let known = input.texts(&known)?;
            names = Names { samples: vec![known.names], questioned: vec![questioned.display().to_string()] };
            let (questioned, references) = (input.text(&questioned)?, input.texts(&references)?.texts);
            (Request::Compare { known: known.texts, questioned, references }, options)
        }
        Question::Attribute { authors, questioned, options } => {
            let (authors, questioned) = (input.samples(&authors, &mut names.samples)?, input.texts(&questioned)?);
            names.questioned = questioned.names;
            (Request::Attribute { authors, questioned: questioned.texts }, options)
        }
        Question::Highlight { authors, thread, pins, document, options, .. } => {
            let authors = Some(input.samples(&authors, &mut names.samples)?).filter(|samples| !samples.is_empty());
            let kind = if thread { Kind::Thread } else { Kind::Article };
            let text = input.text(&document)?;
            let pins = pins::read(&pins, &text)?;
            (Request::Highlight { text: Some(text), sentences: None, authors, kind, pins }, options)
        }
        Question::Embed { texts, options } => {
            let texts = input.texts(&texts)?;
            names.questioned = texts.names;
            (Request::Embed { texts: texts.texts }, options)
        }
    };
    Ok((request, names, options))
}
