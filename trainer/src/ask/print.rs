//! Replies, for people at a terminal.

use std::io::{Result, Write};

use anstyle::{AnsiColor, Style};
use inkprint_protocol::wording::{CAVEAT, Finding, Remark, percent, references_used, rows};
use inkprint_protocol::{Extent, Probabilities, Reply, Request};

use super::highlighted;

const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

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
                    table(&result.probabilities, out)?;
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
            if highlighting.reason.is_some() {
                return Ok(());
            }
            if !highlighting.is_unsplit() {
                highlighted::strip(highlighting, out)?;
            }
            highlighted::sentences(text, highlighting, out)?;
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

fn table(probabilities: &Probabilities, out: &mut impl Write) -> Result<()> {
    for (name, probability) in rows(probabilities) {
        writeln!(out, "{:>6}  {}", percent(probability), shown(&name))?;
    }
    writeln!(out)
}

/// On one line, and with no control character that a terminal would obey.
pub fn shown(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(char::is_control, "\u{fffd}")
}
