//! A highlighted document, and beside it what is known of the sentence in hand.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use inkprint_protocol::{Article, Highlighting, markup};
use leptos::html::Div;
use leptos::prelude::*;
use maud::{Markup, html};
use web_sys::Event;

use super::pinning::Pinning;
use crate::browser::{self, number_at};
use crate::editor::Editor;

/// A long document is drawn in parts of about this many sentences, so that the page stays responsive.
const PART: usize = 250;

/// What a wiki page's history says, in the form of the model's answer.
type Truth = Option<(Arc<Article>, Highlighting)>;

#[component]
pub fn Reading(text: String, highlighting: Arc<Highlighting>, editor: Editor) -> impl IntoView {
    let article = editor.draft.with_untracked(|draft| draft.history.clone());
    let article =
        article.filter(|article| article.text == text && article.sentences.len() == highlighting.sentences.len());
    let truth: Truth = article.map(|article| (article.clone(), article.beside(&highlighting)));
    let (strips, parts) = (strips(&highlighting, &truth).0, parts(highlighting.paragraphs(&text)));
    let (pointed, chosen, frame) = (RwSignal::new(None::<usize>), editor.chosen, NodeRef::<Div>::new());

    let focus =
        move |selector: String| frame.get_untracked().into_iter().for_each(|frame| browser::focus(&frame, &selector));
    let focus_sentence = move |place: usize| focus(format!(".sentence[data-place='{place}']"));
    // A new pin draws the document again, and the reader keeps their place.
    frame
        .on_load(move |_| request_animation_frame(move || chosen.get_untracked().into_iter().for_each(focus_sentence)));
    let pinning = view! { <Pinning text=text.clone() highlighting=highlighting.clone() editor /> };
    let (shown, count) = (StoredValue::new((highlighting, truth)), parts.len());
    let kept_place = chosen.get_untracked().unwrap_or(0);
    let drawn = RwSignal::new(parts.partition_point(|paragraphs| paragraphs[0].start <= kept_place));
    Effect::new(move || {
        if drawn.get() < count {
            set_timeout(move || drawn.try_update(|drawn| *drawn += 1).unwrap_or_default(), Duration::from_millis(20));
        }
    });
    let part = move |number: usize| {
        let markup = shown.with_value(|(model, truth)| columns(&text, model, truth, &parts[number], number == 0));
        view! { <div class="part" inner_html=markup.0></div> }
    };
    let inspector = move || match pointed.get().or(chosen.get()) {
        Some(place) => shown.with_value(|(model, truth)| inspection(model, truth, place).0),
        None => html! { p.note { "Point at a sentence, or tab to it, to see how sure its label is." } }.0,
    };
    view! {
        <div inner_html=strips on:click=move |event| place(&event).into_iter().for_each(focus_sentence)></div>
        <div class="reading" node_ref=frame>
            <div
                on:mousemove=move |event| if let Some(place) = place(&event).filter(|&place| pointed.get_untracked() != Some(place)) { pointed.set(Some(place)) }
                on:mouseleave=move |_| pointed.set(None)
                on:focusin=move |event| { chosen.set(place(&event)); pointed.set(None) }
                on:keydown=move |event| if event.key() == "Enter" { event.prevent_default(); focus(".pinning input".to_owned()) }
            >
                <For each=move || 0..drawn.get() key=|number| *number children=part />
            </div>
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

/// Each part's paragraphs. Only a very long paragraph is cut.
fn parts(paragraphs: Vec<Range<usize>>) -> Vec<Vec<Range<usize>>> {
    let cut = |own: Range<usize>| own.clone().step_by(PART).map(move |start| start..own.end.min(start + PART));
    let paragraphs: Vec<Range<usize>> = paragraphs.into_iter().flat_map(cut).collect();
    paragraphs.chunk_by(|a, b| a.start / PART == b.start / PART).map(<[_]>::to_vec).collect()
}

fn columns(text: &str, model: &Highlighting, truth: &Truth, paragraphs: &[Range<usize>], is_first: bool) -> Markup {
    let document = |highlighting, places| markup::document(text, highlighting, places, |_| Markup::default());
    let Some((_, truth)) = truth else {
        return document(model, paragraphs[0].start..paragraphs[paragraphs.len() - 1].end);
    };
    html! {
        .paired {
            @if is_first { h3 { (TRUTH) } h3 { (MODEL) } }
            @for paragraph in paragraphs { (document(truth, paragraph.clone())) (document(model, paragraph.clone())) }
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
