use leptos::html;
use leptos::prelude::*;

/// A modal dialog. The browser keeps the focus in it, closes it on Escape, and gives the focus back.
#[component]
pub fn Dialog(
    title: &'static str,
    #[prop(into)] is_open: Signal<bool>,
    on_close: impl Fn() + Copy + 'static,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || match dialog.get() {
        Some(dialog) if is_open.get() => drop(dialog.show_modal()),
        dialog => dialog.iter().for_each(|dialog| dialog.close()),
    });
    view! {
        <dialog aria-label=title node_ref=dialog on:close=move |_| on_close()>
            <div class="bar"><h2>{title}</h2><button type="button" class="close" on:click=move |_| on_close()>"Close"</button></div>
            {children()}
        </dialog>
    }
}
