//! Tables of figures, in a terminal and in a report of one HTML file with no script.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use crate::ask::shown;
use crate::files::{read_text, write_atomically};

const STYLE: &str = "body { max-width: 780px; margin: 2em auto; padding: 0 1em; font: 16px/1.5 system-ui, sans-serif; \
    color: #1b1f27; background: #fff } table { width: 100%; border-collapse: collapse; font-size: 14px } \
    th, td { padding: 4px 8px; border-bottom: 1px solid #d9d5cb; text-align: right } tr > :first-child { text-align: left } \
    figure { margin: 1em 0; break-inside: avoid } svg { max-width: 100%; height: auto } \
    figcaption span { display: inline-block; margin-right: 1.2em; font-size: 14px }";

pub struct Table {
    /// The headings come first.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item: ToString>, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let headings = headings.into_iter().map(|heading| heading.to_string()).collect();
        Self { rows: [headings].into_iter().chain(rows).collect() }
    }

    /// A name, and figures to three places.
    pub fn row(name: &str, figures: impl IntoIterator<Item = f32>) -> Vec<String> {
        [name.to_owned()].into_iter().chain(figures.into_iter().map(|figure| format!("{figure:.3}"))).collect()
    }

    pub fn print(&self) -> Result<()> {
        let rows: Vec<Vec<String>> = self.rows.iter().map(|row| row.iter().map(|cell| shown(cell)).collect()).collect();
        let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max();
        let (widths, mut out): (Vec<usize>, _) = ((0..).map_while(width).collect(), std::io::stdout().lock());
        for row in &rows {
            let cells = row.iter().zip(&widths).skip(1).map(|(cell, &width)| format!("  {cell:>width$}"));
            writeln!(out, "{:1$}{2}", row[0], widths[0], cells.collect::<String>())?;
        }
        Ok(writeln!(out)?)
    }
}

impl Render for Table {
    fn render(&self) -> Markup {
        html! {
            table {
                tr { @for heading in &self.rows[0] { th { (heading) } } }
                @for row in &self.rows[1..] { tr { @for cell in row { td { (cell) } } } }
            }
        }
    }
}

pub struct Report<'a> {
    path: &'a Path,
    title: &'static str,
}

impl<'a> Report<'a> {
    /// Before the work is done. It will replace nothing but a report of the same title.
    pub fn at(path: &'a Path, title: &'static str, option: &str) -> Result<Self> {
        ensure!(
            !path.exists() || read_text(path).is_ok_and(|old| old.contains(&format!("<title>{title}</title>"))),
            "{} is there already and is not a report of this kind: choose another with {option}",
            path.display()
        );
        Ok(Self { path, title })
    }

    pub fn write(&self, body: Markup) -> Result<()> {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head { meta charset="utf-8"; title { (self.title) } style { (PreEscaped(STYLE)) } }
                body { h1 { (self.title) } (body) }
            }
        };
        write_atomically(self.path, page.into_string().as_bytes())?;
        eprintln!("Wrote {}.", self.path.display());
        Ok(())
    }
}
