//! The report's plots, as SVG. They hold no text of the user's: legends are the report's to write.

use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;

use super::highlights::Forecasts;
use super::map::{AUTHORS, Map};
use super::pairs::Results;
use crate::metrics::{Figures, mean};

/// Okabe and Ito's, which colour-blind readers can tell apart.
pub const COLOURS: [RGBColor; AUTHORS] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(200, 190, 40),
];
/// A band of ratios with fewer pairs of either sort shows only noise.
const FEWEST_PAIRS: usize = 3;
const FEWEST_SENTENCES: usize = 30;

type Points = Vec<(f32, f32)>;

pub struct Plot {
    pub svg: String,
    /// What each colour stands for.
    pub legend: Vec<String>,
}

struct Axis<'a> {
    title: &'a str,
    range: Range<f32>,
    label: &'a dyn Fn(&f32) -> String,
}

pub fn errors(results: &Results) -> Result<Plot> {
    let figures: Vec<Figures> = results.iter().map(|(_, trials)| Figures::of(trials)).collect();
    let line = |name: &str, value: fn(&Figures) -> f32| {
        (name.to_owned(), figures.iter().enumerate().map(|(place, figures)| (place as f32, value(figures))).collect())
    };
    let lines = vec![
        line("Equal error rate", |figures| figures.equal_error_rate),
        line("Wrongly \"same\"", |figures| figures.wrongly_same),
        line("Decided", |figures| figures.decided),
        line("Wrongly \"different\"", |figures| figures.wrongly_different),
    ];
    let title = |x: &f32| {
        let at_mark = results.iter().zip(0u8..).find(|(_, place)| (x - f32::from(*place)).abs() < 0.01);
        at_mark.map_or_else(String::new, |((condition, _), _)| condition.title.to_owned())
    };
    let x = Axis { title: "Known writing", range: -0.4..results.len() as f32 - 0.6, label: &title };
    plot(x, Axis { title: "Share of pairs", range: 0.0..1.0, label: &|y| format!("{:.0}%", y * 100.0) }, lines, true)
}

pub fn calibration(results: &Results) -> Result<Plot> {
    let trials = || results.iter().flat_map(|(_, trials)| trials);
    // There are as many pairs by one writer as by two, so the odds within a band are its true ratio.
    let point = |band: i8| {
        let within = || trials().filter(move |trial| (trial.0 * 2.0).round() == f32::from(band));
        let [same, different] = [true, false].map(|is_same| within().filter(|trial| trial.1 == is_same).count());
        let stated = mean(within().map(|trial| trial.0));
        (same.min(different) >= FEWEST_PAIRS).then(|| (stated, (same as f32 / different as f32).log10()))
    };
    let lines = vec![
        ("Measured".to_owned(), (-6..=6).filter_map(point).collect()),
        ("Perfect".to_owned(), vec![(-3.0, -3.0), (3.0, 3.0)]),
    ];
    let axis = |title| Axis { title, range: -3.0..3.0, label: &|value| format!("{value:.0}") };
    plot(axis("Stated ratio (log10)"), axis("Measured ratio (log10)"), lines, true)
}

pub fn sentence_calibration([candidates, outsiders]: &Forecasts) -> Result<Plot> {
    let line = |forecasts: &[(f32, bool)]| {
        let point = |tenth: u8| {
            let within = || forecasts.iter().filter(move |(stated, _)| ((stated * 10.0) as u8).min(9) == tenth);
            (within().count() >= FEWEST_SENTENCES)
                .then(|| (mean(within().map(|case| case.0)), mean(within().map(|case| case.1))))
        };
        (0..10).filter_map(point).collect()
    };
    let lines = [
        ("A candidate", line(candidates)),
        ("Someone else", line(outsiders)),
        ("Perfect", vec![(0.0, 0.0), (1.0, 1.0)]),
    ];
    let axis = |title| Axis { title, range: 0.0..1.0, label: &|value| format!("{:.0}%", value * 100.0) };
    plot(
        axis("Stated probability"),
        axis("How often it was so"),
        lines.map(|(name, points)| (name.to_owned(), points)).into(),
        true,
    )
}

pub fn map(map: &Map) -> Result<Plot> {
    let places = map.iter().flat_map(|(_, places)| places);
    let reach = 1.1 * places.map(|(x, y)| x.abs().max(y.abs())).fold(1e-3, f32::max);
    let axis = || Axis { title: "", range: -reach..reach, label: &|_| String::new() };
    plot(axis(), axis(), map.clone(), false)
}

fn plot(x: Axis, y: Axis, series: Vec<(String, Points)>, is_joined: bool) -> Result<Plot> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (760, 420)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(12)
            .margin_right(28)
            .x_label_area_size(48)
            .y_label_area_size(60)
            .build_cartesian_2d(x.range, y.range)?;
        chart
            .configure_mesh()
            .x_labels(8)
            .y_labels(8)
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style(("sans-serif", 16))
            .x_desc(x.title)
            .y_desc(y.title)
            .x_label_formatter(x.label)
            .y_label_formatter(y.label)
            .draw()?;
        for ((_, points), colour) in series.iter().zip(COLOURS) {
            if is_joined {
                chart.draw_series(LineSeries::new(points.clone(), colour.stroke_width(2)))?;
            }
            chart.draw_series(points.iter().map(|&point| Circle::new(point, 5, colour.filled())))?;
        }
        area.present()?;
    }
    Ok(Plot { svg, legend: series.into_iter().map(|(name, _)| name).collect() })
}
