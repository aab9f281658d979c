//! One HTML file, which has no script and loads nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::case::{Answer, Job, Shelf};
use crate::markup::{self, Medium};
use crate::wording::{CAVEAT, count};
use crate::{Reply, Source};

const STYLES: [&str; 3] = [
    include_str!("../../../web/styles/base.css"),
    include_str!("../../../web/styles/answer.css"),
    include_str!("../../../web/styles/reading.css"),
];

pub fn report(answer: &Answer, has_text: bool) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Inkprint report" }
                style { (PreEscaped(STYLES.concat())) }
            }
            body {
                main class={"alone " (markup::tone(answer))} translate="no" {
                    h1 { "Inkprint report: " (answer.job.title()) }
                    (markup::finding(answer))
                    (markup::figures(answer, Medium::Report))
                    @if answer.is_judged() {
                        (highlighted(answer, has_text))
                        (markup::evidence(answer, Medium::Report))
                    }
                    (texts(answer, has_text))
                    section { h3 { "Limits" } p { (CAVEAT) } }
                    p.caveat {
                        "Made by Inkprint " (env!("CARGO_PKG_VERSION")) ". The SHA-256 of the model's manifest is "
                        code { (answer.model) } "."
                    }
                }
            }
        }
    }
}

fn highlighted(answer: &Answer, has_text: bool) -> Markup {
    let Reply::Highlighting(highlighting) = &answer.reply else { return Markup::default() };
    let beside = |place: usize| html! { span.inspector.floating { (markup::inspection(highlighting, place)) } };
    html! {
        @if !highlighting.is_unsplit() { (markup::strip(highlighting)) }
        @if has_text {
            .reading {
                (markup::document(&answer.draft.questioned[0].text, highlighting, 0..highlighting.sentences.len(), beside))
                p.note { "Point at a sentence, or tab to it, to see how sure its label is." }
            }
        }
    }
}

fn texts(answer: &Answer, has_text: bool) -> Markup {
    let (draft, extents) = (&answer.draft, answer.extents());
    let extent = |shelf: Shelf| extents.iter().find(|own| own.0 == shelf).map(|(_, extent)| format!("{extent}. "));
    let questioned = draft.questioned.first().filter(|_| has_text && answer.job != Job::Map);
    html! {
        section.sources {
            h3 { "The texts" }
            @if answer.job != Job::Map { p { strong { "In question: " } (extent(Shelf::Questioned).unwrap_or_default()) } }
            @if !has_text {
                p.note { "The passages, file names, metadata and hashes of what is in question are left out, to protect its source." }
            }
            @if let Some(source) = questioned.and_then(|document| document.source.as_ref()) { (markup::provenance(source)) }
            @for (name, place) in draft.candidates() {
                @let documents = &draft.writers[place].documents;
                @let sources: Vec<&Source> = documents.iter().filter_map(|document| document.source.as_ref()).collect();
                p {
                    strong { (if answer.job == Job::Compare { "Known writing" } else { &name }) ": " }
                    (count(documents.len())) (if documents.len() == 1 { " text. " } else { " texts. " })
                    (extent(Shelf::Writer(place)).unwrap_or_default())
                    span.note { (sources.iter().map(|source| source.name.as_str()).collect::<Vec<_>>().join(", ")) }
                }
            }
            @if let Some(document) = questioned.filter(|_| answer.job != Job::Highlight) {
                h3 { "The text in question, as it was read" }
                .document { (document.text.text) }
            }
        }
    }
}
