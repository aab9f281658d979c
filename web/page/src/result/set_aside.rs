use std::sync::Arc;

use inkprint_protocol::case::{Answer, Shelf};
use inkprint_protocol::wording::count;
use inkprint_protocol::{Aside, Passage};
use leptos::prelude::*;

use crate::editor::Editor;
use crate::widgets::Paged;

/// Every passage that was not judged, and a way to have it judged after all.
#[component]
pub fn SetAside(answer: Arc<Answer>, editor: Editor) -> impl IntoView {
    let asides = answer
        .extents()
        .into_iter()
        .flat_map(|(shelf, extent)| extent.set_aside.iter().map(move |aside| (shelf, aside.clone())));
    let asides: Arc<[(Shelf, Aside)]> = asides.collect();
    let length = asides.len();
    let row = move |place: usize| {
        let (shelf, Aside { text, start, end, why }) = asides[place];
        let restore = move |_| {
            editor.toggle((shelf, text), [Passage { start, end, why: Some(why) }]);
            editor.ask();
        };
        view! {
            <div class="entry">
                <span class="note"><strong>{why.to_string()}</strong>", in "{answer.name(shelf, text)}" "<button type="button" class="add restore" on:click=restore>"Restore and run again"</button></span>
                <blockquote>{answer.draft.shelf(shelf)[text].text[start..end].to_owned()}</blockquote>
            </div>
        }
    };
    (length > 0).then(|| {
        view! {
            <details class="set-aside">
                <summary>{count(length)}{if length == 1 { " passage was" } else { " passages were" }}" set aside and not judged"</summary>
                <div class="entries"><Paged length first=20 row /></div>
            </details>
        }
    })
}
