//! Where a ratio falls between the verdicts, and among trials whose answer is known.

use maud::{Markup, html};

use super::{GREY, INKS, Picture, share};
use crate::case::Answer;
use crate::wording::{count, rate};
use crate::{Reply, Spread};

const TOP: f32 = 26.0;
/// Of each of the two histograms, with its label.
const BAR_HEIGHT: f32 = 70.0;
/// The ends have none, for on a phone they would run into their neighbours.
const TICKS: [&str; 5] = ["100×", "10×", "even", "10×", "100×"];

pub fn plot(answer: &Answer) -> Option<Picture> {
    let (log10_lr, thresholds, spread) = match &answer.reply {
        Reply::Comparison(own) => (own.log10_lr, Some(own.thresholds), own.spread.as_ref()),
        Reply::Attributions { results, .. } => (results[0].log10_lr, None, results[0].spread.as_ref()),
        _ => return None,
    };
    let (along, half) = (Spread::along(log10_lr), if spread.is_some() { BAR_HEIGHT + 6.0 } else { 8.0 });
    let zone_height = if thresholds.is_some() { 22.0 } else { 0.0 };
    let (axis, bottom) = (TOP + half, TOP + 2.0 * half + zone_height);
    let zones = thresholds.map(|thresholds| thresholds.map(Spread::along)).map(|[low, high]| {
        [("Different", 0.0, low, INKS[4]), ("Cannot tell", low, high, GREY), ("Same", high, 1.0, INKS[0])]
    });
    let body = html! {
        @for (name, from, to, colour) in zones.into_iter().flatten() {
            rect x=(share(from)) width=(share(to - from)) y=(TOP) height=(bottom - TOP) fill=(colour) opacity="0.1" {}
            text x=(share((from + to) / 2.0)) y=(bottom - 7.0) text-anchor="middle" font-weight="600" { (name) }
        }
        @if let Some(spread) = spread { (histograms(spread, axis)) }
        line x1="0" x2="100%" y1=(axis) y2=(axis) stroke="currentColor" opacity="0.5" {}
        line x1=(share(along)) x2=(share(along)) y1=(TOP - 6.0) y2=(bottom - zone_height) stroke="currentColor" stroke-width="3" {}
        text x=(share(along)) y="14" text-anchor=(anchor(along)) font-weight="700" font-size="13" { "This result" }
        @for (place, tick) in TICKS.iter().enumerate() {
            @let along = (place + 1) as f32 / (TICKS.len() + 1) as f32;
            text x=(share(along)) y=(bottom + 16.0) text-anchor=(anchor(along)) font-size="11" { (tick) }
        }
    };
    let label = spread.map_or_else(|| "Where the ratio falls on its scale.".to_owned(), |own| caption(own, log10_lr));
    Some(Picture { height: bottom + 22.0, label, body })
}

/// Pairs by one writer stand on the axis, and pairs by two hang from it.
fn histograms(spread: &Spread, axis: f32) -> Markup {
    let tallest = spread.one_writer.iter().chain(&spread.two_writers).copied().max().unwrap_or(0).max(1) as f32;
    let bars = |bands: &[u32], is_up: bool| {
        let width = (bands.len() as f32).recip();
        html! {
            @for (band, &pairs) in bands.iter().enumerate().filter(|(_, pairs)| **pairs > 0) {
                @let height = ((BAR_HEIGHT - 14.0) * pairs as f32 / tallest).round().max(1.0);
                rect x=(share((band as f32 + 0.06) * width)) width=(share(0.88 * width))
                    y=(if is_up { axis - height } else { axis }) height=(height) {}
            }
        }
    };
    html! {
        g fill=(INKS[0]) { (bars(&spread.one_writer, true)) }
        g fill=(INKS[4]) { (bars(&spread.two_writers, false)) }
        text x="100%" dx="-6" y=(axis - BAR_HEIGHT + 8.0) text-anchor="end" { "By one writer " tspan fill=(INKS[0]) { "■" } }
        text x="6" y=(axis + BAR_HEIGHT) { tspan fill=(INKS[4]) { "■" } " By two writers" }
    }
}

fn caption(spread: &Spread, log10_lr: f32) -> String {
    let [one, two] = spread.above(log10_lr).map(rate);
    let pairs = count(spread.one_writer.iter().chain(&spread.two_writers).sum::<u32>() as usize);
    format!(
        "In {pairs} trials with this much text, {one} of pairs by one writer scored higher, and {two} of pairs by two writers did."
    )
}

fn anchor(along: f32) -> &'static str {
    match along {
        ..0.12 => "start",
        0.88.. => "end",
        _ => "middle",
    }
}
