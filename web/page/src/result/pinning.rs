//! Lets the user say who wrote a sentence or a paragraph.

use std::ops::Range;
use std::sync::Arc;

use inkprint_protocol::{Highlighting, Pin};
use leptos::prelude::*;

use crate::editor::Editor;

/// How much of a pinned passage is quoted.
const QUOTED_WORDS: usize = 7;

#[component]
pub fn Pinning(text: String, highlighting: Arc<Highlighting>, editor: Editor) -> impl IntoView {
    let pins = editor.draft.with_untracked(|draft| draft.pins.clone());
    let item = |pin: Pin| {
        let (name, opening) = (pin.name.clone(), opening(&text[pin.start..pin.end]));
        view! {
            <li>
                <span><strong>{name}</strong>": "{opening}</span>
                <button type="button" class="quiet unpin" on:click=move |_| editor.repin(|pins| pins.retain(|other| *other != pin))>"Unpin"</button>
            </li>
        }
    };
    let items = pins.into_iter().map(item).collect_view();
    let names = highlighting.shares.keys().map(|name| view! { <option value=name.clone()></option> }).collect_view();
    let (paragraphs, name) = (highlighting.paragraphs(&text), RwSignal::new(String::new()));
    let read = StoredValue::new((text, highlighting));
    let pin = move |places: Range<usize>| {
        let (start, end) =
            read.with_value(|(_, own)| (own.sentences[places.start].start, own.sentences[places.end - 1].end));
        let name = name.get_untracked().trim().to_owned();
        editor.repin(|pins| {
            pins.retain(|earlier| earlier.start < start || end < earlier.end);
            pins.push(Pin { start, end, name });
        });
    };
    let chosen = move || editor.chosen.get().filter(|_| !name.read().trim().is_empty());
    let pin_paragraph = move |_| {
        chosen()
            .and_then(|place| paragraphs.iter().find(|places| places.contains(&place)).cloned())
            .into_iter()
            .for_each(pin)
    };
    let about = move || match editor.chosen.get() {
        Some(place) => read.with_value(|(text, own)| {
            format!("Who wrote “{}”?", opening(&text[own.sentences[place].start..own.sentences[place].end]))
        }),
        None => "Click a sentence, or press Enter on it, to say who wrote it. The rest follows.".to_owned(),
    };
    view! {
        <h3>"Pin what you know"</h3>
        <p class="note">{about}</p>
        <div class="pinning" hidden=move || editor.chosen.get().is_none()>
            <input aria-label="Its writer" placeholder="Name" list="writers" spellcheck="false" autocomplete="off" bind:value=name
                on:keydown=move |event| if event.key() == "Enter" { chosen().into_iter().for_each(|place| pin(place..place + 1)) } />
            <datalist id="writers">{names}</datalist>
            <button type="button" class="pin-sentence" disabled=move || chosen().is_none() on:click=move |_| chosen().into_iter().for_each(|place| pin(place..place + 1))>"Pin sentence"</button>
            <button type="button" class="pin-paragraph" disabled=move || chosen().is_none() on:click=pin_paragraph>"Pin paragraph"</button>
        </div>
        <p class="note" role="status" hidden=move || !editor.asking.repinned.read().is_waiting()>"Following your pins…"</p>
        <ul class="pins">{items}</ul>
    }
}

fn opening(text: &str) -> String {
    let mut words = text.split_whitespace();
    words.by_ref().take(QUOTED_WORDS).collect::<Vec<_>>().join(" ") + words.next().map_or("", |_| "…")
}
