//! Tells the line breaks that a writer meant, after a heading or a list's item, from those of wrapping.

use super::words::Word;

/// Nothing is wrapped narrower than the first of these, or wider than the second, in characters.
const WRAPPED_WIDTHS: [usize; 2] = [40, 200];
/// Wrapping fills more of a line than this, even in a font whose letters differ in width.
const LEAST_FILLED: f32 = 0.6;

/// Each break that was meant starts a paragraph.
pub fn mark(words: &mut [Word]) {
    for block in words.chunk_by_mut(|_, next| !next.starts_paragraph) {
        let mut lines: Vec<&mut [Word]> = block.chunk_by_mut(|_, next| !next.starts_line).collect();
        let widest = lines.iter().map(|line| width(line)).max().unwrap_or(0);
        let mut is_in_list = lines[0][0].is_list_mark();
        for place in 1..lines.len() {
            let (before, first) = (&lines[place - 1], &lines[place][..1]);
            let has_room = widest > WRAPPED_WIDTHS[1]
                || widest >= WRAPPED_WIDTHS[0]
                    && ((width(before) + width(first)) as f32) < LEAST_FILLED * widest as f32;
            let is_closed =
                before[before.len() - 1].text.trim_end_matches(['"', '\'', ')']).ends_with(['.', '!', '?', ':']);
            let is_item = first[0].is_list_mark() && (is_in_list || is_closed || has_room);
            let is_whole = is_closed || before[0].starts_paragraph;
            if is_item || has_room && is_whole && !first[0].text.starts_with(char::is_lowercase) {
                lines[place][0].starts_paragraph = true;
                is_in_list = is_item;
            }
        }
    }
}

fn width(line: &[Word]) -> usize {
    line.iter().map(|word| word.text.chars().count() + 1).sum()
}
