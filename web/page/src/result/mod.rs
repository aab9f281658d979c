//! Answers: the verdict in words first, then the figures behind it.

mod gauge;
mod pinning;
mod reading;
mod remarks;
mod set_aside;
mod verdicts;

use inkprint_protocol::wording::{CAVEAT, Finding};
use inkprint_protocol::worker::Status;
use inkprint_protocol::{Reply, Request, Verdict};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::client::Outcome;
use crate::form::Editor;
use reading::Reading;

#[component]
pub fn Answer(editor: Editor, status: RwSignal<Status>) -> impl IntoView {
    let outcome = editor.outcome;
    let frame = NodeRef::<Div>::new();
    let stage = Memo::new(move |_| outcome.with(std::mem::discriminant));
    Effect::new(move || {
        if stage.get() != std::mem::discriminant(&Outcome::Unasked) {
            request_animation_frame(move || reveal(frame));
        }
    });
    let shown = move || match outcome.get() {
        Outcome::Unasked | Outcome::Traced(_) => ().into_any(),
        Outcome::Waiting { done, .. } => {
            let (doing, done) = match status.get() {
                Status::Loading(loaded) => ("Waiting for the model", loaded),
                _ => ("Reading the texts", done),
            };
            view! { <div class="waiting" aria-busy="true"><span>{doing}</span><progress aria-label=doing value=done></progress></div> }.into_any()
        }
        Outcome::Failed(cause) => {
            view! { <p class="problem" role="alert">"There is no answer: "{cause}"."</p> }.into_any()
        }
        Outcome::Answered(answer) => reply(&answer.0, &answer.1, editor),
    };
    view! { <div class="answer" translate="no" node_ref=frame>{shown}</div> }
}

fn reveal(frame: NodeRef<Div>) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    frame.get_untracked().inspect(|frame| frame.scroll_into_view_with_scroll_into_view_options(&options));
}

fn reply(request: &Request, reply: &Reply, editor: Editor) -> AnyView {
    match (request, reply) {
        (Request::Compare { known, questioned, references }, Reply::Comparison(comparison)) => {
            verdicts::comparison(known, questioned, references.len(), comparison)
        }
        (Request::Attribute { authors, questioned }, Reply::Attributions { results, candidates }) => {
            verdicts::lineup((authors, questioned), &results[0], candidates.iter())
        }
        (Request::Highlight { text: Some(text), authors, .. }, Reply::Highlighting(highlighting)) => {
            let reading = view! { <Reading text=text.clone() highlighting=highlighting.clone() editor /> };
            card(highlighting.finding(authors.is_some()), highlighting.reason.is_none(), reading, ())
        }
        _ => unreachable!("the page never asks for this reply"),
    }
}

/// Texts that could not be judged get their reason and what was set aside, and no figures.
fn card(
    finding: Finding,
    is_judged: bool,
    figures: impl IntoView + 'static,
    set_aside: impl IntoView + 'static,
) -> AnyView {
    let tone = match finding.tone {
        Verdict::Same => "verdict same",
        Verdict::Different => "verdict different",
        Verdict::Undecided => "verdict undecided",
    };
    view! {
        <article class=tone>
            <div role="status">
                <h2>{finding.headline}</h2>
                <p class="detail">{finding.detail}</p>
            </div>
            {is_judged.then_some(figures)}
            {set_aside}
            {is_judged.then(|| view! { <p class="caveat">{CAVEAT}</p> })}
        </article>
    }
    .into_any()
}
