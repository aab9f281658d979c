//! From wikitext to the prose that a reader sees, in one pass.
//!
//! Histories are full of brackets that never close, on which a parser that backtracks takes exponential time.

use std::borrow::Cow;

/// Tags whose content is not the page's prose.
const HIDDEN_TAGS: [&str; 12] = [
    "ref",
    "references",
    "gallery",
    "math",
    "chem",
    "timeline",
    "imagemap",
    "pre",
    "source",
    "syntaxhighlight",
    "table",
    "score",
];
const HIDDEN_LINKS: [&str; 3] = ["file", "image", "category"];
/// Templates that show their last argument.
const WRAPPERS: [&str; 6] = ["lang", "transl", "transliteration", "nowrap", "nobr", "small"];
/// Nothing that was meant nests deeper.
const DEEPEST: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    Template,
    Table,
    Link,
    Address,
}

/// What a line of wikitext is part of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    Prose,
    Heading,
    /// Of a list, or indented.
    Item,
}

/// The wikitext without its templates, tables, notes, pictures and tags, and with each link as its label.
pub fn strip(wikitext: &str) -> String {
    let (mut shown, mut rest) = (String::with_capacity(wikitext.len()), wikitext);
    let mut open: Vec<(Bracket, usize)> = Vec::new();
    let mut unclosed = [false; HIDDEN_TAGS.len()];
    while let Some(place) = rest.bytes().position(|byte| IS_MARK[usize::from(byte)]) {
        shown.push_str(&rest[..place]);
        rest = &rest[place..];
        let starts_line =
            || shown.bytes().rev().take(8).find(|byte| !b" :".contains(byte)).is_none_or(|byte| byte == b'\n');
        let innermost = open.last().map(|&(bracket, _)| bracket);
        let (opened, closed, length) = match rest.as_bytes() {
            [b'{', b'{', ..] => (Some(Bracket::Template), None, 2),
            [b'{', b'|', ..] if starts_line() => (Some(Bracket::Table), None, 2),
            [b'[', b'[', ..] => (Some(Bracket::Link), None, 2),
            [b'[', ..] if ["[http", "[ftp:", "[//"].iter().any(|start| rest.starts_with(start)) => {
                (Some(Bracket::Address), None, rest.find([' ', '\n', ']', '<']).unwrap_or(rest.len()))
            }
            [b'}', b'}', ..] => (None, Some(Bracket::Template), 2),
            [b'|', b'}', ..] if innermost != Some(Bracket::Template) && starts_line() => {
                (None, Some(Bracket::Table), 2)
            }
            [b']', ..] if innermost == Some(Bracket::Address) => (None, innermost, 1),
            [b']', b']', ..] => (None, Some(Bracket::Link), 2),
            [b'\'', b'\'', ..] => (None, None, rest.len() - rest.trim_start_matches('\'').len()),
            [b'_', b'_', ..] if let Some(length) = switch(rest) => (None, None, length),
            [b'<', ..] if let Some(length) = tag(rest, &mut unclosed) => {
                shown.extend(rest.starts_with("<br").then_some(' '));
                (None, None, length)
            }
            _ => {
                shown.push_str(&rest[..1]);
                (None, None, 1)
            }
        };
        rest = &rest[length..];
        if let Some(bracket) = opened {
            if open.len() == DEEPEST {
                open.remove(0);
            }
            open.push((bracket, shown.len()));
        } else if let Some(depth) = open.iter().rposition(|&(bracket, _)| Some(bracket) == closed) {
            let (bracket, start) = open[depth];
            let label = label(bracket, &shown[start..]).into_owned();
            open.truncate(depth);
            shown.truncate(start);
            shown.push_str(&label);
        }
    }
    shown + rest
}

const IS_MARK: [bool; 256] = {
    let (mut table, mut marks) = ([false; 256], b"{}[]|<'_".as_slice());
    while let [mark, rest @ ..] = marks {
        (table[*mark as usize], marks) = (true, rest);
    }
    table
};

/// What is shown for a pair of brackets.
fn label(bracket: Bracket, inside: &str) -> Cow<'_, str> {
    let mut parts = inside.split('|').map(str::trim);
    let first = parts.next().unwrap_or_default();
    let is_any = |names: &[&str], name: &str| names.iter().any(|known| known.eq_ignore_ascii_case(name.trim()));
    let is_language = |name: &str| {
        let code = name.split('-').next().unwrap_or_default();
        !inside.contains('|')
            && (name == "simple" || (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_lowercase()))
    };
    let is_hidden = |(space, _): (&str, &str)| is_any(&HIDDEN_LINKS, space) || is_language(space);
    match bracket {
        Bracket::Address => inside.trim_start().into(),
        Bracket::Link if first.split_once(':').is_some_and(is_hidden) => "".into(),
        Bracket::Link => {
            parts.next_back().filter(|label| !label.is_empty()).unwrap_or(first.trim_start_matches(':')).into()
        }
        Bracket::Template if is_any(&WRAPPERS, first) => {
            parts.rfind(|part| !part.contains('=')).unwrap_or_default().into()
        }
        Bracket::Template if is_any(&["convert", "cvt"], first) => parts.take(2).collect::<Vec<_>>().join(" ").into(),
        Bracket::Template | Bracket::Table => "".into(),
    }
}

/// The length of a switch such as `__TOC__`.
fn switch(text: &str) -> Option<usize> {
    let rest = text[2..].trim_start_matches(|c: char| c.is_ascii_uppercase()).strip_prefix("__")?;
    Some(text.len() - rest.len())
}

/// The length of a comment or a tag, with its content if that is hidden. `unclosed` saves searching twice in vain.
fn tag(text: &str, unclosed: &mut [bool]) -> Option<usize> {
    if text.starts_with("<!--") {
        return Some(text.find("-->").map_or(text.len(), |end| end + 3));
    }
    let length = |text: &str| {
        memchr::memchr2(b'<', b'>', &text.as_bytes()[1..])
            .filter(|&end| text.as_bytes()[end + 1] == b'>')
            .map(|end| end + 2)
    };
    let name = |text: &'_ str| text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if name(text[1..].trim_start_matches('/')) == 0 {
        return None;
    }
    let (end, is_named) = (length(text)?, |text: &str, known: &str| text[..name(text)].eq_ignore_ascii_case(known));
    let hidden = HIDDEN_TAGS.iter().position(|known| is_named(&text[1..], known));
    let Some(hidden) = hidden.filter(|&hidden| !unclosed[hidden] && !text[..end].ends_with("/>")) else {
        return Some(end);
    };
    let closes =
        |&start: &usize| text[start + 1..].strip_prefix('/').is_some_and(|rest| is_named(rest, HIDDEN_TAGS[hidden]));
    let closing = memchr::memchr_iter(b'<', text.as_bytes()).find(closes);
    unclosed[hidden] = closing.is_none();
    Some(closing.map_or(end, |start| start + length(&text[start..]).unwrap_or(2)))
}

/// The paragraphs of stripped text, still with their line breaks and entities.
pub fn blocks(stripped: &str) -> impl Iterator<Item = (Form, &str)> {
    let form = |line: &str| match line.as_bytes() {
        [b'=', ..] => Some(Form::Heading),
        [b'*' | b'#' | b':' | b';', ..] => Some(Form::Item),
        [b'-', b'-', b'-', b'-', ..] => None,
        _ => (!line.trim().is_empty()).then_some(Form::Prose),
    };
    let mut rest = stripped;
    let block = move || {
        let mut lines = rest.split_inclusive('\n');
        let first = lines.next()?;
        let continued = lines.take_while(|line| form(first) == Some(Form::Prose) && form(line) == Some(Form::Prose));
        let block;
        (block, rest) = rest.split_at(first.len() + continued.map(str::len).sum::<usize>());
        Some(form(first).filter(|_| !first.starts_with("#REDIRECT")).map(|form| (form, block)))
    };
    std::iter::from_fn(block).flatten()
}

/// A block as one line of plain text.
pub fn plain(form: Form, block: &str) -> String {
    let unmarked = match form {
        Form::Prose => block,
        Form::Heading => block.trim().trim_matches('='),
        Form::Item => block.trim_start_matches(['*', '#', ':', ';']),
    };
    html_escape::decode_html_entities(unmarked).split_whitespace().collect::<Vec<_>>().join(" ")
}
