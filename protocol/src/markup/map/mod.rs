//! A pile of documents as a plane, a tree and lists.

mod plane;
mod tree;

use maud::{Markup, html};

pub use plane::scatter;
pub use tree::tree;

use super::{GREY, INKS, Medium};
use crate::Map;
use crate::case::{Answer, Shelf};
use crate::wording::{count, words};

const MOST_UNFOLDED: usize = 60;

pub(super) fn overview(answer: &Answer, map: &Map, medium: Medium) -> Markup {
    let is_open = medium == Medium::Report;
    html! {
        @if let Some(picture) = scatter(answer).filter(|_| answer.is_judged()) {
            figure.plane { (picture) figcaption.note { (picture.label) } }
            p.note { (words(map.documents.iter().map(|document| document.words).sum())) " judged." }
        }
        .groups {
            @for (title, members) in answer.lists(map) {
                details open[is_open || map.documents.len() <= MOST_UNFOLDED] {
                    summary { (title) ": " (count(members.len())) }
                    ul { @for member in members { li { (member) } } }
                }
            }
        }
        @if let Some(picture) = tree(answer) {
            details.tree open[is_open] {
                summary { "The tree" }
                p.note { (picture.label) }
                .scrolled tabindex="0" role="group" aria-label="The tree" { (picture) }
            }
        }
    }
}

fn names(answer: &Answer, map: &Map) -> Vec<String> {
    map.documents.iter().map(|document| answer.name(Shelf::Questioned, document.text)).collect()
}

fn colour(group: Option<usize>) -> &'static str {
    group.map_or(GREY, |group| INKS[group % INKS.len()])
}

/// A path ends with what tells it from the others.
fn ending(name: &str, letters: usize) -> String {
    name.char_indices().nth_back(letters).map_or_else(|| name.to_owned(), |(start, _)| format!("…{}", &name[start..]))
}
