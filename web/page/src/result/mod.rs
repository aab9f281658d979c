//! Answers: the verdict in words first, then the figures and the evidence behind it.

mod exports;
mod pinning;
mod reading;
mod set_aside;

use std::sync::Arc;

use inkprint_protocol::Reply;
use inkprint_protocol::case::Answer;
use inkprint_protocol::markup::{self, Medium};
use inkprint_protocol::wording::CAVEAT;
use inkprint_protocol::worker::Status;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::client::{Client, Outcome};
use crate::editor::Editor;
use crate::widgets::Waiting;
use exports::Exports;
use reading::Reading;
use set_aside::SetAside;

#[component]
pub fn Outcomes(editor: Editor) -> impl IntoView {
    let (asking, frame) = (editor.asking, NodeRef::<Div>::new());
    let stage = Memo::new(move |_| asking.outcome.with(std::mem::discriminant));
    Effect::new(move || {
        if stage.get() != std::mem::discriminant(&Outcome::Unasked) {
            request_animation_frame(move || reveal(frame));
        }
    });
    // A region is announced only if it was there before its text.
    let announced = move || {
        asking.answer.get().map(|answer| answer.finding()).map(|own| format!("{}. {}", own.headline, own.detail))
    };
    view! {
        <div class="answer" translate="no" node_ref=frame>
            <p class="unseen" role="status">{announced}</p>
            <Pending outcome=asking.outcome client=editor.client doing="Reading the texts" lack="answer" />
            {move || asking.answer.get().map(|answer| view! { <Card answer editor /> })}
        </div>
    }
}

fn reveal(frame: NodeRef<Div>) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    frame.get_untracked().inspect(|frame| frame.scroll_into_view_with_scroll_into_view_options(&options));
}

/// A question that is being worked on, or that failed.
#[component]
fn Pending(outcome: RwSignal<Outcome>, client: Client, doing: &'static str, lack: &'static str) -> impl IntoView {
    let stage = Memo::new(move |_| match (&*outcome.read(), client.status.get()) {
        (Outcome::Waiting { .. }, Status::Loading(loaded)) => Some(("Waiting for the model", loaded)),
        (Outcome::Waiting { done, .. }, _) => Some((doing, *done)),
        _ => None,
    });
    let cancel = move || {
        outcome.set(Outcome::Unasked);
        client.stop_unwanted_work();
    };
    let failure = move || match &*outcome.read() {
        Outcome::Failed(cause) => {
            Some(view! { <p class="problem" role="alert">{format!("There is no {lack}: {cause}.")}</p> })
        }
        _ => None,
    };
    view! {
        <Show when=move || stage.read().is_some()>
            <Waiting doing=Memo::new(move |_| stage.get().unwrap_or_default().0) done=Signal::derive(move || stage.get().unwrap_or_default().1) on_cancel=cancel />
        </Show>
        {failure}
    }
}

/// Texts that could not be judged get their reason and what was set aside, and no figures.
#[component]
fn Card(answer: Arc<Answer>, editor: Editor) -> impl IntoView {
    let (asking, is_judged) = (editor.asking, answer.is_judged());
    let reading = match &answer.reply {
        Reply::Highlighting(highlighting) if is_judged => Some(
            view! { <Reading text=answer.draft.questioned[0].text.text.clone() highlighting=Arc::new(highlighting.clone()) editor /> },
        ),
        _ => None,
    };
    let is_explained = Memo::new(move |_| matches!(*asking.explained.read(), Outcome::Answered(_)));
    let evidence = move || is_explained.get().then(|| untrack(|| asking.whole_answer())).flatten();
    let rerun = editor.saved_figures.get_untracked().map(|saved| answer.figures().beside(&saved));
    view! {
        <article class=markup::tone(&answer)>
            <div inner_html=markup::finding(&answer).0></div>
            {rerun.map(|rerun| view! { <p class="note rerun">{rerun}</p> })}
            <div class="flow" inner_html=markup::figures(&answer, Medium::Page).0></div>
            {reading}
            <Pending outcome=asking.explained client=editor.client doing="Weighing the habits" lack="evidence" />
            <div class="flow evidence" inner_html=move || evidence().map(|answer| markup::evidence(&answer, Medium::Page).0).unwrap_or_default()></div>
            <SetAside answer=answer.clone() editor />
            <Exports answer=answer.clone() asking />
            {is_judged.then(|| view! { <p class="caveat">{CAVEAT}</p> })}
        </article>
    }
}
