//! An e-mail: its sender's own words, apart from their signature and from the messages that they quote or forward.

use anyhow::{Context, Result, ensure};
use inkprint_protocol::Why;
use inkprint_protocol::wording::count;
use mail_parser::{MessageParser, MessagePart, PartKind};

use crate::content::{Block, Content};
use crate::html;

const CLOSINGS: [&str; 16] = [
    "all the best",
    "best",
    "best regards",
    "best wishes",
    "cheers",
    "kind regards",
    "many thanks",
    "regards",
    "sincerely",
    "thank you",
    "thanks",
    "warm regards",
    "yours",
    "yours faithfully",
    "yours sincerely",
    "yours truly",
];
/// Between dashes, or alone, each says that the rest is someone else's.
const DIVIDERS: [&str; 4] = ["original message", "forwarded message", "begin forwarded message:", "forwarded by"];
const FIELDS: [&str; 5] = ["sent:", "date:", "to:", "cc:", "subject:"];
const LONGEST_NAME_WORDS: usize = 6;
/// More than this after a closing is more of the message, and no signature.
const MOST_SIGNATURE_LINES: usize = 20;

struct Line<'a> {
    text: &'a str,
    /// Trimmed, in lower case, and without a mail program's stars for bold.
    plain: String,
    block: usize,
    why: Option<Why>,
}

pub fn read(bytes: &[u8]) -> Result<Content> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let message =
        MessageParser::default().parse(bytes).filter(|message| message.from().is_some() || message.date().is_some());
    let message = message.context("it is no e-mail: it names neither a sender nor a date")?;
    let mut blocks: Vec<Block> = message.html_body().flat_map(paragraphs).collect();
    let is_locked = blocks.is_empty() || blocks.iter().any(|block| block.text.contains("-----BEGIN PGP MESSAGE"));
    ensure!(!is_locked, "it is encrypted, or has only attachments: save what you need from it as files");
    blocks = own_words(&blocks);

    let mut content = Content { blocks, ..Content::default() };
    for (title, people) in [("From", message.from()), ("To", message.to())] {
        let people =
            people.into_iter().flat_map(|list| list.mailboxes()).filter_map(|one| one.address().or(one.name()));
        content.describe(title, &people.collect::<Vec<_>>().join(", "));
    }
    content.describe("Date", &message.date().map(|date| date.to_rfc822()).unwrap_or_default());
    content.describe("Subject", message.subject().unwrap_or_default());
    let attachments = message.attachments().len();
    content
        .notes
        .extend((attachments > 0).then(|| format!("Attachments are not read, and it has {}.", count(attachments))));
    Ok(content)
}

fn paragraphs(part: MessagePart) -> Vec<Block> {
    let text = part.text().unwrap_or_default();
    if matches!(part.kind(), PartKind::Html) {
        return html::blocks(&dom_query::Document::from(&*text));
    }
    let lines: Vec<&str> = text.lines().collect();
    lines.split(|line| line.trim().is_empty()).filter_map(|lines| Block::tidy(&lines.join("\n"), None)).collect()
}

fn own_words(blocks: &[Block]) -> Vec<Block> {
    let mut lines = Vec::new();
    for (place, block) in blocks.iter().enumerate() {
        for text in block.text.lines() {
            let is_quoted = text.starts_with('>') && !text.starts_with(">From ") || block.why == Some(Why::Quotation);
            let why = if is_quoted { Some(Why::EarlierMessage) } else { block.why };
            lines.push(Line { text, plain: text.replace('*', "").trim().to_lowercase(), block: place, why });
        }
    }
    mark_history(&mut lines);
    mark_signature(&mut lines);
    let joined =
        |run: &[Line]| Block::tidy(&run.iter().map(|line| line.text).collect::<Vec<_>>().join("\n"), run[0].why);
    lines.chunk_by(|a, b| (a.block, a.why) == (b.block, b.why)).filter_map(joined).collect()
}

/// Quoted lines are marked already, and answers may stand between them. Without such marks, history runs to the end.
fn mark_history(lines: &mut [Line]) {
    for place in 0..lines.len() {
        let (line, rest) = (&lines[place], &lines[place + 1..]);
        let fields = rest.iter().take(5).filter(|next| FIELDS.iter().any(|field| next.plain.starts_with(field)));
        let undashed = line.plain.trim_matches(['-', '_', ' ']);
        let is_divider =
            DIVIDERS.iter().any(|own| undashed == *own || line.plain.starts_with("--") && undashed.starts_with(own));
        let length = attribution(&lines[place..]);
        let end = match lines.get(place + length) {
            _ if line.why == Some(Why::EarlierMessage) => continue,
            _ if is_divider || line.plain.starts_with("from:") && fields.count() >= 2 => lines.len(),
            _ if length == 0 => continue,
            Some(next) if next.why == Some(Why::EarlierMessage) => place + length,
            _ => lines.len(),
        };
        lines[place..end].iter_mut().for_each(|line| line.why = Some(Why::EarlierMessage));
    }
}

/// How many lines say who wrote what follows, as in "On 3 May, the desk wrote:".
fn attribution(lines: &[Line]) -> usize {
    let is_end = |line: &Line| ["wrote:", "writes:"].iter().any(|verb| line.plain.ends_with(verb));
    let (first, is_dated) = (&lines[0], lines[0].plain.starts_with("on ") && lines[0].plain.contains(char::is_numeric));
    let is_before_quotation = lines.get(1).is_some_and(|next| next.why == Some(Why::EarlierMessage));
    // A sentence of the sender's may begin and end alike, but has no address or time of day.
    let is_stamped =
        |line: &Line| line.plain.contains('@') || line.plain.matches(':').count() > usize::from(is_end(line));
    match lines.get(1).filter(|next| is_end(next)) {
        _ if is_end(first) && (is_before_quotation || is_dated && is_stamped(first)) => 1,
        Some(next) if is_dated && next.block == first.block && (is_stamped(first) || is_stamped(next)) => 2,
        _ => 0,
    }
}

fn mark_signature(lines: &mut [Line]) {
    let mut own: Vec<&mut Line> = lines.iter_mut().filter(|line| line.why != Some(Why::EarlierMessage)).collect();
    let starts = |place: &usize| {
        let is_named = own.get(place + 1).is_none_or(|next| next.text.split_whitespace().count() <= LONGEST_NAME_WORDS);
        let plain = &own[*place].plain;
        plain == "--" || is_named && CLOSINGS.contains(&plain.trim_end_matches([',', '.', '!']))
    };
    let Some(start) = (own.len().saturating_sub(MOST_SIGNATURE_LINES).max(1)..own.len()).find(starts) else { return };
    let mut postscript = None;
    for line in &mut own[start..] {
        let first_word = line.plain.split([' ', ':']).next().unwrap_or_default().replace('.', "");
        postscript = if first_word == "ps" { Some(line.block) } else { postscript };
        line.why = line.why.or((postscript != Some(line.block)).then_some(Why::Signature));
    }
}
