//! `inkprint wiki`: each editor's share of each sentence of a wiki page.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use inkprint_engine::wiki::{Export, Settings, next_page};
use inkprint_protocol::wording::BEGINS_LATE;
use inkprint_protocol::{Article, Probabilities};
use serde::Serialize;

use crate::files::write_atomically;
use crate::progress;

#[derive(clap::Args)]
pub struct Options {
    /// A MediaWiki export with the pages' histories: XML, plain or as gz, bz2, xz or lzma; - is standard input
    export: PathBuf,
    /// Stop at this revision, and print only its page
    #[arg(long, value_name = "ID")]
    revision: Option<u64>,
    /// Give no share to editors with a word in their name that ends in "bot"
    #[arg(long)]
    without_bots: bool,
    /// Give no share to this editor. Repeat it
    #[arg(long, value_name = "EDITOR")]
    without: Vec<String>,
    /// Also write the sentences that editors wrote alone, as a corpus for `train` and `evaluate`
    #[arg(long, value_name = "NEW_FILE")]
    corpus: Option<PathBuf>,
}

#[derive(Serialize)]
struct Line<'a> {
    page: &'a str,
    revision: u64,
    text: &'a str,
    shares: &'a Probabilities,
}

pub fn run(Options { export: path, revision, without_bots, without, corpus }: Options) -> Result<()> {
    if let Some(corpus) = &corpus {
        ensure!(!corpus.exists(), "{} is there already: choose another name for the corpus", corpus.display());
    }
    let settings = Settings { revision, without_bots, left_out: without };
    let unreadable = || format!("cannot read {}", path.display());
    let (file, length) = open(&path).with_context(unreadable)?;
    let bar = progress::bar("Tracing sentences", length as usize);
    let mut export = Export::open(BufReader::new(bar.wrap_read(file))).with_context(unreadable)?;
    let (mut documents, mut is_found) = (String::new(), false);
    while !(is_found && revision.is_some())
        && let Some(page) = next_page(&mut export, &settings).with_context(unreadable)?
    {
        if revision.is_some_and(|id| id != page.revision) {
            continue;
        }
        is_found = true;
        bar.suspend(|| print(&page.article()))?;
        for (author, texts) in corpus.iter().flat_map(|_| page.corpus()) {
            let line = |text: &String| serde_json::json!({"author": author, "outlet": page.title, "text": text});
            documents.extend(texts.iter().map(|text| format!("{}\n", line(text))));
        }
    }
    bar.finish_and_clear();
    ensure!(
        is_found,
        "{} has no {}",
        path.display(),
        revision.map_or("page".to_owned(), |id| format!("revision {id}"))
    );
    if let Some(corpus) = corpus {
        ensure!(!documents.is_empty(), "no editor wrote enough alone for a corpus");
        write_atomically(&corpus, documents.as_bytes())?;
        eprintln!("Wrote {} texts to {}.", documents.lines().count(), corpus.display());
    }
    Ok(())
}

fn open(path: &Path) -> Result<(Box<dyn Read>, u64)> {
    if path == Path::new("-") {
        return Ok((Box::new(std::io::stdin()), 0));
    }
    Ok((Box::new(File::open(path)?), path.metadata()?.len()))
}

fn print(article: &Article) -> Result<()> {
    if article.begins_late {
        eprintln!("{:?}: {BEGINS_LATE}", article.title);
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    for sentence in &article.sentences {
        let text = &article.text[sentence.start..sentence.end];
        let line = Line { page: &article.title, revision: article.revision, text, shares: &sentence.shares };
        writeln!(out, "{}", serde_json::to_string(&line)?)?;
    }
    Ok(out.flush()?)
}
