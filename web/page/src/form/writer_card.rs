use inkprint_protocol::case::{Job, Shelf, Writer};
use leptos::prelude::*;

use super::{AddFiles, AddText, DropZone, Slots};
use crate::editor::{Destination, Editor};

/// One person's name and texts.
#[component]
pub fn WriterCard(editor: Editor, place: usize) -> impl IntoView {
    // A card may be asked for its contents once more after its writer is removed.
    let name = move || editor.draft.read().writers.get(place).map(|writer| writer.name.clone()).unwrap_or_default();
    let heading = (editor.job != Job::Compare).then(|| {
        view! {
            <div class="name">
                <input aria-label="Name" placeholder=Writer::stand_in_name(place) spellcheck="false" translate="no" autocomplete="off" prop:value=name
                    on:input:target=move |event| editor.edit(|draft| draft.writers[place].name = event.target().value()) />
                <button type="button" class="quiet remove-writer" on:click=move |_| editor.edit_undoably(|draft| drop(draft.writers.remove(place)))>"Remove person"</button>
            </div>
        }
    });
    let (shelf, destination) = (Shelf::Writer(place), Destination::Shelf(Shelf::Writer(place)));
    view! {
        <DropZone editor destination class="writer">
            {heading}
            <Slots editor shelf />
            <div class="links">
                <AddText editor shelf label="+ Another text by this person" />
                <AddFiles editor destination />
            </div>
        </DropZone>
    }
}
