use inkprint_protocol::wording::count;
use leptos::prelude::*;

/// How many more rows each click shows.
const STEP: usize = 100;

/// The first few of a list that may have thousands of rows, and a button for more.
#[component]
pub fn Paged<View: IntoView + 'static>(
    #[prop(into)] length: Signal<usize>,
    #[prop(into)] first: Signal<usize>,
    row: impl Fn(usize) -> View + Clone + Send + 'static,
) -> impl IntoView {
    let asked_for = RwSignal::new(0);
    // What the user has just added by hand stands at the end, and must be seen.
    let on_change = move |&now: &usize, before: Option<&usize>, _| {
        asked_for
            .update(|most| *most = if before.is_some_and(|&before| before + 1 == now) { now } else { now.min(*most) })
    };
    Effect::watch(move || length.get(), on_change, false);
    let shown = Memo::new(move |_| first.get().max(asked_for.get()).min(length.get()));
    let label = move || match (shown.get(), length.get() - shown.get()) {
        (0, ..=STEP) => "Show them".to_owned(),
        (_, rest @ ..=STEP) => format!("Show {rest} more"),
        (_, rest) => format!("Show {STEP} more of {}", count(rest)),
    };
    view! {
        <For each=move || 0..shown.get() key=|place| *place children=row />
        <button type="button" class="add more" hidden=move || shown.get() == length.get() on:click=move |_| asked_for.set(shown.get() + STEP)>{label}</button>
    }
}
