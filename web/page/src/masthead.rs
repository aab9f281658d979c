use inkprint_protocol::worker::{Processor, Status};
use leptos::prelude::*;

use crate::browser::{folder, offline};
use crate::client::Client;

/// The name, and what the engine is doing.
#[component]
pub fn Masthead(client: Client, children: Children) -> impl IntoView {
    let works_offline = RwSignal::new(false);
    // Once the model is here, so that it is not downloaded twice at once.
    Effect::new(move |was_ready: Option<bool>| {
        let is_ready = was_ready == Some(true) || matches!(*client.status.read(), Status::Ready(..));
        if is_ready && was_ready != Some(true) {
            wasm_bindgen_futures::spawn_local(async move { works_offline.set(offline::prepare().await) });
        }
        is_ready
    });
    let shown = move || {
        let is_own = client.has_own_model.get();
        match client.status.get() {
        Status::Loading(done) if done < 1.0 && !is_own => view! { <span>"Downloading the model"</span><progress aria-label="Download" value=done></progress> }.into_any(),
        Status::Loading(_) => view! { <span>"Starting the model"</span><progress aria-label="Starting"></progress> }.into_any(),
        Status::Ready(processor, _) => {
            let name = if processor == Processor::Gpu { "GPU (WebGPU)" } else { "CPU (WebAssembly SIMD)" };
            view! { <span class="ready">{if is_own { "Your own model is running" } else { "Running" }}" on this device's "{name}</span> }.into_any()
        }
        Status::Failed(cause) if is_own => view! { <span class="failed">"Your model cannot run: "{cause}". Choose again at the foot of the page."</span> }.into_any(),
        Status::Failed(cause) => view! { <span class="failed">"Inkprint cannot run: "{cause}". Save the case, then reload the page."</span> }.into_any(),
    }
    };
    view! {
        <header>
            <div class="brand">
                <img src=folder("code") + "icon.svg" alt="" width="40" height="40" />
                <div>
                    <h1>"Inkprint"</h1>
                    <p>"Who wrote this? Nothing leaves your browser."</p>
                </div>
            </div>
            <div class="corner">
                <div id="status" role="status">{shown}<Show when=move || works_offline.get()><span class="offline">"Works offline"</span></Show></div>
                {children()}
            </div>
        </header>
    }
}
