//! Replies, for people at a terminal.

use std::io::{Result, Write};

use anstyle::{AnsiColor, Style};
use inkprint_protocol::wording::{CAVEAT, Finding, percent, rows};
use inkprint_protocol::{Highlighting, Probabilities, Reply, Request};

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const COLOURS: [AnsiColor; 6] =
    [AnsiColor::Blue, AnsiColor::Yellow, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Cyan, AnsiColor::Red];

/// `names` are those of the embedded or questioned texts.
pub fn reply(request: &Request, reply: &Reply, names: &[String], out: &mut impl Write) -> Result<()> {
    match (request, reply) {
        (_, Reply::Vectors { vectors, warnings }) => {
            warnings.iter().for_each(|warning| eprintln!("{warning}"));
            for (name, vector) in names.iter().zip(vectors) {
                writeln!(
                    out,
                    "{}\t{}",
                    shown(name),
                    vector.iter().map(|value| format!("{value:.5}")).collect::<Vec<_>>().join(" ")
                )?;
            }
            return Ok(());
        }
        (_, Reply::Comparison(comparison)) => {
            finding(&comparison.finding(), out)?;
            if comparison.reason.is_some() {
                return Ok(());
            }
            let [different, same] = comparison.thresholds;
            writeln!(
                out,
                "log10 likelihood ratio: {:+.2} (different up to {different:+.2}, same from {same:+.2})",
                comparison.log10_lr
            )?;
            writeln!(out, "Known: {}\nQuestioned: {}\n", comparison.known, comparison.questioned)?;
        }
        (_, Reply::Attributions { results }) => {
            for (name, attribution) in names.iter().zip(results) {
                writeln!(out, "{} ({})", shown(name), attribution.questioned)?;
                finding(&attribution.finding(), out)?;
                if attribution.reason.is_none() {
                    table(&attribution.probabilities, true, out)?;
                }
            }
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
