//! Answers as HTML and SVG, the same in the page and in exported files. Maud escapes all text.
//!
//! Sizes are SVG's attributes, for the page's policy allows no inline style.

mod bars;
mod document;
mod evidence;
mod map;
mod picture;
mod plot;
mod verdict;

pub use bars::{bars, strip};
pub use document::{document, inspection};
pub use evidence::evidence;
pub use map::{scatter, tree};
pub use picture::Picture;
pub use plot::plot;
pub use verdict::{figures, finding, provenance, remarks, tone};

/// Okabe and Ito's colours, which the style sheet has under the same numbers.
const INKS: [&str; 6] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"];
const GREY: &str = "#8a909c";

/// A report may be printed, so nothing in it is folded away.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Page,
    Report,
}

/// The class that gives a writer their colour and their underline.
fn ink(place: Option<usize>) -> String {
    place.map_or_else(|| "ink-none".to_owned(), |place| format!("ink-{}", place % INKS.len()))
}

fn share(share: f32) -> String {
    format!("{:.2}%", share * 100.0)
}
