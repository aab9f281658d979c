//! An SVG whose widths are shares, so that it fits any screen while its lettering keeps its size.

use maud::{Markup, Render, html};

pub const FILE_WIDTH: f32 = 900.0;

pub struct Picture {
    pub height: f32,
    /// What it shows, for those who cannot see it.
    pub label: String,
    pub body: Markup,
}

impl Picture {
    /// It needs no style sheet.
    pub fn file(&self) -> Markup {
        html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(FILE_WIDTH) height=(self.height) color="#1b1f27" {
                rect width="100%" height="100%" fill="#fff" {}
                (self)
            }
        }
    }
}

impl Render for Picture {
    fn render(&self) -> Markup {
        html! {
            svg.picture width="100%" height=(self.height) role="img" aria-label=(self.label) fill="currentColor"
                font-family="system-ui, sans-serif" font-size="12" { (self.body) }
        }
    }
}
