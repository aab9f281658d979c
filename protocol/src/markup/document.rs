//! The document as it was given, each sentence in its writer's ink.

use std::ops::Range;

use maud::{Markup, html};

use super::{bars, ink};
use crate::Highlighting;

/// Below each of these probabilities a sentence looks fainter.
const FADES: [(f32, &str); 2] = [(0.65, " fainter"), (0.85, " faint")];

/// The sentences at `places`. `after` gives what follows each.
pub fn document(
    text: &str,
    highlighting: &Highlighting,
    places: Range<usize>,
    after: impl Fn(usize) -> Markup,
) -> Markup {
    let (sentences, is_unsplit) = (&highlighting.sentences, highlighting.is_unsplit());
    let (mut end, mut last_named) = (sentences.get(places.start).map_or(0, |first| first.start), None);
    let mut mark = |place: usize| {
        let sentence = &sentences[place];
        let (gap, writer) = (&text[std::mem::replace(&mut end, sentence.end)..sentence.start], sentence.writer());
        let look = match writer {
            _ if is_unsplit => "unsplit".to_owned(),
            Some((writer, probability)) => {
                ink(Some(writer)) + FADES.iter().find(|(below, _)| probability < *below).map_or("", |(_, class)| class)
            }
            None => ink(None),
        };
        // A name stands wherever the writer changes.
        let name = if writer.is_some() { Some(sentence.best.as_str()) } else { sentence.outsider() };
        let tag = name.filter(|&name| !is_unsplit && last_named.replace(name) != Some(name));
        html! {
            (gap)
            span class={"sentence " (look) @if sentence.pinned { " pinned" }} tabindex="0" data-place=(place) data-name=[tag] {
                (text[sentence.start..sentence.end])
            }
            (after(place))
        }
    };
    html! { div.document { @for place in places { (mark(place)) } } }
}

/// How sure one sentence's label is, and why.
pub fn inspection(highlighting: &Highlighting, place: usize) -> Markup {
    let sentence = &highlighting.sentences[place];
    html! {
        @if let Some(why) = sentence.aside {
            p.note { (why) ". It shows nobody's style, and was set aside." }
        } @else if sentence.pinned {
            p { "You pinned this to " strong { (sentence.best) } "." }
        } @else if highlighting.is_unsplit() {
            p.note { "No other writer was found to weigh it against." }
        } @else {
            (bars(&sentence.probabilities))
            @if !sentence.cues.is_empty() {
                p.cues { "Weighed most for " (sentence.best) ": " @for cue in &sentence.cues { kbd { (cue) } " " } }
            }
        }
    }
}
