//! Gathers each page's glyphs into words, in the order in which they are drawn. An OCR layer's are drawn too, unseen.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::{self, Dict};
use hayro_interpret::hayro_syntax::{Pdf, page};
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, RenderContent, SoftMask, TransformExt, interpret_page,
};
use unicode_normalization::UnicodeNormalization;

/// A glyph's own units to an em.
const UNITS: f64 = 1000.0;
/// A gap of more ems than this is a space. TeX draws none, and shrinks the gap to about 0.22.
pub const SPACE: f32 = 0.16;
/// Text at more of an angle to the rest, in radians, is a stamp or a watermark.
const MOST_SLANT: f64 = 0.2;
/// Older TeX draws an accent by itself, and then the letter under it.
const ACCENTS: [(&str, char); 6] =
    [("´", '\u{301}'), ("`", '\u{300}'), ("¨", '\u{308}'), ("ˆ", '\u{302}'), ("˜", '\u{303}'), ("¸", '\u{327}')];

/// In points, with the lines level and `y` growing down the page.
#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub left: f32,
    pub right: f32,
    /// Of its baseline.
    pub y: f32,
    pub size: f32,
    pub follows_space: bool,
}

pub struct Page {
    pub words: Vec<Word>,
    pub slanted: Vec<String>,
    /// The `y` of its two edges.
    pub edges: [f32; 2],
}

/// Nothing if there are more words than `most`.
pub fn pages(pdf: &Pdf, mut most: usize) -> Option<Vec<Page>> {
    let cache = InterpreterCache::new();
    let settings = InterpreterSettings { render_content: RenderContent::PAGE, ..InterpreterSettings::default() };
    let read = |page| {
        let ((width, height), mut pen) = (page::Page::render_dimensions(page), Pen::default());
        let (frame, upright) = (Rect::new(0.0, 0.0, width.into(), height.into()), page.initial_transform(true));
        interpret_page(
            page,
            &mut Context::new(upright.to_kurbo(), frame, &cache, pdf.xref(), settings.clone()),
            &mut pen,
        );
        most = most.checked_sub(pen.runs.len())?;
        Some(pen.level(frame))
    };
    pdf.pages().iter().map(read).collect()
}

/// The few letters in which PDF's own encoding differs from Windows' are rare in titles.
pub fn text_string(bytes: &[u8]) -> String {
    encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned()
}

/// Glyphs that touch.
struct Run {
    text: String,
    start: Point,
    end: Point,
    direction: Vec2,
    size: f64,
    follows_space: bool,
}

#[derive(Default)]
struct Pen {
    runs: Vec<Run>,
    is_after_space: bool,
    /// For each open stretch of marked content, what its glyphs really say, if it tells.
    actual: Vec<Option<String>>,
}

impl Pen {
    fn add(&mut self, glyph: &Glyph, transform: Affine) {
        let text = match (self.actual.iter_mut().flatten().next(), glyph.as_unicode()) {
            (Some(actual), _) => std::mem::take(actual),
            (_, Some(BfString::Char(character))) => character.to_string(),
            (_, Some(BfString::String(text))) => text,
            (_, None) => "\u{fffd}".to_owned(),
        };
        let advance = match glyph {
            Glyph::Outline(glyph) => glyph.advance_width(),
            Glyph::Type3(glyph) => glyph.advance_width(),
        };
        let start = transform * Point::ZERO;
        let end = transform * Point::new(advance.map_or(UNITS / 2.0, f64::from), 0.0);
        let direction = (transform * Point::new(1.0, 0.0) - start).normalize();
        let size = direction.cross(transform * Point::new(0.0, UNITS) - start).abs();
        if !(size.is_normal() && end.is_finite()) || [" ", "\t", "\u{a0}"].contains(&text.as_str()) {
            self.is_after_space = true;
            return;
        }
        let follows_space = std::mem::take(&mut self.is_after_space);
        if let Some(run) = self.runs.last_mut().filter(|run| !follows_space && (run.size - size).abs() < 0.1 * size) {
            let (gap, rise) = (direction.dot(start - run.end) / size, direction.cross(start - run.end).abs() / size);
            let accent = ACCENTS.iter().find(|(accent, _)| gap < -0.25 && run.text.ends_with(accent));
            if (-0.7..f64::from(SPACE)).contains(&gap) && rise < 0.27 {
                run.text.truncate(run.text.len() - accent.map_or(0, |(accent, _)| accent.len()));
                run.text.extend(text.chars().chain(accent.map(|(_, combining)| *combining)));
                run.end = end;
                return;
            }
        }
        self.runs.push(Run { text, start, end, direction, size, follows_space });
    }

    /// A scan may be askew, and a page may lie on its side.
    fn level(self, frame: Rect) -> Page {
        let angle = f64::from(super::median(self.runs.iter().map(|run| run.direction.atan2() as f32)));
        let (turn, along) = (Affine::rotate(-angle), Vec2::from_angle(angle));
        let (level, slanted): (Vec<Run>, Vec<Run>) = self
            .runs
            .into_iter()
            .filter(|run| !run.text.is_empty())
            .partition(|run| run.direction.dot(along) > MOST_SLANT.cos());
        let word = |Run { text, start, end, size, follows_space, .. }| {
            let (start, end) = (turn * start, turn * end);
            let [left, right, y, size] = [start.x, end.x, end.y, size].map(|value| value as f32);
            Word { text: without_ligatures(text), left, right, y, size, follows_space }
        };
        let frame = turn.transform_rect_bbox(frame);
        Page {
            words: level.into_iter().map(word).collect(),
            slanted: slanted.into_iter().map(|run| run.text).collect(),
            edges: [frame.y0 as f32, frame.y1 as f32],
        }
    }
}

fn without_ligatures(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    let parts =
        |c: char| if ('\u{fb00}'..='\u{fb06}').contains(&c) { [c].into_iter().nfkc().collect() } else { vec![c] };
    text.chars().flat_map(parts).nfc().collect()
}

impl Device<'_> for Pen {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        run.glyphs().iter().for_each(|glyph| self.add(glyph, props.transform * glyph.transform()));
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        let actual = properties.and_then(|properties| properties.get::<object::String>(b"ActualText"));
        self.actual.push(actual.map(|text| text_string(text.as_bytes())));
    }

    fn end_marked_content(&mut self) {
        self.actual.pop();
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}
    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
