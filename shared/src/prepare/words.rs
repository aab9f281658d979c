//! Words with their typography folded and their original places kept.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::Fate;
use super::oddities::{is_invisible, unmasked};

/// A run of characters between spaces, punctuation included.
#[derive(Debug)]
pub struct Word {
    pub text: String,
    pub span: Range<usize>,
    pub starts_line: bool,
    pub starts_paragraph: bool,
    pub quoted: bool,
    pub fate: Fate,
}

impl Word {
    pub fn is_lexical(&self) -> bool {
        self.text.contains(char::is_alphanumeric)
    }

    /// The punctuation before the first letter or digit.
    pub fn opening(&self) -> &str {
        &self.text[..self.text.find(char::is_alphanumeric).unwrap_or(self.text.len())]
    }

    /// The punctuation after the last letter or digit.
    pub fn closing(&self) -> &str {
        &self.text[self.text.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..]
    }

    /// A bullet, or a count such as `2.`, `b)` or `(iv)`.
    pub fn is_list_mark(&self) -> bool {
        let is_count = |count: &str| {
            let is_all = |characters: &str| count.chars().all(|c| characters.contains(c));
            let is_figure = count.starts_with(char::is_numeric) && is_all("0123456789.");
            is_figure && count.split('.').all(|part| part.len() <= 2)
                || count.len() == 1 && is_all("abcdefgh")
                || !count.is_empty() && (is_all("ivx") || count != "I" && is_all("IVX"))
        };
        ["-", "*", "+", "•", "◦", "▪"].contains(&self.text.as_str())
            || self.text.trim_start_matches('(').strip_suffix(['.', ')']).is_some_and(is_count)
    }

    /// Wrapping may break a line after a hyphen, so a space there means nothing.
    fn runs_on_into(&self, next: &str) -> bool {
        self.is_lexical() && self.closing() == "-" && next.starts_with(char::is_alphanumeric)
    }
}

pub fn fold(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        let given = piece.trim_end();
        let span = start..start + given.len();
        start += piece.len();
        for part in fold_characters(given).split_whitespace() {
            let breaks = words.last().map_or(2, |last| text.get(last.span.end..span.start).map_or(0, line_breaks));
            let (starts_line, starts_paragraph) = (breaks >= 1, breaks >= 2);
            match words.last_mut() {
                Some(last) if !starts_paragraph && last.runs_on_into(part) => {
                    last.text.push_str(part);
                    last.span.end = span.end;
                }
                _ => words.push(Word {
                    text: part.to_owned(),
                    span: span.clone(),
                    starts_line,
                    starts_paragraph,
                    quoted: false,
                    fate: Fate::Unmarked,
                }),
            }
        }
    }
    words
}

fn line_breaks(gap: &str) -> usize {
    gap.matches(['\n', '\r', '\u{85}', '\u{2028}']).count() - gap.matches("\r\n").count()
        + 2 * gap.matches('\u{2029}').count()
}

fn fold_characters(given: &str) -> String {
    let folded: String = if given.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'`') {
        given.to_owned()
    } else {
        let visible = given.chars().filter(|&c| !c.is_control() && !is_invisible(c));
        // Before, because NFKC takes some marks apart; after, because it makes others.
        let plain: String = visible.map(plain_mark).nfkc().map(plain_mark).collect();
        unmasked(plain).replace('—', "--")
    };
    if folded.contains("--") { spaced_dashes(&folded) } else { folded }
}

fn plain_mark(c: char) -> char {
    match c {
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' => '"',
        '‘' | '’' | '‚' | '‛' | '‹' | '›' | '′' | '´' | '`' | 'ʼ' => '\'',
        '‐' | '‒' | '–' | '−' => '-',
        '―' => '—',
        other => other,
    }
}

fn spaced_dashes(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let runs = characters.chunk_by(|&a, &b| a == '-' && b == '-');
    runs.flat_map(|run| if run.len() > 1 { &[' ', '-', ' '] } else { run }).collect()
}
