//! The box for a pasted text. A very long one is folded, for a browser stalls while it lays that out.

use std::sync::Arc;

use inkprint_protocol::Document;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};

use crate::browser;

/// In bytes: about 15,000 words.
const LONG: usize = 90_000;
const EXCERPT_CHARACTERS: usize = 1200;

#[component]
pub fn Pasted(
    document: Memo<Option<Arc<Document>>>,
    label: &'static str,
    hint: &'static str,
    on_edit: impl Fn(String) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let own = move || document.get().unwrap_or_default();
    let (is_opened, frame) = (RwSignal::new(false), NodeRef::<Div>::new());
    let is_folded = Memo::new(move |_| own().text.len() > LONG && !is_opened.get());
    let focus = move |selector: &'static str| {
        request_animation_frame(move || {
            frame.try_get_untracked().flatten().into_iter().for_each(|frame| browser::focus(&frame, selector))
        });
    };
    // Typing never folds a text.
    let take = move |text: String| {
        let is_flood = text.len() > untrack(own).text.len() + LONG;
        is_opened.set(!is_flood && text.len() > LONG);
        on_edit(text);
        is_flood.then(|| focus("button"));
    };
    let paste = move |event: ClipboardEvent| {
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        if let Some(text) = text.filter(|text| text.len() > LONG) {
            let area = event_target::<HtmlTextAreaElement>(&event);
            if area.set_range_text(&text).is_ok() {
                event.prevent_default();
                take(area.value());
            }
        }
    };
    let body = move || {
        match is_folded.get() {
        true => view! {
            <div class="about">
                <button type="button" class="add unfold" on:click=move |_| { is_opened.set(true); focus("textarea") }>"Edit this long text"</button>
                <p class="excerpt">{move || excerpt(&own().text)}</p>
            </div>
        }.into_any(),
        // Spell checkers and translators may upload what they are allowed to read.
        false => view! {
            <textarea aria-label=label placeholder=hint spellcheck="false" autocomplete="off" data-gramm="false" prop:value=move || own().text.text.clone()
                on:input:target=move |event| take(event.target().value()) on:paste=paste></textarea>
        }.into_any(),
    }
    };
    view! { <div class="pasted" node_ref=frame>{body}</div> }
}

pub fn excerpt(text: &str) -> String {
    text.trim_start().chars().take(EXCERPT_CHARACTERS).collect()
}
