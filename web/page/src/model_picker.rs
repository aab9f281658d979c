use leptos::prelude::*;

use crate::client::Client;

/// Lets the user run a model of their own. Its files are read in this tab, like their texts.
#[component]
pub fn ModelPicker(client: Client) -> impl IntoView {
    view! {
        <p class="model">
            <strong>"Your own model."</strong>" If you have adapted Inkprint to your archive, "
            <label class="chooser">
                "choose all files in the model's folder"
                <input id="own-model" type="file" multiple on:change:target=move |event| {
                    let files = event.target().files().map(|files| js_sys::Array::from(&files));
                    // Otherwise choosing the same files again would be no change.
                    event.target().set_value("");
                    files.into_iter().filter(|files| files.length() > 0).for_each(|files| client.use_model(files));
                } />
            </label>". "
            <button type="button" class="add shipped-model" hidden=move || !client.has_own_model.get() on:click=move |_| client.use_model(js_sys::Array::new())>"Go back to the shipped model"</button>
        </p>
    }
}
