//! PDF, which holds only glyphs at places: words, lines, columns and paragraphs are all inferred.

mod columns;
mod furniture;
mod glyphs;
mod hyphens;
mod paragraphs;

use std::io;

use anyhow::{Context, Result, anyhow, ensure};
use hayro_interpret::hayro_syntax::object::{Name, Object};
use hayro_interpret::hayro_syntax::{Filter, LoadPdfError, Pdf};
use inkprint_protocol::wording::listed;
use inkprint_protocol::{MOST_FILE_BYTES, MOST_WORDS, Why};

use crate::content::{Block, Content};
use columns::Line;

/// A paragraph is garbled if more of its words than this have a character that no word would have there.
const MOST_ODD_WORDS: f32 = 0.1;

pub fn read(bytes: Vec<u8>) -> Result<Content> {
    let is_whole = bytes.windows(5).rev().take(4096).any(|end| end == b"%%EOF");
    let pdf = Pdf::new(bytes).map_err(|cause| match cause {
        LoadPdfError::Decryption(_) => anyhow!("it is locked with a password: save a copy without one"),
        LoadPdfError::Invalid => anyhow!("it is damaged, or is no PDF"),
    })?;
    ensure!(is_whole, "it is damaged: its end is cut off");
    crate::admit(unpacked_bytes(&pdf)).context("unpacked")?;
    let mut pages = glyphs::pages(&pdf, MOST_WORDS).context("it has more words than one job may have")?;

    let size = median(pages.iter().flat_map(|page| &page.words).map(|word| word.size));
    let headers = furniture::take(&mut pages, size);
    let blank: Vec<usize> =
        (1..).zip(&pages).filter(|(_, page)| page.words.is_empty()).map(|(number, _)| number).collect();
    ensure!(blank.len() < pages.len(), "it has no text, as in a scan: give it a text layer, by OCR");
    let (mut body, mut notes) = (Vec::new(), Vec::new());
    for page in pages {
        let columns = columns::in_order(page.words, size);
        let count = columns.len();
        for (place, mut column) in columns.into_iter().enumerate() {
            notes.push(furniture::take_footnotes(&mut column, size, place > 0 && place + 1 == count));
            body.push(column);
        }
    }
    let spelling = hyphens::Spelling::of(body.iter().flatten().map(|line| line.text.as_str()));
    let blocks = |columns: &[Vec<Line>], why: Option<Why>| {
        let texts = paragraphs::of(columns).into_iter().map(|lines| spelling.join(&lines));
        texts
            .filter_map(|text| Block::tidy(&text, why.or(is_garbled(&text).then_some(Why::Garbled))))
            .collect::<Vec<_>>()
    };
    let mut content = Content { blocks: blocks(&body, None), ..Content::default() };
    let length = |why: Option<Why>| content.blocks.iter().filter(|own| own.why == why).map(|own| own.text.len()).sum();
    let (sound, garbled): (usize, usize) = (length(None), length(Some(Why::Garbled)));
    ensure!(garbled <= sound, "its text is garbled, by a bad font map or poor OCR: make a new text layer, by OCR");
    content.notes.extend((garbled > 0).then(|| "Some of it is garbled, and was set aside.".to_owned()));
    content.notes.extend((!blank.is_empty()).then(|| without_text(&blank)));
    content.blocks.extend(blocks(&notes, Some(Why::Footnote)));
    content.blocks.extend(headers.iter().filter_map(|text| Block::tidy(text, Some(Why::Header))));

    let about = pdf.metadata();
    for (name, value) in [("Title", &about.title), ("Author", &about.author), ("Made with", &about.creator)] {
        content.describe(name, &glyphs::text_string(value.as_deref().unwrap_or_default()));
    }
    let date = about.creation_date.map(|date| format!("{}-{:02}-{:02}", date.year, date.month, date.day));
    content.describe("Created", &date.unwrap_or_default());
    Ok(content)
}

/// The parser unpacks without a limit, so its streams are measured first. Pictures are never unpacked.
fn unpacked_bytes(pdf: &Pdf) -> u64 {
    let mut total = 0;
    for stream in pdf.objects().into_iter().filter_map(Object::into_stream) {
        if stream.dict().get::<Name>(b"Subtype").is_some_and(|kind| &*kind == b"Image") {
            continue;
        }
        let packed = stream.raw_data();
        let mut unpacked: Box<dyn io::Read> = Box::new(&*packed);
        for _ in stream.filters().iter().take_while(|filter| matches!(filter, Filter::FlateDecode)) {
            unpacked = Box::new(flate2::read::ZlibDecoder::new(unpacked));
        }
        total += io::copy(&mut io::Read::take(unpacked, MOST_FILE_BYTES + 1 - total), &mut io::sink()).unwrap_or(0);
    }
    total
}

/// A bad font map gives no character for a glyph, or one that no word has inside it.
fn is_garbled(text: &str) -> bool {
    let is_odd = |word: &&str| {
        let inner: Vec<char> = word.trim_matches(|c: char| !c.is_alphabetic()).chars().collect();
        let is_foreign = |c: char| c.is_ascii_digit() || "!\"#$%*+<=>[\\]^`{|}~".contains(c);
        word.contains(|c: char| c == '\u{fffd}' || c.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&c))
            && word.chars().count() > 1
            || !word.contains(['/', '@']) && inner.iter().any(|&c| is_foreign(c))
            || inner.first().is_some_and(|first| first.is_lowercase()) && inner.iter().skip(2).any(|c| c.is_uppercase())
    };
    let (odd, all) = (text.split(' ').filter(is_odd).count(), text.split(' ').count());
    odd >= all.min(2) && odd as f32 > MOST_ODD_WORDS * all as f32
}

fn without_text(pages: &[usize]) -> String {
    let runs = pages.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    let (noun, verb) = if pages.len() == 1 { ("Page", "has") } else { ("Pages", "have") };
    format!(
        "{noun} {} {verb} no text. A scanned page needs OCR before it can be read.",
        listed(&runs.collect::<Vec<_>>())
    )
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}
