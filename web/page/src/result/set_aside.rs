use inkprint_protocol::wording::Namer;
use inkprint_protocol::{Extent, Why};
use leptos::prelude::*;

/// A passage that was not judged: why, where, and its text.
pub type Passage = (Why, String, String);

pub fn passages(extent: &Extent, texts: &[String], name: Namer) -> Vec<Passage> {
    let asides = extent.set_aside.iter();
    asides.map(|aside| (aside.why, name(aside.text), texts[aside.text][aside.start..aside.end].to_owned())).collect()
}

/// There may be thousands, so they are laid out only when the list is opened.
#[component]
pub fn SetAside(passages: Vec<Passage>) -> impl IntoView {
    let (count, is_opened) = (passages.len(), RwSignal::new(false));
    let item = |(why, name, text): Passage| {
        view! { <li><span class="note"><strong>{why.to_string()}</strong>", in "{name}</span><blockquote>{text}</blockquote></li> }
    };
    (count > 0).then(|| {
        view! {
            <details class="set-aside" on:toggle=move |_| is_opened.set(true)>
                <summary>{count}{if count == 1 { " passage was" } else { " passages were" }}" set aside and not judged"</summary>
                <ul>{move || is_opened.get().then(|| passages.iter().cloned().map(item).collect_view())}</ul>
            </details>
        }
    })
}
