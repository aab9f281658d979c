use leptos::html::Input;
use leptos::prelude::*;

use crate::browser::files::{Files, chosen};

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    File,
    Files,
    Folder,
}

/// A file input that looks like a link.
#[component]
pub fn Chooser(
    label: &'static str,
    choice: Choice,
    on_choose: impl Fn(Files) + 'static,
    #[prop(optional)] id: Option<&'static str>,
) -> impl IntoView {
    let input = NodeRef::<Input>::new();
    input.on_load(move |input| input.set_webkitdirectory(choice == Choice::Folder));
    view! {
        <label class="chooser" class:folder=choice == Choice::Folder>
            {label}
            <input id=id type="file" multiple=choice == Choice::Files node_ref=input
                on:change:target=move |event| Some(chosen(&event.target())).into_iter().filter(|files| !files.is_empty()).for_each(&on_choose) />
        </label>
    }
}
