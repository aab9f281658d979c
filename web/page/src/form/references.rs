use inkprint_protocol::case::Shelf;
use leptos::prelude::*;

use super::{AddFiles, AddText, DropZone, Slots};
use crate::editor::{Destination, Editor};

/// Texts by other writers, which show a comparison what is usual in this kind of text.
#[component]
pub fn References(editor: Editor) -> impl IntoView {
    let is_empty = Memo::new(move |_| editor.draft.read().references.is_empty());
    let (shelf, destination) = (Shelf::References, Destination::Shelf(Shelf::References));
    view! {
        <DropZone editor destination class="references">
            <div hidden=is_empty>
                <h2>"Reference texts"</h2>
                <p class="note">"Texts of the same kind by other people, such as colleagues at the same outlet: one for each person. They show which habits are merely the house style. Ten are a good number."</p>
            </div>
            <Slots editor shelf />
            <div class="links">
                <AddText editor shelf label="+ A reference text by another writer, for a sharper answer" />
                <Show when=move || !is_empty.get()><AddFiles editor destination /></Show>
            </div>
        </DropZone>
    }
}
