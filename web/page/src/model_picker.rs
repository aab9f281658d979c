use js_sys::Array;
use leptos::prelude::*;

use crate::browser::files::Files;
use crate::client::Client;
use crate::widgets::{Choice, Chooser};

/// Lets the user run a model of their own. Its files are read in this tab, like their texts.
#[component]
pub fn ModelPicker(client: Client) -> impl IntoView {
    let choose = move |files: Files| client.use_model(files.into_iter().map(|(_, file)| file).collect());
    view! {
        <p class="model">
            <strong>"Your own model."</strong>" If you have adapted Inkprint to your archive, "
            <Chooser id="own-model" label="choose all files in the model's folder" choice=Choice::Files on_choose=choose />". "
            <button type="button" class="add shipped-model" hidden=move || !client.has_own_model.get() on:click=move |_| client.use_model(Array::new())>"Go back to the shipped model"</button>
        </p>
    }
}
