use inkprint_protocol::case::{self, Draft};
use leptos::prelude::*;

use crate::editor::Editor;
use crate::examples::example;
use crate::form::{FileNews, Form, Review};
use crate::job::labels;
use crate::result::Outcomes;

/// One job: its form, its buttons and its answer.
#[component]
pub fn Desk(editor: Editor) -> impl IntoView {
    let job = editor.job;
    let try_example = move |_| {
        editor.open(case::Desk { job, draft: example(job), figures: None });
        editor.ask();
    };
    let made_up = example(job);
    let is_example = Memo::new(move |_| editor.draft.with(|draft| *draft == made_up));
    let is_busy = move || editor.asking.outcome.read().is_waiting() || editor.intake.progress.read().is_some();
    view! {
        <Form editor />
        <FileNews intake=editor.intake />
        <div class="actions">
            // Not `disabled`, which would take the keyboard's focus away.
            <button type="button" class="primary run" aria-disabled=move || is_busy().to_string() on:click=move |_| if !is_busy() { editor.ask() }>{labels(job).action}</button>
            <button type="button" class="example" on:click=try_example>"Try an example"</button>
            <button type="button" class="quiet clear" hidden=move || editor.draft.with(Draft::is_blank) on:click=move |_| editor.edit_undoably(|draft| *draft = Draft::empty(job))>"Clear"</button>
            <button type="button" class="quiet undo" hidden=move || !editor.can_undo() on:click=move |_| editor.undo()>"Undo"</button>
            <span class="note" hidden=move || !is_example.get()>"The texts in this example are made up."</span>
        </div>
        <Outcomes editor />
        <Review editor />
    }
}
