//! The cards of a comparison and of a line-up.

use inkprint_protocol::wording::references_used;
use inkprint_protocol::{Attribution, Candidate, Comparison, Samples, markup};
use leptos::prelude::*;

use super::card;
use super::gauge::Gauge;
use super::remarks::Remarks;
use super::set_aside::{SetAside, passages};

fn in_question(_: usize) -> String {
    "the text in question".to_owned()
}

pub fn comparison(known: &[String], questioned: &String, references: usize, comparison: &Comparison) -> AnyView {
    let name = |place: usize| format!("known text {}", place + 1);
    let mut aside = passages(&comparison.questioned, std::slice::from_ref(questioned), &in_question);
    aside.extend(passages(&comparison.known, known, &name));
    let references = (references > 0).then(|| references_used(comparison.references, references));
    let figures = view! {
        <Gauge log10_lr=comparison.log10_lr thresholds=comparison.thresholds />
        <dl>
            <div><dt>"Likelihood ratio (log₁₀)"</dt><dd class="ratio">{format!("{:+.2}", comparison.log10_lr)}</dd></div>
            <div><dt>"Known writing"</dt><dd>{comparison.known.to_string()}</dd></div>
            <div><dt>"Text in question"</dt><dd>{comparison.questioned.to_string()}</dd></div>
            {references.map(|used| view! { <div><dt>"Reference texts"</dt><dd class="used">{used}</dd></div> })}
        </dl>
        <Remarks remarks=comparison.remarks(&name) />
    };
    card(comparison.finding(), comparison.reason.is_none(), figures, view! { <SetAside passages=aside /> })
}

pub fn lineup<'a>(
    (samples, questioned): (&Samples, &[String]),
    result: &Attribution,
    candidates: impl Iterator<Item = (&'a String, &'a Candidate)>,
) -> AnyView {
    let name = |writer: &str, place: usize| format!("text {} by {writer}", place + 1);
    let mut remarks = result.remarks(&|place| name(&result.best, place));
    let mut aside = passages(&result.questioned, questioned, &in_question);
    for (writer, candidate) in candidates {
        remarks.extend(candidate.remarks(&|place| name(writer, place)));
        aside.extend(passages(&candidate.extent, &samples[writer], &|place| name(writer, place)));
    }
    let figures = view! {
        <div inner_html=markup::bars(&result.probabilities).0></div>
        <dl>
            <div><dt>"These figures assume"</dt><dd>"An outsider was as likely, beforehand, as all of the candidates together"</dd></div>
            <div><dt>"Text in question"</dt><dd>{result.questioned.to_string()}</dd></div>
        </dl>
        <Remarks remarks />
    };
    card(result.finding(), result.reason.is_none(), figures, view! { <SetAside passages=aside /> })
}
