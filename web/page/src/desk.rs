use leptos::prelude::*;

use crate::client::{Client, Outcome};
use crate::draft::Draft;
use crate::examples::example;
use crate::form::{Editor, Form};
use crate::job::Job;
use crate::result::Answer;

/// One job: its form, its buttons and its answer.
#[component]
pub fn Desk(job: Job, client: Client) -> impl IntoView {
    let editor = Editor::new(job, client);
    let outcome = editor.outcome;
    let try_example = move |_| {
        editor.edit_undoably(|draft| *draft = example(job));
        editor.ask();
    };
    let made_up = example(job);
    let is_example = Memo::new(move |_| editor.draft.with(|draft| *draft == made_up));
    let is_waiting = move || outcome.with(|outcome| matches!(outcome, Outcome::Waiting { .. }));
    view! {
        <Form job editor />
        <div class="actions">
            <button type="button" class="primary run" disabled=is_waiting on:click=move |_| editor.ask()>{job.action()}</button>
            <button type="button" class="example" on:click=try_example>"Try an example"</button>
            <button type="button" class="quiet clear" hidden=move || editor.draft.with(Draft::is_blank) on:click=move |_| editor.edit_undoably(|draft| *draft = Draft::empty(job))>"Clear"</button>
            <button type="button" class="quiet undo" hidden=move || !editor.can_undo() on:click=move |_| editor.undo()>"Bring back my texts"</button>
            <span class="note" hidden=move || !is_example.get()>"The texts in this example are made up."</span>
        </div>
        <Answer editor status=client.status />
    }
}
