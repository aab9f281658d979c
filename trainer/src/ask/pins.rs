//! `--pin NAME=3-5`: sentences that the user knows the writer of.

use anyhow::{Context, Result, ensure};
use inkprint_engine::prepare::prepare_marked;
use inkprint_protocol::{Pin, Text};

pub fn read(arguments: &[String], text: &Text) -> Result<Vec<Pin>> {
    let sentences = prepare_marked(text, &text.marks);
    let pin = |argument: &String| {
        let parse = || {
            let (name, numbers) = argument.rsplit_once('=')?;
            let (first, last) = numbers.split_once(['-', '–']).unwrap_or((numbers, numbers));
            Some((name.trim(), first.trim().parse::<usize>().ok()?, last.trim().parse::<usize>().ok()?))
        };
        let (name, first, last) = parse().with_context(|| format!("--pin {argument} is not NAME=N or NAME=N-M"))?;
        ensure!(
            (1..=last).contains(&first) && last <= sentences.len(),
            "--pin {argument} does not name sentences of the document, which has {}",
            sentences.len()
        );
        Ok(Pin { start: sentences[first - 1].span.start, end: sentences[last - 1].span.end, name: name.to_owned() })
    };
    arguments.iter().map(pin).collect()
}
