use inkprint_protocol::Kind;
use leptos::prelude::*;

use crate::browser::files::Files;
use crate::editor::Editor;
use crate::widgets::{Choice, Chooser};

/// What only a highlighted document has: its kind, and the export that it may come from.
#[component]
pub fn DocumentOptions(editor: Editor) -> impl IntoView {
    view! {
        <div class="options">
            <label>
                <input type="checkbox" class="thread" prop:checked=move || editor.draft.read().kind == Kind::Thread
                    on:change:target=move |event| editor.edit(|draft| draft.kind = if event.target().checked() { Kind::Thread } else { Kind::Article }) />
                " It is a discussion, where the writer changes often"
            </label>
            <Chooser id="export" label="Choose a Wikipedia export, to see who really wrote it" choice=Choice::File on_choose=move |mut files: Files| editor.asking.trace(files.remove(0).1) />
        </div>
    }
}
