use leptos::prelude::*;

use super::{Editor, TextBox};

/// Texts by other writers, which show a comparison what is usual in this kind of text.
#[component]
pub fn References(editor: Editor) -> impl IntoView {
    let count = Memo::new(move |_| editor.draft.with(|draft| draft.references.len()));
    let text = move |index: usize| {
        Memo::new(move |_| editor.draft.with(|draft| draft.references.get(index).cloned()).unwrap_or_default())
    };
    view! {
        <div class="references">
            <div hidden=move || count.get() == 0>
                <h2>"Reference texts"</h2>
                <p class="note">"Texts of the same kind by other people, such as colleagues at the same outlet: one for each person. They show which habits are merely the house style. Ten are a good number."</p>
            </div>
            <div class="texts">
                <For each=move || 0..count.get() key=|index| *index let:index>
                    <TextBox label="Reference text" hint="Paste a text by someone else." text=text(index) on_input=move |text| editor.edit(|draft| draft.references[index] = text)>
                        <button type="button" class="quiet" on:click=move |_| editor.edit_undoably(|draft| drop(draft.references.remove(index)))>"Remove"</button>
                    </TextBox>
                </For>
            </div>
            <button type="button" class="add add-reference" on:click=move |_| editor.edit(|draft| draft.references.push(String::new()))>"+ Add a reference text by another writer, for a sharper answer"</button>
        </div>
    }
}
