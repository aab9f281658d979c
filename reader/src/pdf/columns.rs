//! A page's words as lines, and its lines as columns in the order of reading.

use std::ops::Range;

use super::glyphs::{SPACE, Word};
use super::median;

/// In ems: the narrowest gap between two columns, and the narrowest column.
const GUTTER: f32 = 0.8;
const NARROWEST: f32 = 8.0;
/// Fewer full lines beside a gap may be a chance of wide spaces.
const FEWEST_LINES: usize = 4;
/// Each split takes a pass over what is left, and no layout is nested more deeply.
const MOST_SPLITS: usize = 12;

/// The words on one baseline, from the left.
pub type Row = Vec<Word>;

#[derive(Debug)]
pub struct Line {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub y: f32,
    pub size: f32,
    pub first_word_width: f32,
    /// It began with a raised number or sign, as a footnote does.
    pub is_marked: bool,
}

pub fn rows(mut words: Vec<Word>, size: f32) -> Vec<Row> {
    // A dropped capital stands on a later line than the word that it begins.
    for word in words.iter_mut().filter(|word| word.size > 2.5 * size && word.text.chars().count() == 1) {
        (word.y, word.size, word.right) = (word.y - 0.68 * (word.size - size), size, word.right + size / 2.0);
    }
    words.sort_by(|a, b| a.y.total_cmp(&b.y));
    let mut rows: Vec<Row> = Vec::new();
    for word in words {
        match rows.last_mut() {
            Some(row) if word.y - row[row.len() / 2].y < 0.6 * word.size.max(row[0].size).min(1.5 * size) => {
                row.push(word)
            }
            _ => rows.push(vec![word]),
        }
    }
    for row in &mut rows {
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
        // Bold is sometimes faked by drawing twice.
        row.dedup_by(|b, a| a.text == b.text && b.left - a.left < 0.1 * a.size);
    }
    rows
}

/// `size` is that of the body's type.
pub fn in_order(words: Vec<Word>, size: f32) -> Vec<Vec<Line>> {
    let (mut columns, mut regions) = (Vec::new(), vec![(words, 0)]);
    while let Some((words, splits)) = regions.pop() {
        let mut rows = rows(words, size);
        let Some((x, beside)) = gutter(&rows, size).filter(|_| splits < MOST_SPLITS) else {
            columns.extend((!rows.is_empty()).then(|| rows.iter().map(Line::of).collect()));
            continue;
        };
        let below = rows.split_off(beside.end).concat();
        let (left, right) = rows.split_off(beside.start).into_iter().flatten().partition(|word| word.left < x);
        regions.extend([below, right, left, rows.concat()].map(|words| (words, splits + 1)));
    }
    columns
}

/// The middle of the longest gap with a column on each side, and the rows that it runs through.
fn gutter(rows: &[Row], size: f32) -> Option<(f32, Range<usize>)> {
    let margin = rows.iter().map(|row| row[0].left).fold(f32::MAX, f32::min);
    let mut edges: Vec<f32> = Vec::new();
    for (place, row) in rows.iter().enumerate() {
        let runs = row.chunk_by(|a, b| b.left - a.right < GUTTER * size);
        // On a last page, a column may have only the end of a sentence.
        let lines = runs.filter(|run| place == 0 || run[run.len() - 1].right - run[0].left > NARROWEST * size);
        edges.extend(lines.map(|run| run[0].left).filter(|left| left - margin > NARROWEST * size));
    }
    edges.sort_by(f32::total_cmp);
    edges.dedup_by(|b, a| *b - *a < 0.1 * size);

    let mut found = Vec::new();
    for edge in edges {
        let (from, to) = (edge - GUTTER * size, edge - 0.1 * size);
        let before = |row: &'_ Row| row.partition_point(|word| word.left < to);
        let end_on_left = |row: &Row| before(row).checked_sub(1).map(|last| row[last].right);
        let is_full = |row: &&Row| end_on_left(row).is_some_and(|end| end - row[0].left > 0.6 * (from - margin));
        let mut start = 0;
        for run in rows.split(|row| end_on_left(row).is_some_and(|end| end > from)) {
            let on_right = run.iter().filter(|row| before(row) < row.len()).count();
            if on_right > 0 && run.iter().filter(is_full).count() >= FEWEST_LINES {
                found.push((from, start..start + run.len()));
            }
            start += run.len() + 1;
        }
    }
    found.into_iter().rev().max_by_key(|(_, rows)| rows.len())
}

impl Line {
    pub fn of(row: &Row) -> Self {
        let by_letter =
            |part: fn(&Word) -> f32| median(row.iter().flat_map(|word| word.text.bytes().map(move |_| part(word))));
        let (y, size) = (by_letter(|word| word.y), by_letter(|word| word.size));
        let is_note_mark = |word: &Word| {
            word.size < 0.9 * size
                && word.y < y - 0.15 * size
                && word.text.chars().all(|c| c.is_numeric() || "*∗†‡§,".contains(c))
        };
        let (mut text, mut end) = (String::new(), row[0].left);
        for word in row {
            text.push_str(if word.follows_space || word.left - end > SPACE * size { " " } else { "" });
            text.push_str(if is_note_mark(word) { "" } else { &word.text });
            end = word.right;
        }
        let (left, first_word_width) = (row[0].left, row[0].right - row[0].left);
        Self {
            text: text.trim().to_owned(),
            left,
            right: end,
            y,
            size,
            first_word_width,
            is_marked: is_note_mark(&row[0]),
        }
    }
}
