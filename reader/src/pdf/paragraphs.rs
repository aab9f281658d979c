//! Which lines make one paragraph, across columns and pages.

use super::columns::Line;
use super::median;

/// A line, with its sides measured from its column's margin.
struct Placed<'a> {
    line: &'a Line,
    indent: f32,
    end: f32,
    starts_column: bool,
}

pub fn of(columns: &[Vec<Line>]) -> Vec<Vec<&str>> {
    let steps = columns.iter().flat_map(|column| column.windows(2)).map(|two| (two[1].y - two[0].y) / two[0].size);
    let leading = median(steps);
    let mut lines = Vec::new();
    for column in columns {
        let margin = column.iter().map(|line| line.left).fold(f32::MAX, f32::min);
        for (place, line) in column.iter().enumerate().filter(|(_, line)| !line.text.is_empty()) {
            lines.push(Placed {
                line,
                indent: line.left - margin,
                end: line.right - margin,
                starts_column: place == 0,
            });
        }
    }
    let mut paragraphs: Vec<Vec<&str>> = Vec::new();
    for (place, next) in lines.iter().enumerate() {
        match paragraphs.last_mut() {
            Some(begun) if !ends(&lines[place - begun.len()..place], next, leading) => begun.push(&next.line.text),
            _ => paragraphs.push(vec![&next.line.text]),
        }
    }
    paragraphs
}

/// A false break would cut a sentence in two, so an open one ends only as a heading or an item does.
fn ends(begun: &[Placed], next: &Placed, leading: f32) -> bool {
    let last = &begun[begun.len() - 1];
    let (size, text) = (last.line.size, last.line.text.trim_end_matches(['"', '\'', '”', '’', ')']));
    let is_closed = text.ends_with(['.', '!', '?', ':']);
    let width = begun.iter().rev().take(3).chain([next]).map(|own| own.end).fold(0.0, f32::max);
    let has_room = width - last.end > next.line.first_word_width + size;
    let is_spaced = !next.starts_column && next.line.y - last.line.y > 1.25 * leading * size.min(next.line.size);
    let is_resized = (next.line.size - size).abs() > 0.15 * size;
    match next.line.text.starts_with(char::is_lowercase) {
        true => is_closed && is_spaced,
        false if is_closed => is_spaced || has_room || next.indent > last.indent + 0.7 * size,
        false => is_spaced || has_room && (begun.len() == 1 || is_resized) || next.line.is_marked,
    }
}
