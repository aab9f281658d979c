use leptos::prelude::*;

/// Long work, and a way out of it.
#[component]
pub fn Waiting(
    #[prop(into)] doing: Signal<&'static str>,
    #[prop(into)] done: Signal<f32>,
    on_cancel: impl Fn() + 'static,
) -> impl IntoView {
    view! {
        <div class="waiting">
            <span role="status">{doing}</span>
            <progress aria-label=doing value=done></progress>
            <button type="button" class="cancel" on:click=move |_| on_cancel()>"Cancel"</button>
        </div>
    }
}
