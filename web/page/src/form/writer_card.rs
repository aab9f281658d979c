use leptos::prelude::*;

use super::{Editor, TextBox};
use crate::draft::Writer;

/// One person's name and texts.
#[component]
pub fn WriterCard(editor: Editor, place: usize, has_name: bool) -> impl IntoView {
    // A card may be asked for its contents once more after its writer is removed.
    let texts =
        Memo::new(move |_| editor.draft.with(|draft| draft.writers.get(place).map_or(0, |writer| writer.texts.len())));
    let name = move || {
        editor.draft.with(|draft| draft.writers.get(place).map(|writer| writer.name.clone()).unwrap_or_default())
    };
    let text = move |index: usize| {
        Memo::new(move |_| {
            editor.draft.with(|draft| draft.writers.get(place)?.texts.get(index).cloned()).unwrap_or_default()
        })
    };
    let heading = has_name.then(|| {
        view! {
            <div class="name">
                <input aria-label="Name" placeholder=Writer::stand_in_name(place) spellcheck="false" translate="no" autocomplete="off" prop:value=name
                    on:input:target=move |event| editor.edit(|draft| draft.writers[place].name = event.target().value()) />
                <button type="button" class="quiet remove-writer" on:click=move |_| editor.edit_undoably(|draft| drop(draft.writers.remove(place)))>"Remove person"</button>
            </div>
        }
    });
    view! {
        <div class="writer">
            {heading}
            <div class="texts">
                <For each=move || 0..texts.get() key=|index| *index let:index>
                    <TextBox label="Known text" hint="Paste something that you know this person wrote." text=text(index) on_input=move |text| editor.edit(|draft| draft.writers[place].texts[index] = text)>
                        <span class="number" hidden=move || texts.get() == 1>"Text "{index + 1}</span>
                        <button type="button" class="quiet" hidden=move || texts.get() == 1 on:click=move |_| editor.edit_undoably(|draft| drop(draft.writers[place].texts.remove(index)))>"Remove"</button>
                    </TextBox>
                </For>
            </div>
            <button type="button" class="add add-text" on:click=move |_| editor.edit(|draft| draft.writers[place].texts.push(String::new()))>"+ Add another text by this person"</button>
        </div>
    }
}
