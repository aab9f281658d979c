//! Replies, for people at a terminal.

use std::io::{Result, Write};

use anstyle::{AnsiColor, Style};
use inkprint_protocol::wording::{CAVEAT, Finding, Remark, percent, references_used, rows};
use inkprint_protocol::{Extent, Highlighting, Probabilities, Reply, Request};

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const COLOURS: [AnsiColor; 6] =
    [AnsiColor::Blue, AnsiColor::Yellow, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Cyan, AnsiColor::Red];

/// What the texts are called.
#[derive(Default)]
pub struct Names {
    /// By writer.
    pub samples: Vec<Vec<String>>,
    /// Those that are questioned or embedded.
    pub questioned: Vec<String>,
}

pub fn reply(request: &Request, reply: &Reply, names: &Names, shows_asides: bool, out: &mut impl Write) -> Result<()> {
    let extent = |title: &str, extent: &Extent, texts: &[String], names: &[String], out: &mut dyn Write| {
        let hint = if shows_asides || extent.set_aside.is_empty() { "" } else { " (see --set-aside)" };
        writeln!(out, "{}: {extent}{hint}", shown(title))?;
        extent.set_aside.iter().filter(|_| shows_asides).try_for_each(|aside| {
            let (name, passage) = (shown(&names[aside.text]), shown(&texts[aside.text][aside.start..aside.end]));
            writeln!(out, "  {}, in {name}: {FAINT}{passage}{FAINT:#}", aside.why)
        })
    };
    match (request, reply) {
        (_, Reply::Vectors { vectors, warnings }) => {
            warnings.iter().for_each(|warning| eprintln!("{warning}"));
            for (name, vector) in names.questioned.iter().zip(vectors) {
                writeln!(
                    out,
                    "{}\t{}",
                    shown(name),
                    vector.iter().map(|value| format!("{value:.5}")).collect::<Vec<_>>().join(" ")
                )?;
            }
            return Ok(());
        }
        (Request::Compare { known, questioned, references }, Reply::Comparison(comparison)) => {
            finding(&comparison.finding(), out)?;
            if comparison.reason.is_none() {
                let ([different, same], ratio) = (comparison.thresholds, comparison.log10_lr);
                writeln!(
                    out,
                    "log10 likelihood ratio: {ratio:+.2} (different up to {different:+.2}, same from {same:+.2})"
                )?;
            }
            extent("Known", &comparison.known, known, &names.samples[0], out)?;
            extent("Questioned", &comparison.questioned, std::slice::from_ref(questioned), &names.questioned, out)?;
            if comparison.reason.is_some() {
                return Ok(());
            }
            if !references.is_empty() {
                writeln!(out, "References: {}", references_used(comparison.references, references.len()))?;
            }
            writeln!(out)?;
            remarks(comparison.remarks(&|place| names.samples[0][place].clone()), out)?;
        }
        (Request::Attribute { authors, questioned }, Reply::Attributions { results, candidates }) => {
            for ((name, text), result) in names.questioned.chunks(1).zip(questioned.chunks(1)).zip(results) {
                extent(&name[0], &result.questioned, text, name, out)?;
                finding(&result.finding(), out)?;
                if result.reason.is_none() {
                    table(&result.probabilities, true, out)?;
                }
                let closest = &names.samples[authors.get_index_of(&result.best).expect("the closest is a candidate")];
                remarks(result.remarks(&|place| closest[place].clone()), out)?;
            }
            let candidates = || candidates.iter().zip(&names.samples);
            candidates().try_for_each(|((name, own), files)| extent(name, &own.extent, &authors[name], files, out))?;
            writeln!(
                out,
                "The figures assume that, beforehand, an outsider was as likely as all candidates together.\n"
            )?;
            let about_samples = candidates().flat_map(|((_, own), files)| own.remarks(&|place| files[place].clone()));
            remarks(about_samples.collect(), out)?;
        }
        (Request::Highlight { text: Some(text), authors, .. }, Reply::Highlighting(highlighting)) => {
            finding(&highlighting.finding(authors.is_some()), out)?;
            if !highlighting.is_worth_showing(authors.is_some()) {
                return Ok(());
            }
            table(&highlighting.shares, authors.is_some(), out)?;
            sentences(text, highlighting, out)?;
        }
        _ => unreachable!("no command asks for this reply"),
    }
    writeln!(out, "{FAINT}{CAVEAT}{FAINT:#}")
}

fn finding(finding: &Finding, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{BOLD}{}.{BOLD:#}\n{}\n", shown(&finding.headline), shown(&finding.detail))
}

fn remarks(remarks: Vec<Remark>, out: &mut impl Write) -> Result<()> {
    remarks.iter().try_for_each(|Remark { title, text, is_warning }| {
        let style = if *is_warning { BOLD.fg_color(Some(AnsiColor::Yellow.into())) } else { BOLD };
        writeln!(out, "{style}{title}.{style:#} {}\n", shown(text))
    })
}

fn table(probabilities: &Probabilities, has_outsider: bool, out: &mut impl Write) -> Result<()> {
    for (name, probability) in rows(probabilities, has_outsider) {
        writeln!(out, "{:>6}  {}", percent(probability), shown(&name))?;
    }
    writeln!(out)
}

fn sentences(text: &str, highlighting: &Highlighting, out: &mut impl Write) -> Result<()> {
    let labels: Vec<(String, Style)> = highlighting
        .sentences
        .iter()
        .map(|sentence| match sentence.writer() {
            Some((place, probability)) => (
                format!("{} {:>4}", shown(&sentence.best), percent(probability)),
                COLOURS[place % COLOURS.len()].on_default(),
            ),
            None => (sentence.unlabelled().to_owned(), FAINT),
        })
        .collect();
    let width = labels.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    for (sentence, (label, style)) in highlighting.sentences.iter().zip(labels) {
        writeln!(out, "{style}{label:>width$}{style:#}  {}", shown(&text[sentence.start..sentence.end]))?;
    }
    writeln!(out)
}

/// On one line, and with no control character that a terminal would obey.
fn shown(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(char::is_control, "\u{fffd}")
}
