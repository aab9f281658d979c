//! Asks the engine what the command line asks, and shows the answer.

mod batch;
mod exports;
mod findings;
mod highlighted;
mod input;
mod pins;
mod print;
mod question;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};
use inkprint_engine::Engine;
use inkprint_protocol::case::{Answer, Case, Desk, Draft, Job, Writer, texts};
use inkprint_protocol::export::{Disclosure, Export};
use inkprint_protocol::{Kind, Reply, Request};

use crate::files::read_text;
use crate::{model_folder, progress};
use input::Input;
pub use print::shown;
pub use question::Question;
use question::{Options, Showing};

#[derive(clap::Args)]
pub struct Model {
    /// A folder that `inkprint export` wrote [default: the shipped model]
    #[arg(long = "model", id = "model", value_name = "FOLDER")]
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
    let (mut input, mut draft) = (Input::default(), Draft::default());
    let is_html = matches!(question, Question::Highlight { html: true, .. });
    let (job, showing) = match question {
        Question::Compare { known, questioned, references, showing } => {
            draft.writers = vec![Writer { name: String::new(), documents: input.of_one_writer(&known)? }];
            (draft.questioned, draft.references) = (vec![input.one(&questioned)?], input.all(&references)?);
            (Job::Compare, showing)
        }
        Question::Attribute { candidates, questioned, showing } => {
            (draft.writers, draft.questioned) = (input.writers(&candidates)?, input.all(&questioned)?);
            let is_about_one = showing.evidence || showing.exports.folder.is_some();
            ensure!(!is_about_one || draft.questioned.len() == 1, "--evidence and --export take one questioned text");
            (Job::Lineup, showing)
        }
        Question::Highlight { candidates, thread, pins, document, showing, .. } => {
            (draft.writers, draft.questioned) = (input.writers(&candidates)?, vec![input.one(&document)?]);
            draft.kind = if thread { Kind::Thread } else { Kind::Article };
            draft.pins = pins::read(&pins, &draft.questioned[0].text)?;
            (Job::Highlight, showing)
        }
        Question::Map { pile, showing } => {
            draft.questioned = input.all(&pile)?;
            (Job::Map, showing)
        }
        Question::Rerun { case, showing } => return work(open(&case)?.desks, &showing, false),
        Question::Read { texts, options } => {
            let (documents, mut asker) = (input.all(&texts)?, Asker::start(&options)?);
            return documents.iter().try_for_each(|document| {
                match asker.ask(&Request::Screen { text: document.text.clone() })? {
                    Reply::Screening(screening) if !options.json => {
                        Ok(findings::screening(document, &screening, &mut asker.out)?)
                    }
                    _ => Ok(()),
                }
            });
        }
        Question::Embed { texts: paths, options } => {
            let (documents, mut asker) = (input.all(&paths)?, Asker::start(&options)?);
            return match asker.ask(&Request::Embed { texts: texts(&documents) })? {
                Reply::Vectors { vectors, warnings } if !options.json => {
                    warnings.iter().for_each(|warning| eprintln!("{warning}"));
                    Ok(findings::vectors(&documents, &vectors, &mut asker.out)?)
                }
                _ => Ok(()),
            };
        }
    };
    work(vec![Desk { job, draft, figures: None }], &showing, is_html)
}

fn open(path: &Path) -> Result<Case> {
    Case::read(&read_text(path)?).map_err(Error::msg).with_context(|| format!("cannot open {}", path.display()))
}

fn work(mut desks: Vec<Desk>, Showing { options, evidence, exports }: &Showing, is_html: bool) -> Result<()> {
    // Beside answered jobs, the others are only notes.
    if desks.iter().any(|desk| desk.figures.is_some()) {
        desks.retain(|desk| desk.figures.is_some());
    }
    exports.check(&desks.iter().map(|desk| (desk.job, &desk.draft)).collect::<Vec<_>>())?;
    let (mut asker, count, mut agrees) = (Asker::start(options)?, desks.len(), true);
    for Desk { job, draft, figures } in desks {
        let reply = asker.ask(&draft.request(job).map_err(Error::msg)?)?;
        let mut answer = Answer { job, draft, reply, evidence: None, model: asker.engine.model.clone() };
        if let Some(request) = answer.explanation().filter(|_| *evidence || exports.folder.is_some())
            && let Reply::Evidence(evidence) = asker.ask(&request)?
        {
            answer.evidence = Some(evidence);
        }
        if is_html {
            let everything = Disclosure { questioned: true, ..Disclosure::default() };
            writeln!(asker.out, "{}", Export::Report.write(&answer, &everything))?;
        } else if !options.json {
            print::answer(&answer, options.set_aside, &mut asker.out)?;
        }
        exports.write(&answer, count)?;
        if let Some(saved) = figures {
            eprintln!("{}: {}", job.title(), print::shown(&answer.figures().beside(&saved)));
            agrees &= answer.figures().agree_with(&saved);
        }
    }
    ensure!(agrees, "the figures are not those of the case");
    Ok(())
}

struct Asker {
    engine: Engine,
    prints_json: bool,
    out: anstream::AutoStream<std::io::StdoutLock<'static>>,
}

impl Asker {
    fn start(options: &Options) -> Result<Self> {
        Ok(Self { engine: options.model.load()?, prints_json: options.json, out: anstream::stdout().lock() })
    }

    fn ask(&mut self, request: &Request) -> Result<Reply> {
        let reply = {
            let bar = progress::bar("Reading", 1000);
            pollster::block_on(self.engine.answer(request, &|done| bar.set_position((done * 1000.0) as u64)))
        };
        if self.prints_json {
            batch::write_json(&reply, &mut self.out)?;
        }
        match reply {
            Reply::Error { error } => bail!("{error}"),
            reply => Ok(reply),
        }
    }
}
