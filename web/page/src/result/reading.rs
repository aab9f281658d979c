//! A highlighted document, and beside it what is known of the sentence in hand.

use std::sync::Arc;

use inkprint_protocol::{Article, Highlighting, markup};
use leptos::html::Div;
use leptos::prelude::*;
use maud::{Markup, html};
use web_sys::Event;

use super::pinning::Pinning;
use crate::browser::{self, number_at};
use crate::editor::Editor;

/// What a wiki page's history says, in the form of the model's answer.
type Truth = Option<(Arc<Article>, Highlighting)>;

#[component]
pub fn Reading(text: String, highlighting: Highlighting, editor: Editor) -> impl IntoView {
    let article = editor.draft.with_untracked(|draft| draft.history.clone());
    let article =
        article.filter(|article| article.text == text && article.sentences.len() == highlighting.sentences.len());
    let truth: Truth = article.map(|article| (article.clone(), article.beside(&highlighting)));
    let (strips, columns) = (strips(&highlighting, &truth).0, columns(&text, &highlighting, &truth).0);
    let (pointed, chosen, frame) = (RwSignal::new(None::<usize>), editor.chosen, NodeRef::<Div>::new());

    let focus =
        move |selector: String| frame.get_untracked().into_iter().for_each(|frame| browser::focus(&frame, &selector));
    let focus_sentence = move |place: usize| focus(format!(".sentence[data-place='{place}']"));
    // A new pin draws the document again, and the reader keeps their place.
    frame
        .on_load(move |_| request_animation_frame(move || chosen.get_untracked().into_iter().for_each(focus_sentence)));
    let pinning = view! { <Pinning text highlighting=highlighting.clone() editor /> };
    let inspector = move || match pointed.get().or(chosen.get()) {
        Some(place) => inspection(&highlighting, &truth, place).0,
        None => html! { p.note { "Point at a sentence, or tab to it, to see how sure its label is." } }.0,
    };
    view! {
        <div inner_html=strips on:click=move |event| place(&event).into_iter().for_each(focus_sentence)></div>
        <div class="reading" node_ref=frame>
            <div inner_html=columns
                on:mousemove=move |event| if let Some(place) = place(&event).filter(|&place| pointed.get_untracked() != Some(place)) { pointed.set(Some(place)) }
                on:mouseleave=move |_| pointed.set(None)
                on:focusin=move |event| { chosen.set(place(&event)); pointed.set(None) }
                on:keydown=move |event| if event.key() == "Enter" { event.prevent_default(); focus(".pinning input".to_owned()) }
            ></div>
            <div class="beside">
                <h3>"This sentence"</h3>
                <div class="inspector" aria-live="polite" inner_html=inspector></div>
                {pinning}
            </div>
        </div>
    }
}

/// Of the sentence that an event is about.
fn place(event: &Event) -> Option<usize> {
    number_at(event, "data-place")
}

const TRUTH: &str = "By its history";
const MODEL: &str = "By its style";

fn strips(model: &Highlighting, truth: &Truth) -> Markup {
    let own = html! { @if !model.is_unsplit() { (markup::strip(model)) } };
    let Some((article, truth)) = truth else { return own };
    html! {
        p.history { (article.summary(model)) }
        .paired { div { h3 { (TRUTH) } (markup::strip(truth)) } div { h3 { (MODEL) } (own) @if model.is_unsplit() { p.note { "No change of writer was found." } } } }
    }
}

fn columns(text: &str, model: &Highlighting, truth: &Truth) -> Markup {
    let document = |highlighting, places| markup::document(text, highlighting, places, |_| Markup::default());
    let Some((_, truth)) = truth else { return document(model, 0..model.sentences.len()) };
    html! {
        .paired {
            h3 { (TRUTH) } h3 { (MODEL) }
            @for paragraph in model.paragraphs(text) { (document(truth, paragraph.clone())) (document(model, paragraph)) }
        }
    }
}

fn inspection(model: &Highlighting, truth: &Truth, place: usize) -> Markup {
    html! {
        @if let Some((article, _)) = truth {
            h4 { (TRUTH) } p.owners { (article.sentences[place].listed()) } h4 { (MODEL) }
        }
        (markup::inspection(model, place))
    }
}
