use inkprint_protocol::{Highlight, Highlighting};
use leptos::prelude::*;

use super::{Bars, ink};

/// The document as it was given, each sentence in its writer's ink.
#[component]
pub fn Document(text: String, highlighting: Highlighting, has_samples: bool) -> impl IntoView {
    let Highlighting { sentences, shares, .. } = highlighting;
    let pointed = RwSignal::new(None::<usize>);
    let mut end = sentences.first().map_or(0, |sentence| sentence.start);
    let mark = |(place, sentence): (usize, &Highlight)| {
        let gap = text[std::mem::replace(&mut end, sentence.end)..sentence.start].to_owned();
        // Doubt looks fainter.
        let class = match sentence.writer() {
            Some((writer, probability)) => {
                format!("sentence {} {}", ink(Some(writer)), if probability < 0.8 { "faint" } else { "" })
            }
            None => format!("sentence {}", ink(None)),
        };
        view! {
            {gap}
            <span class=class tabindex="0" on:mouseenter=move |_| pointed.set(Some(place)) on:focus=move |_| pointed.set(Some(place))>
                {text[sentence.start..sentence.end].to_owned()}
            </span>
        }
    };
    let marks = sentences.iter().enumerate().map(mark).collect_view();
    let inspector = move || match pointed.get().map(|place| &sentences[place]) {
        None => {
            view! { <p class="note">"Point at a sentence, or tab to it, to see how sure its label is."</p> }.into_any()
        }
        Some(sentence) if sentence.quoted => view! { <p class="note">"A quotation. It was set aside."</p> }.into_any(),
        Some(sentence) => {
            view! { <Bars probabilities=sentence.probabilities.clone() has_outsider=has_samples /> }.into_any()
        }
    };
    view! {
        <div class="reading">
            <div class="document">{marks}</div>
            <aside>
                <h3>"Share of the document"</h3>
                <Bars probabilities=shares has_outsider=has_samples />
                <h3>"This sentence"</h3>
                <div class="inspector" aria-live="polite">{inspector}</div>
            </aside>
        </div>
    }
}
