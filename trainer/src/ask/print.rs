//! Replies, for people at a terminal.

use std::io::{Result, Write};

use anstyle::{AnsiColor, Style};
use inkprint_engine::prepare::oddities;
use inkprint_protocol::case::{Answer, Shelf};
use inkprint_protocol::wording::{CAVEAT, Finding, Remark, percent, references_used, rows};
use inkprint_protocol::{Extent, Probabilities, Reply};

use super::{findings, highlighted};

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn answer(answer: &Answer, shows_asides: bool, out: &mut impl Write) -> Result<()> {
    let draft = &answer.draft;
    // `first` is the place on the shelf of the extent's first text.
    let extent = |title: &str, extent: &Extent, (shelf, first): (Shelf, usize), out: &mut dyn Write| {
        let hint = if shows_asides || extent.set_aside.is_empty() { "" } else { " (see --set-aside)" };
        writeln!(out, "{}: {extent}{hint}", shown(title))?;
        extent.set_aside.iter().filter(|_| shows_asides).try_for_each(|aside| {
            let (name, text) = (answer.name(shelf, first + aside.text), &draft.shelf(shelf)[first + aside.text].text);
            writeln!(
                out,
                "  {}, in {}: {FAINT}{}{FAINT:#}",
                aside.why,
                shown(&name),
                shown(&text[aside.start..aside.end])
            )
        })
    };
    let watermark = |place: usize| Vec::from_iter(Remark::watermark(&oddities::find(&draft.questioned[place].text)));
    match &answer.reply {
        Reply::Comparison(comparison) => {
            finding(&answer.finding(), out)?;
            if answer.is_judged() {
                let ([different, same], ratio) = (comparison.thresholds, comparison.log10_lr);
                writeln!(
                    out,
                    "log10 likelihood ratio: {ratio:+.2} (different up to {different:+.2}, same from {same:+.2})"
                )?;
            }
            extent("Known", &comparison.known, (Shelf::Writer(0), 0), out)?;
            extent("Questioned", &comparison.questioned, (Shelf::Questioned, 0), out)?;
            if !answer.is_judged() {
                return Ok(());
            }
            if !draft.references.is_empty() {
                writeln!(out, "References: {}", references_used(comparison.references, draft.references.len()))?;
            }
            writeln!(out)?;
            remarks([watermark(0), answer.remarks()].concat(), out)?;
        }
        Reply::Attributions { results, candidates } => {
            let places = draft.candidates();
            let namer = |name: &String| {
                let shelf = Shelf::Writer(places[name]);
                move |place: usize| answer.name(shelf, place)
            };
            for (place, result) in results.iter().enumerate() {
                extent(&answer.name(Shelf::Questioned, place), &result.questioned, (Shelf::Questioned, place), out)?;
                finding(&result.finding(), out)?;
                if result.reason.is_none() {
                    table(&result.probabilities, out)?;
                }
                remarks([watermark(place), result.remarks(&namer(&result.best))].concat(), out)?;
            }
            candidates
                .iter()
                .try_for_each(|(name, own)| extent(name, &own.extent, (Shelf::Writer(places[name]), 0), out))?;
            writeln!(
                out,
                "The figures assume that, beforehand, an outsider was as likely as all candidates together.\n"
            )?;
            remarks(
                candidates.iter().flat_map(|(name, own)| own.remarks(&namer(name))).chain(answer.restored()).collect(),
                out,
            )?;
        }
        Reply::Highlighting(highlighting) => {
            finding(&answer.finding(), out)?;
            if !answer.is_judged() {
                return Ok(());
            }
            if !highlighting.is_unsplit() {
                highlighted::strip(highlighting, out)?;
            }
            highlighted::sentences(&draft.questioned[0].text, highlighting, out)?;
            remarks([watermark(0), answer.remarks()].concat(), out)?;
        }
        Reply::Map(map) => {
            finding(&answer.finding(), out)?;
            findings::map(answer, map, out)?;
        }
        _ => unreachable!("no job gets this reply"),
    }
    findings::evidence(answer, out)?;
    writeln!(out, "{FAINT}{CAVEAT}{FAINT:#}")
}

fn finding(finding: &Finding, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{BOLD}{}.{BOLD:#}\n{}\n", shown(&finding.headline), shown(&finding.detail))
}

pub fn remarks(remarks: Vec<Remark>, out: &mut impl Write) -> Result<()> {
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
