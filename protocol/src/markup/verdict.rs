//! The verdict in words first, then the figures behind it.

use maud::{Markup, html};

use super::{Medium, bars, map, plot};
use crate::case::Answer;
use crate::wording::{Finding, Remark, references_used};
use crate::{Reply, Source, Verdict};

/// The classes of the answer's card.
pub fn tone(answer: &Answer) -> &'static str {
    match answer.finding().tone {
        Verdict::Same => "verdict same",
        Verdict::Different => "verdict different",
        Verdict::Undecided => "verdict undecided",
    }
}

pub fn finding(answer: &Answer) -> Markup {
    let Finding { headline, detail, .. } = answer.finding();
    html! { div { h2 { (headline) } p.detail { (detail) } } }
}

pub fn figures(answer: &Answer, medium: Medium) -> Markup {
    let plot = plot(answer).map(|picture| html! { figure { (picture) figcaption.note { (picture.label) } } });
    let term = |name: &str, value: &dyn std::fmt::Display| html! { div { dt { (name) } dd { (value) } } };
    let references = answer.draft.references.iter().filter(|document| !document.text.is_blank()).count();
    html! {
        @match &answer.reply {
            Reply::Map(own) => { (map::overview(answer, own, medium)) }
            _ if !answer.is_judged() => {}
            Reply::Comparison(comparison) => {
                (plot.unwrap_or_default())
                dl {
                    div { dt { "Likelihood ratio (log₁₀)" } dd.ratio { (format!("{:+.2}", comparison.log10_lr)) } }
                    (term("Known writing", &comparison.known))
                    (term("Text in question", &comparison.questioned))
                    @if references > 0 {
                        div { dt { "Reference texts" } dd.used { (references_used(comparison.references, references)) } }
                    }
                }
            }
            Reply::Attributions { results, .. } => {
                (bars(&results[0].probabilities))
                dl {
                    (term("These figures assume", &"An outsider was as likely, beforehand, as all of the candidates together"))
                    (term("Text in question", &results[0].questioned))
                }
                section { h3 { (results[0].best) ", the closest, against another writer" } (plot.unwrap_or_default()) }
            }
            _ => {}
        }
        @if answer.is_judged() { (remarks(answer.remarks())) }
    }
}

pub fn remarks(remarks: Vec<Remark>) -> Markup {
    html! {
        @if !remarks.is_empty() {
            ul.remarks {
                @for Remark { title, text, is_warning } in remarks { li.warning[is_warning] { strong { (title) ". " } (text) } }
            }
        }
    }
}

/// What a file says about itself.
pub fn provenance(source: &Source) -> Markup {
    html! {
        dl.provenance {
            div { dt { "File" } dd { (source.name) } }
            @for (name, value) in &source.metadata { div { dt { (name) } dd { (value) } } }
            div { dt { "SHA-256" } dd { code { (source.sha256) } } }
        }
        @for note in &source.notes { p.note { (note) } }
    }
}
