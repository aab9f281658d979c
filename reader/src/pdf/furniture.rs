//! Running heads, page numbers and footnotes, which would otherwise break into the sentences around them.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::columns::{Line, Row, rows};
use super::glyphs::Page;

const MOST_ROWS: usize = 3;
/// As shares of a page's height: a few words this near an edge are furniture, and so is small print this near.
const OUTERMOST: f32 = 0.075;
const OUTER: f32 = 0.1;
/// In ems, from baseline to baseline.
const SET_OFF: f32 = 1.7;
const MOST_WORDS: usize = 6;
const SMALL: f32 = 0.93;

/// Takes the headers and footers off the pages, and returns each once. `size` is that of the body's type.
pub fn take(pages: &mut [Page], size: f32) -> IndexSet<String> {
    let all: Vec<Vec<Row>> = pages.iter_mut().map(|page| rows(std::mem::take(&mut page.words), size)).collect();
    let outer: Vec<[Vec<Line>; 2]> =
        all.iter().map(|rows| [set_off(rows.iter(), size), set_off(rows.iter().rev(), size)]).collect();
    // The page number changes, and the rest stays in its place.
    let pattern = |line: &Line| (line.text.replace(char::is_numeric, ""), (line.y / size).round() as i32);
    let mut counts: HashMap<(String, i32), usize> = HashMap::new();
    outer.iter().flatten().flatten().for_each(|line| *counts.entry(pattern(line)).or_default() += 1);

    let mut taken = IndexSet::new();
    for (((page, rows), outer), number) in pages.iter_mut().zip(all).zip(&outer).zip(1..) {
        let [top, bottom] = page.edges;
        let is_furniture = |line: &&Line| {
            let from_edge = (line.y - top).min(bottom - line.y) / (bottom - top);
            let is_label = line.size < 1.1 * size
                && line.text.split(' ').count() <= MOST_WORDS
                && !line.text.ends_with(['.', '!', '?', ':', ',', '"', '”']);
            is_page_number(&line.text)
                || counts[&pattern(line)] > 1
                || is_label && (from_edge < OUTERMOST || line.text.ends_with(&format!(" {number}")))
                || from_edge < OUTER && line.size < SMALL * size && !begins_note(line)
        };
        let [head, foot] = outer.each_ref().map(|lines| lines.iter().take_while(is_furniture).count());
        taken.extend(outer[0][..head].iter().chain(&outer[1][..foot]).map(|line| line.text.clone()));
        taken.insert(page.slanted.join(" "));
        page.words = rows.get(head..rows.len() - foot).unwrap_or_default().concat();
    }
    taken
}

/// The first few rows, as far as a gap sets them off from the rest.
fn set_off<'a>(rows: impl Iterator<Item = &'a Row>, size: f32) -> Vec<Line> {
    let mut lines: Vec<Line> = rows.take(MOST_ROWS + 1).map(Line::of).collect();
    let is_before_gap =
        |place: &usize| lines.get(place + 1).is_none_or(|next| (next.y - lines[*place].y).abs() > SET_OFF * size);
    lines.truncate((0..lines.len().min(MOST_ROWS)).rfind(is_before_gap).map_or(0, |last| last + 1));
    lines
}

fn is_page_number(text: &str) -> bool {
    let lower = text.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    lower.len() < 20 && words.all(|word| ["page", "p", "of"].contains(&word) || word.chars().all(|c| "ivx".contains(c)))
}

fn begins_note(line: &Line) -> bool {
    line.is_marked || line.text.starts_with(|c: char| c.is_numeric() || "*†‡".contains(c))
}

/// The small print at the foot of a column. `is_below_others` says that the column is the last of several on its page.
pub fn take_footnotes(column: &mut Vec<Line>, size: f32, is_below_others: bool) -> Vec<Line> {
    let small = column.iter().rposition(|line| line.size >= SMALL * size).map_or(0, |last| last + 1);
    let starts = |place: &usize| match place.checked_sub(1) {
        _ if column[*place].is_marked => true,
        Some(before) => {
            column[*place].y - column[before].y > 1.3 * size && (*place == small || begins_note(&column[*place]))
        }
        None => is_below_others && begins_note(&column[0]),
    };
    column.split_off((small..column.len()).find(starts).unwrap_or(column.len()))
}
