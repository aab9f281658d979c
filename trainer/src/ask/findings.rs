//! Evidence, maps, readings and vectors, for people at a terminal.

use std::io::{Result, Write};
use std::sync::Arc;

use inkprint_protocol::case::Answer;
use inkprint_protocol::wording::{HABITS_EXPLAINED, Remark, per_thousand};
use inkprint_protocol::{Document, Map, Passage, Screening};

use super::print::{BOLD, FAINT, remarks, shown};

pub fn evidence(answer: &Answer, out: &mut impl Write) -> Result<()> {
    let Some((evidence, (_, verdict, log10_lr))) = answer.evidence.as_ref().zip(answer.subject()) else {
        return Ok(());
    };
    if let Some(reason) = &evidence.reason {
        return writeln!(out, "{reason}\n");
    }
    for (title, is_shared) in [("Shared habits", true), ("Habits that differ", false)] {
        writeln!(out, "{BOLD}{title:32}{:>12}{:>9}{:>10}{:>8}{BOLD:#}", "questioned", "known", "ordinary", "weight")?;
        for habit in evidence.habits.iter().filter(|habit| (habit.weight > 0.0) == is_shared) {
            let [questioned, known, ordinary] =
                [habit.questioned.rate, habit.known.rate, habit.ordinary].map(per_thousand);
            writeln!(
                out,
                "{:32}{questioned:>12}{known:>9}{ordinary:>10}{:>+8.2}",
                shown(&habit.to_string()),
                habit.weight
            )?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{FAINT}{HABITS_EXPLAINED}{FAINT:#}\n")?;
    remarks(evidence.remarks(verdict, log10_lr), out)
}

pub fn map(answer: &Answer, map: &Map, out: &mut impl Write) -> Result<()> {
    for (title, members) in answer.lists(map) {
        writeln!(out, "{BOLD}{title}{BOLD:#}")?;
        members.iter().try_for_each(|member| writeln!(out, "  {}", shown(member)))?;
        writeln!(out)?;
    }
    Ok(())
}

pub fn screening(document: &Document, screening: &Screening, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}: {}", document.title().unwrap_or_default(), screening.extent)?;
    for (name, value) in document.source.iter().flat_map(|source| &source.metadata) {
        writeln!(out, "{FAINT}{name}: {}{FAINT:#}", shown(value))?;
    }
    writeln!(out)?;
    for paragraph in screening.paragraphs(&document.text) {
        for run in paragraph.chunk_by(|a, b| a.why == b.why) {
            let (Passage { start, why, .. }, end) = (run[0], run[run.len() - 1].end);
            match (why, shown(&document.text[start..end])) {
                (Some(why), text) => writeln!(out, "{FAINT}[{why}] {text}{FAINT:#}")?,
                (None, text) => writeln!(out, "{text}")?,
            }
        }
        writeln!(out)?;
    }
    remarks(Vec::from_iter(Remark::watermark(&screening.oddities)), out)
}

pub fn vectors(documents: &[Arc<Document>], vectors: &[Vec<f32>], out: &mut impl Write) -> Result<()> {
    documents.iter().zip(vectors).try_for_each(|(document, vector)| {
        let values: Vec<String> = vector.iter().map(|value| format!("{value:.5}")).collect();
        writeln!(out, "{}\t{}", shown(&document.title().unwrap_or_default()), values.join(" "))
    })
}
