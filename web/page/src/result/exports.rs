use std::sync::Arc;

use inkprint_protocol::case::{Answer, Job};
use inkprint_protocol::export::{Disclosure, Export};
use leptos::prelude::*;

use crate::browser::files::save;
use crate::editor::Asking;
use crate::widgets::Paged;

/// The report, pictures and tables. Each answer starts again from giving away the least.
#[component]
pub fn Exports(answer: Arc<Answer>, asking: Asking) -> impl IntoView {
    let (has_text, is_masked) = (RwSignal::new(false), RwSignal::new(false));
    let people: Vec<String> = answer.draft.people(answer.job).into_iter().collect();
    let stand_in = |place: usize| format!("Person {}", place + 1);
    let names = StoredValue::new(people.iter().map(|name| (name.clone(), String::new())).collect::<Vec<_>>());
    let write = move |export: Export| {
        let replaced = names.get_value().into_iter().enumerate().filter(|_| is_masked.get_untracked());
        let replaced =
            replaced.map(|(place, (old, new))| (old, if new.trim().is_empty() { stand_in(place) } else { new }));
        let disclosure = Disclosure { questioned: has_text.get_untracked(), names: replaced.collect() };
        untrack(|| asking.whole_answer())
            .inspect(|answer| save(&export.file_name(), &export.write(answer, &disclosure)));
    };
    let button = |&export: &Export| {
        let is_early = move || export == Export::Report && asking.explained.read().is_waiting();
        view! { <button type="button" data-file=export.file_name() disabled=is_early on:click=move |_| write(export)>{export.title()}</button> }
    };
    let name = move |place: usize| {
        view! {
            <label>{names.read_value()[place].0.clone()}
                <input placeholder=stand_in(place) spellcheck="false" autocomplete="off" on:input:target=move |event| names.write_value()[place].1 = event.target().value() />
            </label>
        }
    };
    let (with_text, masking) = match answer.job {
        Job::Map => ("Put in the documents' file names", ""),
        Job::Compare => (
            "Put in the text in question, with its file name, metadata and hash",
            "Leave out the names of the known writer's files",
        ),
        _ => (
            "Put in the text in question, with its file name, metadata and hash",
            "Replace people's names, and leave out those of their files",
        ),
    };
    let has_names = answer.job != Job::Compare;
    view! {
        <section class="exports">
            <h3>"Export"</h3>
            <p class="note">"A leaked text can identify its source, so by default these files have none of its passages, and nothing of its file."</p>
            <label><input type="checkbox" class="with-text" bind:checked=has_text />" "{with_text}</label>
            <label hidden=people.is_empty()><input type="checkbox" class="masked" bind:checked=is_masked />" "{masking}</label>
            <div class="names" hidden=move || !(has_names && is_masked.get())><Paged length=people.len() first=20 row=name /></div>
            <div class="buttons">{Export::of(answer.job).iter().filter(|export| export.is_possible(&answer)).map(button).collect_view()}</div>
        </section>
    }
}
