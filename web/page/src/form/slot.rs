//! One document in the form: a box for a pasted text, and a row for a file.

use std::sync::Arc;
use std::time::Duration;

use inkprint_protocol::case::{Job, Shelf};
use inkprint_protocol::wording::{Remark, count, words};
use inkprint_protocol::{Document, FEWEST_WORDS, markup};
use leptos::prelude::*;

use super::pasted::{Pasted, excerpt};
use super::screening::screen;
use crate::editor::Editor;
use crate::job::labels;
use crate::widgets::Paged;

const TYPING_PAUSE: Duration = Duration::from_millis(400);

#[component]
pub fn Slots(editor: Editor, shelf: Shelf) -> impl IntoView {
    let documents = Memo::new(move |_| editor.draft.read().shelf(shelf).to_vec());
    let length = Memo::new(move |_| documents.read().len());
    let files = Memo::new(move |_| documents.get().into_iter().filter(|own| own.source.is_some()).collect::<Vec<_>>());
    let total = move || {
        let files = files.read();
        let all = (files.len() > 1).then(|| words(files.iter().map(|document| document.words()).sum()));
        all.map(|all| view! { <p class="note total">{count(files.len())}" documents, "{all}</p> })
    };
    // Several people's folders must fit on a screen.
    let first = Signal::derive(move || match editor.job {
        Job::Lineup | Job::Highlight if files.read().len() > 2 => 0,
        Job::Map => 12,
        _ => 6,
    });
    view! {
        <div class="texts">{total}<Paged length first row=move |place| view! { <Slot editor shelf place /> } /></div>
    }
}

#[component]
pub fn AddText(editor: Editor, shelf: Shelf, label: &'static str) -> impl IntoView {
    view! { <button type="button" class="add add-text" on:click=move |_| editor.edit(|draft| draft.shelf_mut(shelf).push(Arc::default()))>{label}</button> }
}

#[component]
pub fn Slot(editor: Editor, shelf: Shelf, place: usize) -> impl IntoView {
    // It may be asked for once more after it is removed.
    let document = Memo::new(move |_| editor.draft.read().shelf(shelf).get(place).cloned());
    let own = move || document.get().unwrap_or_default();
    let is_file = Memo::new(move |_| own().source.is_some());
    let is_in_question = shelf == Shelf::Questioned && editor.job != Job::Map;
    let screening = if is_in_question { screen(editor.client, document, TYPING_PAUSE) } else { RwSignal::default() };
    let (label, hint) = match shelf {
        Shelf::Writer(_) => ("Known text", "Paste something that you know this person wrote, or drop files here."),
        Shelf::Questioned => (labels(editor.job).questioned, labels(editor.job).hint),
        Shelf::References => ("Reference text", "Paste a text by someone else."),
    };
    let on_edit = move |text: String| editor.edit(|draft| draft.edit_text(shelf, place, text));
    let body = move || match is_file.get() {
        true => (move || file(&own(), is_in_question)).into_any(),
        false => view! { <Pasted document label hint on_edit /> }.into_any(),
    };
    let length = move || match (own().words(), screening.get()) {
        (0, _) if !is_file.get() => format!("At least {FEWEST_WORDS} words; a few hundred are better"),
        (_, Some(screening)) if !screening.extent.set_aside.is_empty() => {
            format!("{} to judge, and some set aside", words(screening.extent.words))
        }
        (all, _) => words(all),
    };
    // Where a text is needed, the last one gives way to an empty box.
    let is_last = move || {
        editor.draft.read_untracked().shelf(shelf).len() == 1 && (is_in_question || matches!(shelf, Shelf::Writer(_)))
    };
    let remove = move |_| {
        let blank = is_last().then(Arc::default);
        editor.edit_undoably(|draft| {
            draft.shelf_mut(shelf).splice(place..=place, blank);
            draft.pins.retain(|_| !is_in_question);
        });
    };
    let named = move |action: &str| {
        format!("{action} {}", own().title().unwrap_or_else(|| format!("{} {}", label.to_lowercase(), place + 1)))
    };
    let watermark = move || screening.get().and_then(|own| Remark::watermark(&own.oddities));
    view! {
        <div class="text-box" class:file=is_file translate="no">
            {body}
            <div class="under">
                <span class="length">{length}</span>
                <button type="button" class="add review" aria-label=move || named("Review") hidden=move || own().text.is_blank() on:click=move |_| editor.reviewed.set(Some((shelf, place)))>"Review"</button>
                <button type="button" class="quiet remove" aria-label=move || named("Remove") hidden=move || { editor.draft.track(); !is_file.get() && is_last() } on:click=remove>"Remove"</button>
            </div>
        </div>
        {move || watermark().map(|remark| view! { <div class="watermark" role="status" inner_html=markup::remarks(vec![remark]).0></div> })}
    }
}

fn file(document: &Document, has_excerpt: bool) -> impl IntoView + use<> {
    let notes = document.source.iter().flat_map(|source| &source.notes);
    let body =
        document.text.marks.first().filter(|mark| mark.start == 0 && mark.why.is_some()).map_or(0, |mark| mark.end);
    let excerpt = has_excerpt.then(|| excerpt(&document.text[body..]));
    view! {
        <div class="about">
            <p class="file-name">{document.title()}</p>
            {notes.map(|note| view! { <p class="file-note">{note.clone()}</p> }).collect_view()}
            {excerpt.map(|excerpt| view! { <p class="excerpt">{excerpt}</p> })}
        </div>
    }
}
