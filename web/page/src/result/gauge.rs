use leptos::prelude::*;

/// The gauge runs from a thousand to one against to a thousand to one for.
const REACH: f32 = 3.0;

/// Where a likelihood ratio falls between the two verdicts.
#[component]
pub fn Gauge(log10_lr: f32, thresholds: [f32; 2]) -> impl IntoView {
    let along = |value: f32| (value / REACH).clamp(-1.0, 1.0) / 2.0 + 0.5;
    let [low, high] = thresholds.map(along);
    let zones =
        [("different", "Different", low), ("undecided", "Cannot tell", high - low), ("same", "Same", 1.0 - high)];
    view! {
        <div class="gauge" aria-hidden="true">
            <div class="zones">
                {zones.map(|(class, name, width)| view! { <span class=class style:width=css_share(width)>{name}</span> })}
                <i class="needle" style:left=css_share(along(log10_lr))></i>
            </div>
            <div class="ticks">{["1000×", "100×", "10×", "even", "10×", "100×", "1000×"].map(|tick| view! { <span>{tick}</span> })}</div>
        </div>
    }
}

fn css_share(share: f32) -> String {
    format!("{:.2}%", share * 100.0)
}
