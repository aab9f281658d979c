use inkprint_protocol::FEWEST_WORDS;
use inkprint_protocol::wording::words;
use leptos::prelude::*;

/// A text area with its count of words.
#[component]
pub fn TextBox(
    label: &'static str,
    hint: &'static str,
    text: Memo<String>,
    on_input: impl Fn(String) + 'static,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let count = move || match text.with(|text| text.split_whitespace().count()) {
        0 => format!("At least {FEWEST_WORDS} words; a few hundred are better"),
        count => words(count),
    };
    view! {
        <div class="text-box">
            // Spell checkers and translators may upload what they are allowed to read.
            <textarea aria-label=label placeholder=hint spellcheck="false" translate="no" autocomplete="off" data-gramm="false" prop:value=text on:input:target=move |event| on_input(event.target().value())></textarea>
            <div class="under"><span>{count}</span>{children.map(|children| children())}</div>
        </div>
    }
}
