use inkprint_protocol::Probabilities;
use inkprint_protocol::wording::{percent, rows};
use leptos::prelude::*;

use super::{css_share, ink};

/// A bar for each writer, and one for someone else.
#[component]
pub fn Bars(probabilities: Probabilities, #[prop(default = true)] has_outsider: bool) -> impl IntoView {
    let named = probabilities.len();
    let bar = |(place, (name, probability)): (usize, (String, f32))| {
        view! {
            <li class=ink((place < named).then_some(place))>
                <span class="who"><span>{name}</span></span>
                <span class="track"><i style:width=css_share(probability)></i></span>
                <span class="figure">{percent(probability)}</span>
            </li>
        }
    };
    view! { <ul class="bars">{rows(&probabilities, has_outsider).into_iter().enumerate().map(bar).collect_view()}</ul> }
}
