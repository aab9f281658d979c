use inkprint_protocol::Kind;
use leptos::prelude::*;

use super::Editor;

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
            <label class="chooser">
                "Choose or drop a Wikipedia export, to see who really wrote it"
                <input id="export" type="file" on:change:target=move |event| {
                    let file = event.target().files().and_then(|files| files.get(0));
                    // Otherwise choosing the same file again would be no change.
                    event.target().set_value("");
                    file.into_iter().for_each(|file| editor.trace(file));
                } />
            </label>
        </div>
    }
}
