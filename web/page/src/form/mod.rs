//! The boxes that texts are pasted into.

mod document_options;
mod editor;
mod references;
mod text_box;
mod writer_card;

use leptos::prelude::*;
use web_sys::DragEvent;

use document_options::DocumentOptions;
pub use editor::Editor;
use references::References;
use text_box::TextBox;
use writer_card::WriterCard;

use crate::draft::Writer;
use crate::job::Job;

#[component]
pub fn Form(job: Job, editor: Editor) -> impl IntoView {
    let writers = Memo::new(move |_| editor.draft.with(|draft| draft.writers.len()));
    let has_names = job != Job::Compare;
    // Dragged text is left to the browser, which drops it into the box.
    let takes = move |event: &DragEvent| {
        let is_file = job == Job::Highlight
            && event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
        is_file.then(|| event.prevent_default())
    };
    let dropped = move |event: DragEvent| takes(&event).and_then(|()| event.data_transfer()?.files()?.get(0));
    view! {
        <div class="form" on:dragover=move |event| { takes(&event); } on:drop=move |event| dropped(event).into_iter().for_each(|file| editor.trace(file))>
            <div class="samples" class:named=has_names>
                <h2>{job.samples_heading()}</h2>
                <p class="empty" hidden=move || writers.get() != 0>
                    "Without samples, Inkprint looks for changes of style, and misses subtle ones. With a few texts by each possible writer it can name them, and is far more accurate."
                </p>
                <For each=move || 0..writers.get() key=|place| *place let:place>
                    <WriterCard editor place has_name=has_names />
                </For>
                <button type="button" class="add add-writer" hidden=!has_names on:click=move |_| editor.edit(|draft| draft.writers.push(Writer::default()))>"+ Add a person"</button>
            </div>
            <div class="questioned">
                <h2>{job.questioned_heading()}</h2>
                <TextBox
                    label=job.questioned_heading()
                    hint=job.questioned_hint()
                    text=Memo::new(move |_| editor.draft.with(|draft| draft.questioned.clone()))
                    on_input=move |text| editor.edit(|draft| draft.set_questioned(text))
                />
                {(job == Job::Highlight).then(|| view! { <DocumentOptions editor /> })}
            </div>
            {(job == Job::Compare).then(|| view! { <References editor /> })}
        </div>
    }
}
