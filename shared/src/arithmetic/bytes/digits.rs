//! The left-hand matrix of a product, rounded to the 7 bits that every byte-wise dot product takes.
//!
//! A transformer's states have a few values far beyond the rest, which would leave the rest hardly any levels.
//! So the levels are fitted to the rest, and those few get a second digit.

use super::Quad;
use crate::arithmetic::registers::{larger, round, vectorised};

pub const DIGIT_BITS: u32 = 7;
const MOST: i32 = (1 << DIGIT_BITS) - 1;
/// A row is dealt into this many hands, and its levels need not reach the extremes of a few of them.
const HANDS: usize = 32;
const VALUES_AN_OUTLIER: usize = 256;
/// A second digit costs time, so it must narrow the range by this share.
const WORTHWHILE: f32 = 0.25;
/// No value lies further out than this many times the range, so that two digits hold it.
const FURTHEST: f32 = 60.0;

pub struct Digits {
    /// The low digits, in bands of a tile's rows whose quads are interleaved.
    pub quads: Vec<Quad>,
    pub rows: Vec<Row>,
    /// The same in 16 bits, once a tile has needed that.
    #[cfg(target_arch = "wasm32")]
    pub widened: std::cell::OnceCell<Vec<Quad>>,
}

/// A value is `scale × (zero + low digit + 128 × high digit)`.
pub struct Row {
    pub scale: f32,
    pub zero: i32,
    /// The positive high digits and the negative ones, each in its place in a quad, with that quad's index.
    pub high: [Vec<(usize, Quad)>; 2],
}

impl Digits {
    pub fn new(values: &[f32], columns: usize, band_rows: usize) -> Self {
        let (count, steps) = (values.len() / columns, columns.div_ceil(4));
        let mut quads = vec![[0; 4]; count.next_multiple_of(band_rows) * steps];
        let mut low = vec![[0; 4]; steps];
        let row = |(place, values): (usize, &[f32])| {
            let row = vectorised(
                #[inline(always)]
                || Row::round(values, low.as_flattened_mut()),
            );
            super::interleave(&low, place, band_rows, &mut quads);
            row
        };
        let rows = values.chunks_exact(columns).enumerate().map(row).collect();
        Self {
            quads,
            rows,
            #[cfg(target_arch = "wasm32")]
            widened: Default::default(),
        }
    }
}

impl Row {
    #[inline(always)]
    fn round(values: &[f32], low: &mut [i8]) -> Self {
        let [below, above] = reach(values);
        // One level is spare, for zero must be a level.
        let scale = larger((below + above) / (MOST - 1) as f32, 1e-30);
        let (factor, mut high) = (1.0 / scale, [Vec::new(), Vec::new()]);
        let zero = round(-below * factor);
        let level = |value: f32| round(value * factor).wrapping_sub(zero);
        let mut bits = 0;
        for (low, &value) in low.iter_mut().zip(values) {
            bits |= level(value);
            *low = (level(value) & MOST) as i8;
        }
        const RUN: usize = 16;
        let (runs, rest) = values.as_chunks::<RUN>();
        let mut note = |first: usize, values: &[f32]| {
            for (column, &value) in (first..).zip(values) {
                let (digit, mut quad) = (level(value) >> DIGIT_BITS, [0; 4]);
                if digit != 0 {
                    quad[column % 4] = (digit.abs() & MOST) as i8;
                    high[usize::from(digit < 0)].push((column / 4, quad));
                }
            }
        };
        if bits >> DIGIT_BITS != 0 {
            for (first, run) in (0..).step_by(RUN).zip(runs) {
                if run.iter().fold(0, |bits, &value| bits | level(value)) >> DIGIT_BITS != 0 {
                    note(first, run);
                }
            }
            note(runs.len() * RUN, rest);
        }
        Self { scale, zero, high }
    }
}

/// How far the levels go below zero and above it.
#[inline(always)]
fn reach(values: &[f32]) -> [f32; 2] {
    let (mut below, mut above) = ([0.0; HANDS], [0.0; HANDS]);
    let (rounds, rest) = values.as_chunks::<HANDS>();
    let mut last = [0.0; HANDS];
    last[..rest.len()].copy_from_slice(rest);
    for dealt in rounds {
        deal(dealt, &mut below, &mut above);
    }
    deal(&last, &mut below, &mut above);
    let outliers = (values.len() / VALUES_AN_OUTLIER).min(HANDS / 2);
    let sides = [ranked(&below, outliers as u32), ranked(&above, outliers as u32)];
    let range = sides[0].0 + sides[1].0;
    // A long row's sum must still fit in 32 bits.
    let most = FURTHEST.min((i32::MAX >> (2 * DIGIT_BITS)) as f32 / values.len() as f32);
    sides.map(
        |(near, furthest)| {
            if furthest - near > WORTHWHILE * range { larger(near, furthest / most) } else { furthest }
        },
    )
}

#[inline(always)]
fn deal(dealt: &[f32; HANDS], below: &mut [f32; HANDS], above: &mut [f32; HANDS]) {
    for hand in 0..HANDS {
        (below[hand], above[hand]) = (larger(below[hand], -dealt[hand]), larger(above[hand], dealt[hand]));
    }
}

/// The least value that at most `outliers` exceed, and the largest. Counting vectorises, and sorting would not.
#[inline(always)]
fn ranked(extremes: &[f32; HANDS], outliers: u32) -> (f32, f32) {
    let mut ranks = [0; HANDS];
    for &other in extremes {
        for hand in 0..HANDS {
            ranks[hand] += u32::from(other > extremes[hand]);
        }
    }
    // Floats from zero up are in the order of their bits.
    let (mut near, mut furthest) = (i32::MAX, 0);
    for hand in 0..HANDS {
        let bits = extremes[hand].to_bits() as i32;
        (near, furthest) = (near.min(if ranks[hand] <= outliers { bits } else { i32::MAX }), furthest.max(bits));
    }
    (f32::from_bits(near as u32), f32::from_bits(furthest as u32))
}
