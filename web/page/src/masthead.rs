use inkprint_protocol::worker::{Processor, Status};
use leptos::prelude::*;

use crate::client::Client;

/// The name, and what the engine is doing.
#[component]
pub fn Masthead(client: Client) -> impl IntoView {
    let shown = move || {
        let is_own = client.has_own_model.get();
        match client.status.get() {
        Status::Loading(done) if done < 1.0 && !is_own => view! { <span>"Downloading the model"</span><progress aria-label="Download" value=done></progress> }.into_any(),
        Status::Loading(_) => view! { <span>"Starting the model"</span><progress aria-label="Starting"></progress> }.into_any(),
        Status::Ready(processor) => {
            let name = if processor == Processor::Gpu { "GPU (WebGPU)" } else { "CPU (WebAssembly SIMD)" };
            view! { <span class="ready">{if is_own { "Your own model is running" } else { "Running" }}" on this device's "{name}</span> }.into_any()
        }
        Status::Failed(cause) if is_own => view! { <span class="failed">"Your model cannot run: "{cause}". Choose again at the foot of the page."</span> }.into_any(),
        Status::Failed(cause) => view! { <span class="failed">"Inkprint cannot run: "{cause}". Copy your texts, then reload the page."</span> }.into_any(),
    }
    };
    view! {
        <header>
            <div class="brand">
                <img src="icon.svg" alt="" width="40" height="40" />
                <div>
                    <h1>"Inkprint"</h1>
                    <p>"Who wrote this? Nothing you paste leaves your browser."</p>
                </div>
            </div>
            <div id="status" role="status">{shown}</div>
        </header>
    }
}
