//! The page. It gathers texts and shows replies; the worker computes everything about style.

mod client;
mod desk;
mod draft;
mod examples;
mod form;
mod job;
mod masthead;
mod model_picker;
mod result;

use leptos::prelude::*;

use client::Client;
use desk::Desk;
use job::Job;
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
    let tab = move |job: Job| {
        view! {
            <button type="button" id=format!("open-{}", job.id()) aria-current=move || (chosen.get() == job).then_some("page") on:click=move |_| chosen.set(job)>
                <strong>{job.title()}</strong>
                <span>{job.question()}</span>
            </button>
        }
    };
    // Hidden desks stay mounted, so that changing jobs loses nothing.
    let desk =
        move |job: Job| view! { <section id=job.id() hidden=move || chosen.get() != job><Desk job client /></section> };
    view! {
        <Masthead client />
        <main>
            <nav aria-label="Jobs">{Job::ALL.map(tab)}</nav>
            {Job::ALL.map(desk)}
        </main>
        <footer>
            <p><strong>"Private."</strong>" The model runs in this tab. Your texts are not sent anywhere and not stored."</p>
            <p><strong>"Cautious."</strong>" When the evidence is weak, Inkprint says that it cannot tell."</p>
            <p><strong>"For English prose."</strong>" It works best with several hundred words of the same kind of writing."</p>
            <ModelPicker client />
        </footer>
    }
}
