//! Saving and opening a case, and the question before unsaved work is left.

use inkprint_protocol::case::{Case, Desk, Draft, Job};
use leptos::ev::beforeunload;
use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::File;

use crate::browser::files::{Files, save};
use crate::editor::Editor;
use crate::widgets::{Choice, Chooser, Dialog};

#[component]
pub fn CaseFile(editors: [Editor; Job::ALL.len()], chosen: RwSignal<Job>) -> impl IntoView {
    let (is_saving, problem) = (RwSignal::new(false), RwSignal::new(None::<String>));
    window_event_listener(beforeunload, move |event| {
        if editors.iter().any(|editor| editor.is_unsaved()) {
            event.prevent_default();
        }
    });
    let write = move |_| {
        let desks = editors.iter().map(|editor| editor.desk()).filter(|desk| !desk.draft.is_blank());
        save("inkprint-case.json", &Case::new(desks.collect()).write());
        editors.into_iter().for_each(Editor::note_as_kept);
        is_saving.set(false);
    };
    let show = move |mut desks: Vec<Desk>| {
        desks.iter().min_by_key(|desk| desk.figures.is_none()).inspect(|first| chosen.set(first.job));
        for editor @ Editor { job, .. } in editors {
            let desk = desks.extract_if(.., |desk| desk.job == job).next();
            editor.open(desk.unwrap_or_else(|| Desk { job, draft: Draft::empty(job), figures: None }));
        }
    };
    let open = move |files: Files| {
        spawn_local(async move {
            let (name, file) = &files[0];
            problem.set(
                read(file)
                    .await
                    .map(|case| show(case.desks))
                    .err()
                    .map(|cause| format!("Cannot open {name}: {cause}.")),
            );
        })
    };
    view! {
        <div class="case">
            <Chooser id="open-case" label="Open a case" choice=Choice::File on_choose=open />
            <button type="button" class="add" id="save-case" hidden=move || editors.iter().all(|editor| editor.draft.with(Draft::is_blank)) on:click=move |_| is_saving.set(true)>"Save the case"</button>
            {move || problem.get().map(|problem| view! { <span class="failed" role="alert">{problem}</span> })}
        </div>
        <Dialog title="Save the case" is_open=is_saving on_close=move || is_saving.set(false)>
            <p><strong>"This file holds every text"</strong>" of every job, the one in question too, with file names, metadata and hidden characters. It is not encrypted."</p>
            <p>"Keep it as you keep the leak itself. To show your work to others, export a report instead."</p>
            <p><button type="button" class="primary" id="write-case" on:click=write>"Save, with every text"</button></p>
        </Dialog>
    }
}

async fn read(file: &File) -> Result<Case, String> {
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    Case::read(&text.ok_or("it cannot be read")?)
}
