//! Highlighted documents as HTML, the same in the page and in the command line's file. Maud escapes all text.
//!
//! Sizes are SVG's attributes, for the page's policy allows no inline style.

mod bars;
mod document;

pub use bars::{bars, strip};
pub use document::{document, inspection};

/// The class that gives a writer their colour and their underline.
fn ink(place: Option<usize>) -> String {
    const INKS: usize = 6;
    place.map_or_else(|| "ink-none".to_owned(), |place| format!("ink-{}", place % INKS))
}
