//! Carries out what a file's reader or the user decided about a passage.

use inkprint_protocol::{Mark, Why};

use super::words::Word;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Fate {
    #[default]
    Unmarked,
    Restored,
    LeftOut(Why),
}

impl Fate {
    pub fn why(self) -> Option<Why> {
        if let Self::LeftOut(why) = self { Some(why) } else { None }
    }
}

/// After quotations are found, so that excluding a part of one leaves the rest a quotation.
pub fn apply(marks: &[Mark], words: &mut [Word]) {
    for &Mark { start, end, why } in marks {
        let first = words.partition_point(|word| word.span.end <= start);
        for word in words[first..].iter_mut().take_while(|word| word.span.start < end) {
            (word.fate, word.quoted) = (why.map_or(Fate::Restored, Fate::LeftOut), false);
        }
    }
}
