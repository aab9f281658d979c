//! The report's wording. It has none of the corpus's text.

use anyhow::Result;
use maud::{Markup, PreEscaped, html};
use plotters::style::RGBColor;

use super::Bench;
use super::highlights::Forecasts;
use super::map::Map;
use super::pairs::Results;
use super::plots::{self, COLOURS, Plot};
use crate::report::Table;

pub const TITLE: &str = "Inkprint evaluation";

pub fn body(
    corpus: &str,
    bench: &Bench,
    [pairs, lineups, sentences, highlights]: &[Table; 4],
    results: &Results,
    forecasts: &Forecasts,
    map: &Map,
) -> Result<Markup> {
    let authors = || bench.outlets.iter().flat_map(|outlet| &outlet.authors);
    Ok(html! {
        p {
            "Cases were drawn with seed " (bench.seed) " from " (authors().map(|author| author.texts.len()).sum::<usize>())
            " texts by " (authors().count()) " authors of " strong { (corpus) } ". The writers in one case share an outlet. "
            "The figures hold only if the model was not trained on these authors. Cases share texts, so with few authors they are rough."
        }
        h2 { "Errors by length" }
        p {
            "Half of the pairs are by one writer. The equal error rate (EER) is where false matches equal missed ones. "
            "A Cllr of 0 is perfect, 1 is as good as saying nothing, and more is misleading. The references are ten texts by other writers."
        }
        (pairs) (figure(plots::errors(results)?))
        h2 { "Calibration" }
        p { "Each point is a band of ratios, from all of the pairs above. A line flatter than the perfect one means that the model is too sure, and one below it that the model leans towards \"same\"." }
        (figure(plots::calibration(results)?))
        h2 { "Line-ups" }
        p { "Each candidate has up to five texts, and half of the questioned texts are by outsiders. Sizes that the corpus is too small for are left out." }
        (lineups)
        h2 { "Lone sentences" }
        p { "Each sentence is given to one of the authors with the most texts, whose other texts are the samples. Each author counts equally." }
        (sentences)
        h2 { "Highlighting" }
        p {
            "Documents are spliced from runs of sentences, each from another text. Candidates have up to four samples, and a quarter of the joint documents have a writer who is no candidate. "
            "The last three columns are without samples. Real joint documents keep to one subject, and are harder."
        }
        (highlights)
        p { "Each point is a band of the probabilities that the joint documents' sentences were given, with samples." }
        (figure(plots::sentence_calibration(forecasts)?))
        h2 { "A map of some authors" }
        p { "Each point is a text, and those alike in style lie close. A plane cannot show every difference, so authors who overlap here may still be told apart." }
        (figure(plots::map(map)?))
    })
}

fn figure(Plot { svg, legend }: Plot) -> Markup {
    html! {
        figure {
            (PreEscaped(svg))
            figcaption {
                @for (name, RGBColor(red, green, blue)) in legend.iter().zip(COLOURS) {
                    span { b style=(format!("color: rgb({red} {green} {blue})")) { "● " } (name) }
                }
            }
        }
    }
}
