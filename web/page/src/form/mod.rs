//! The boxes that texts are pasted and dropped into.

mod document_options;
mod files;
mod pasted;
mod references;
mod review;
mod screening;
mod slot;
mod writer_card;

use inkprint_protocol::case::{Job, Shelf, Writer};
use leptos::prelude::*;

use document_options::DocumentOptions;
pub use files::FileNews;
use files::{AddFiles, DropZone};
use references::References;
pub use review::Review;
use slot::{AddText, Slot, Slots};
use writer_card::WriterCard;

use crate::editor::{Destination, Editor};
use crate::job::labels;
use crate::widgets::{Choice, Chooser, Paged};

const QUESTIONED: Destination = Destination::Shelf(Shelf::Questioned);

#[component]
pub fn Form(editor: Editor) -> impl IntoView {
    if editor.job == Job::Map {
        return view! { <Pile editor /> }.into_any();
    }
    view! {
        <div class="form">
            <Samples editor />
            <DropZone editor destination=QUESTIONED class="questioned">
                <h2>{labels(editor.job).questioned}</h2>
                <Slot editor shelf=Shelf::Questioned place=0 />
                <div class="links">
                    <Chooser label="Choose a file" choice=Choice::File on_choose=move |files| editor.take(QUESTIONED, async { Ok(files) }) />
                </div>
                {(editor.job == Job::Highlight).then(|| view! { <DocumentOptions editor /> })}
            </DropZone>
            {(editor.job == Job::Compare).then(|| view! { <References editor /> })}
        </div>
    }
    .into_any()
}

#[component]
fn Samples(editor: Editor) -> impl IntoView {
    let heading = view! { <h2>{labels(editor.job).samples}</h2> };
    if editor.job == Job::Compare {
        return view! { <div class="samples">{heading}<WriterCard editor place=0 /></div> }.into_any();
    }
    let writers = Memo::new(move |_| editor.draft.read().writers.len());
    view! {
        <DropZone editor destination=Destination::People class="samples named">
            {heading}
            <p class="empty" hidden=move || writers.get() != 0>
                "Without samples, Inkprint looks for changes of style, and misses subtle ones. With a few texts by each possible writer it can name them, and is far more accurate."
            </p>
            <Paged length=writers first=20 row=move |place| view! { <WriterCard editor place /> } />
            <div class="links people">
                <button type="button" class="add add-writer" on:click=move |_| editor.edit(|draft| draft.writers.push(Writer::blank()))>"+ Add a person"</button>
                <AddFiles editor destination=Destination::People labels=["Add people from a table or files", "From a folder with one for each"] />
            </div>
        </DropZone>
    }
    .into_any()
}

#[component]
fn Pile(editor: Editor) -> impl IntoView {
    view! {
        <DropZone editor destination=QUESTIONED class="form pile">
            <h2>{labels(editor.job).questioned}</h2>
            <p class="empty" hidden=move || !editor.draft.read().questioned.is_empty()>
                "Drop files or folders here: text, Markdown, HTML, DOCX, ODT, PDF, e-mails, or a CSV or JSON Lines table with a column “text”. The map needs three documents or more, and is best with a few hundred words in each."
            </p>
            <Slots editor shelf=Shelf::Questioned />
            <div class="links">
                <AddText editor shelf=Shelf::Questioned label="+ Paste a document" />
                <AddFiles editor destination=QUESTIONED />
            </div>
        </DropZone>
    }
}
