//! The page. It gathers texts and shows replies; the worker computes everything about style.

mod browser;
mod case_file;
mod client;
mod desk;
mod editor;
mod examples;
mod form;
mod job;
mod masthead;
mod model_picker;
mod reader;
mod result;
mod widgets;

use inkprint_protocol::case::Job;
use leptos::ev::{dragover, drop};
use leptos::prelude::*;
use web_sys::DragEvent;

use case_file::CaseFile;
use client::Client;
use desk::Desk;
use editor::Editor;
use job::labels;
use masthead::Masthead;
use model_picker::ModelPicker;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(App);
}

#[component]
fn App() -> impl IntoView {
    let client = Client::start();
    let chosen = RwSignal::new(Job::Compare);
    let editors = Job::ALL.map(|job| Editor::new(job, client));
    // A file that misses its box must not replace the page.
    let ignore = |event: DragEvent| {
        if browser::files::are_dragged(&event) {
            event.prevent_default()
        }
    };
    window_event_listener(dragover, ignore);
    window_event_listener(drop, ignore);
    let tab = move |job: Job| {
        view! {
            <button type="button" id=format!("open-{}", job.id()) aria-current=move || (chosen.get() == job).then_some("page") on:click=move |_| chosen.set(job)>
                <strong>{job.title()}</strong>
                <span>{labels(job).question}</span>
            </button>
        }
    };
    // Hidden desks stay mounted, so that changing jobs loses nothing.
    let desk = move |editor: Editor| view! { <section id=editor.job.id() hidden=move || chosen.get() != editor.job><Desk editor /></section> };
    view! {
        <Masthead client><CaseFile editors chosen /></Masthead>
        <main>
            <nav aria-label="Jobs">{Job::ALL.map(tab)}</nav>
            {editors.map(desk)}
        </main>
        <footer>
            <p><strong>"Private."</strong>" The model runs in this tab. Your texts are not sent anywhere and not stored. "<a href="privacy.html" target="_blank">"Check it for yourself"</a>"."</p>
            <p><strong>"Cautious."</strong>" When the evidence is weak, Inkprint says that it cannot tell."</p>
            <p><strong>"For English prose."</strong>" It works best with several hundred words of the same kind of writing."</p>
            <ModelPicker client />
        </footer>
    }
}
