//! A highlighted document, for a terminal.

use std::io::{Result, Write};

use anstyle::{AnsiColor, Style};
use inkprint_protocol::Highlighting;
use inkprint_protocol::wording::{percent, rows};

use super::print::{FAINT, shown};

const COLOURS: [AnsiColor; 6] =
    [AnsiColor::Blue, AnsiColor::Yellow, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Cyan, AnsiColor::Red];
const LANE_CELLS: usize = 48;
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];
const SURE_FROM: f32 = 0.85;

fn colour(writer: usize) -> Style {
    COLOURS[writer % COLOURS.len()].on_default()
}

pub fn strip(highlighting: &Highlighting, out: &mut impl Write) -> Result<()> {
    for (writer, (name, share)) in rows(&highlighting.shares).into_iter().enumerate() {
        let stretches = highlighting.lane(writer);
        let shade = |cell: usize| {
            let middle = (cell as f32 + 0.5) / LANE_CELLS as f32;
            let stretch = stretches.iter().find(|stretch| (stretch.from..stretch.to).contains(&middle));
            SHADES[stretch.map_or(0, |stretch| (stretch.level * 4.0) as usize)]
        };
        let style = if writer < highlighting.shares.len() { colour(writer) } else { FAINT };
        let lane: String = (0..LANE_CELLS).map(shade).collect();
        writeln!(out, "{style}{lane}{style:#} {:>5}  {}", percent(share), shown(&name))?;
    }
    writeln!(out)
}

/// Numbered, as `--pin` counts them.
pub fn sentences(text: &str, highlighting: &Highlighting, out: &mut impl Write) -> Result<()> {
    let is_unsplit = highlighting.is_unsplit();
    let labels = highlighting.sentences.iter().map(|sentence| match sentence.writer() {
        _ if is_unsplit => (String::new(), Style::new()),
        Some((writer, probability)) => {
            let certainty = if sentence.pinned { "pin".to_owned() } else { percent(probability) };
            let style = if probability < SURE_FROM { colour(writer).dimmed() } else { colour(writer) };
            (format!("{} {certainty:>4}", shown(&sentence.best)), style)
        }
        None => (sentence.unlabelled(), FAINT),
    });
    let labels: Vec<(String, Style)> = labels.collect();
    let (width, digits) =
        (labels.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0), labels.len().to_string().len());
    for paragraph in highlighting.paragraphs(text) {
        for place in paragraph {
            let (sentence, (label, style)) = (&highlighting.sentences[place], &labels[place]);
            let wording = shown(&text[sentence.start..sentence.end]);
            write!(out, "{FAINT}{:>digits$}{FAINT:#} {style}{label:>width$}  {wording}{style:#}", place + 1)?;
            if sentence.writer().is_some() && !sentence.cues.is_empty() {
                write!(out, "  {FAINT}[{}]{FAINT:#}", shown(&sentence.cues.join(" ")))?;
            }
            writeln!(out)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
