//! The ways in for files, and what became of them.

use leptos::prelude::*;
use web_sys::DragEvent;

use crate::browser::files::{Files, are_dragged, dropped};
use crate::editor::{Destination, Editor, Intake};
use crate::widgets::{Choice, Chooser, Paged, Waiting};

/// Of zones within each other, the innermost takes the files.
#[component]
pub fn DropZone(editor: Editor, destination: Destination, class: &'static str, children: Children) -> impl IntoView {
    let is_over = RwSignal::new(false);
    let claims = move |event: &DragEvent| {
        let is_free = are_dragged(event) && !event.default_prevented();
        is_free.then(|| event.prevent_default()).is_some()
    };
    let on_drop = move |event: DragEvent| {
        is_over.set(false);
        if claims(&event) {
            editor.take(destination, dropped(&event));
        }
    };
    view! {
        <div class=class class:dropping=is_over on:dragover=move |event| is_over.set(claims(&event)) on:dragleave=move |_| is_over.set(false) on:drop=on_drop>
            {children()}
        </div>
    }
}

#[component]
pub fn AddFiles(
    editor: Editor,
    destination: Destination,
    #[prop(default = ["Choose files", "Choose a folder"])] labels: [&'static str; 2],
) -> impl IntoView {
    let take = move |files: Files| editor.take(destination, async { Ok(files) });
    view! {
        <Chooser label=labels[0] choice=Choice::Files on_choose=take />
        <Chooser label=labels[1] choice=Choice::Folder on_choose=take />
    }
}

#[component]
pub fn FileNews(intake: Intake) -> impl IntoView {
    let is_reading = Memo::new(move |_| intake.progress.read().is_some());
    let problem = move |place: usize| {
        let sentence =
            move || intake.problems.read().get(place).map(|own| format!("{}{}.", own[..1].to_uppercase(), &own[1..]));
        view! { <p>{sentence}</p> }
    };
    view! {
        <div class="file-news" translate="no">
            <Show when=move || is_reading.get()>
                <Waiting doing="Reading the files" done=Signal::derive(move || intake.progress.get().unwrap_or_default()) on_cancel=move || intake.stop() />
            </Show>
            <Show when=move || !intake.problems.read().is_empty()>
                <div class="problem unread" role="alert">
                    <Paged length=Signal::derive(move || intake.problems.read().len()) first=5 row=problem />
                    <button type="button" class="quiet" on:click=move |_| intake.problems.set(Vec::new())>"Dismiss"</button>
                </div>
            </Show>
        </div>
    }
}
