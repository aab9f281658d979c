//! Confusion matrices as one picture. Authors appear by number, so it holds no text of the user's.

use maud::{Markup, html};

use crate::metrics::Confusion;

const COLUMNS: usize = 3;
const PANEL: usize = 260;
const GRID: usize = 210;
const MARGIN: usize = 32;

pub fn confusions(systems: &[(String, Confusion)]) -> Markup {
    let (width, height) = (COLUMNS * PANEL, systems.len().div_ceil(COLUMNS) * PANEL + MARGIN);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" width=(width) height=(height) viewBox=(format!("0 0 {width} {height}"))
            font-family="sans-serif" text-anchor="middle" fill="#1b1f27" {
            title { "Confusion matrices" }
            rect width=(width) height=(height) fill="#fff" {}
            @for (place, (name, confusion)) in systems.iter().enumerate() {
                g transform=(format!("translate({} {})", place % COLUMNS * PANEL + MARGIN, place / COLUMNS * PANEL + MARGIN)) {
                    text x=(GRID / 2) y="-10" font-size="14" { (name) }
                    (grid(confusion))
                }
            }
            text x=(width / 2) y=(height - 10) font-size="13" { "A row is one author's sentences, and shows in per cent who they were given to." }
        }
    }
}

fn grid(Confusion(counts): &Confusion) -> Markup {
    let cell = GRID / counts.len();
    let middle = |place: usize| place * cell + cell / 2;
    html! {
        g font-size=((cell / 2).min(14)) {
            @for (author, row) in counts.iter().enumerate() {
                text x="-12" y=(middle(author) + 4) { (author + 1) }
                text x=(middle(author)) y=(GRID + 15) { (author + 1) }
                @for (guess, &count) in row.iter().enumerate() {
                    @let share = count as f32 / row.iter().sum::<usize>().max(1) as f32;
                    rect x=(guess * cell) y=(author * cell) width=(cell) height=(cell) fill="#56a0e0" fill-opacity=(format!("{share:.2}")) {}
                    text x=(middle(guess)) y=(middle(author) + 4) { (format!("{:.0}", 100.0 * share)) }
                }
            }
        }
    }
}
