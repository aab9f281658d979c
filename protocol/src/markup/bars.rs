//! A row for each writer and one for someone else: a name, a picture and a figure.

use maud::{Markup, html};

use super::{ink, share};
use crate::wording::{percent, rows};
use crate::{Highlighting, Probabilities, Stretch};

pub fn bars(probabilities: &Probabilities) -> Markup {
    list("bars", probabilities, |_, probability| html! { rect width=(share(probability)) height="100%" {} })
}

/// The whole document at a glance. Each writer has a lane, so none is known by colour alone.
pub fn strip(highlighting: &Highlighting) -> Markup {
    list("bars strip", &highlighting.shares, |writer, _| {
        html! {
            @for Stretch { place, from, to, level } in highlighting.lane(writer) {
                rect x=(share(from)) width=(share(to - from)) height="100%" opacity=(level) data-place=(place) {}
            }
        }
    })
}

fn list(class: &str, probabilities: &Probabilities, picture: impl Fn(usize, f32) -> Markup) -> Markup {
    html! {
        ul class=(class) {
            @for (place, (name, probability)) in rows(probabilities).into_iter().enumerate() {
                li class=(ink((place < probabilities.len()).then_some(place))) {
                    span.who { span { (name) } }
                    svg.track aria-hidden="true" { (picture(place, probability)) }
                    span.figure { (percent(probability)) }
                }
            }
        }
    }
}
