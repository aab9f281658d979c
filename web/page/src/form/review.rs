//! What was read from a document, passage by passage, and a way to exclude or restore each.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use inkprint_protocol::wording::Remark;
use inkprint_protocol::{Document, Oddity, Passage, Screening, markup};
use leptos::html::Div;
use leptos::prelude::*;
use maud::{Markup, html};
use web_sys::Event;

use super::screening::screen;
use crate::browser::{focus, number_at};
use crate::editor::Editor;
use crate::widgets::Dialog;

const PASSAGE: &str = "data-passage";
const PARAGRAPH: &str = "data-paragraph";

#[component]
pub fn Review(editor: Editor) -> impl IntoView {
    let reviewed = editor.reviewed;
    let document = Memo::new(move |_| {
        reviewed.get().and_then(|(shelf, place)| editor.draft.read().shelf(shelf).get(place).cloned())
    });
    let (screening, frame) = (screen(editor.client, document, Duration::ZERO), NodeRef::<Div>::new());
    // Each change draws the passages again, and the keyboard keeps its place.
    let last_used = StoredValue::new(None::<String>);
    let shown = move || {
        let (screening, document) = screening.get().zip(document.get_untracked())?;
        request_animation_frame(move || {
            frame
                .get_untracked()
                .zip(last_used.write_value().take())
                .into_iter()
                .for_each(|(frame, last)| focus(&frame, &last))
        });
        Some(passages(&document, &screening).0)
    };
    let toggle = move |event: &Event| {
        let (screening, document) = screening.get_untracked().zip(document.get_untracked())?;
        let (attribute, start) =
            [PASSAGE, PARAGRAPH].into_iter().find_map(|own| Some((own, number_at(event, own)?)))?;
        let chosen: Vec<Passage> = match attribute {
            PASSAGE => screening.passages.iter().copied().filter(|passage| passage.start == start).collect(),
            _ => {
                let paragraph = screening.paragraphs(&document.text).find(|own| own[0].start == start)?;
                paragraph.iter().copied().filter(|passage| passage.why.is_none() || is_aside(paragraph)).collect()
            }
        };
        event.prevent_default();
        last_used.set_value(Some(format!("[{attribute}='{start}']")));
        reviewed.get_untracked().map(|slot| editor.toggle(slot, chosen))
    };
    let is_changed = move || document.read().iter().any(|own| own.text.marks.iter().any(|mark| mark.is_users()));
    let reset = move |_| {
        let Some((shelf, place)) = reviewed.get_untracked() else { return };
        editor
            .edit(|draft| Arc::make_mut(&mut draft.shelf_mut(shelf)[place]).text.marks.retain(|mark| !mark.is_users()));
    };
    view! {
        <Dialog title="What was read" is_open=Signal::derive(move || reviewed.read().is_some()) on_close=move || reviewed.set(None)>
            <p class="note">
                "Click a passage to exclude it, or to restore one that is struck out. "
                <button type="button" class="add reset" hidden=move || !is_changed() on:click=reset>"Undo my changes"</button>
            </p>
            <p class="note" hidden=move || screening.read().is_some()>"Waiting for the model…"</p>
            <div class="passages" translate="no" node_ref=frame inner_html=move || shown().unwrap_or_default()
                on:click=move |event| toggle(&event).unwrap_or_default()
                on:keydown=move |event| if ["Enter", " "].contains(&event.key().as_str()) { toggle(&event); }
            ></div>
        </Dialog>
    }
}

fn is_aside(paragraph: &[Passage]) -> bool {
    paragraph.iter().all(|passage| passage.why.is_some())
}

fn passages(Document { text, source }: &Document, screening: &Screening) -> Markup {
    let oddities =
        screening.oddities.iter().flat_map(|oddity| oddity.offsets.iter().map(move |&offset| (offset, oddity)));
    let oddities: BTreeMap<usize, &Oddity> = oddities.collect();
    let revealed = |start: usize, end: usize| {
        let mut done = start;
        let parts = oddities.range(start..end).map(|(&offset, oddity)| {
            let before = &text[std::mem::replace(&mut done, offset + oddity.character.len_utf8())..offset];
            html! { (before) mark.oddity title=(oddity) { (oddity.looks_like.map_or('⌖', |twin| if twin == ' ' { '␣' } else { twin })) } }
        });
        let parts = html! { @for part in parts { (part) } };
        html! { (parts) (text[done..end]) }
    };
    html! {
        @if let Some(source) = source { (markup::provenance(source)) }
        p.extent role="status" { (screening.extent) "." }
        (markup::remarks(Vec::from_iter(Remark::watermark(&screening.oddities))))
        @for paragraph in screening.paragraphs(text) {
            .paragraph {
                p {
                    @for (place, &Passage { start, end, why }) in paragraph.iter().enumerate() {
                        @let is_first = place == 0 || paragraph[place - 1].why != why;
                        span.passage.aside[why.is_some()] role="checkbox" aria-checked=(why.is_none()) tabindex="0" data-passage=(start) {
                            @if let Some(why) = why.filter(|_| is_first) { small { (why) } }
                            (revealed(start, end))
                        }
                        (revealed(end, paragraph.get(place + 1).map_or(end, |next| next.start))) " "
                    }
                }
                button.quiet type="button" data-paragraph=(paragraph[0].start) { (if is_aside(paragraph) { "Restore" } else { "Exclude" }) }
            }
        }
    }
}
