//! A stored model's matrix products: its int8 weights as they are, times states rounded to bytes.
//!
//! The sums are exact, so every processor gives the same result, to the bit.

mod digits;
mod tile;

use aligned_vec::AVec;

use digits::Digits;
use tile::Panel;
pub(super) use tile::Tile;
pub use tile::use_relaxed_simd;

/// Four neighbouring values of one row: what a dot-product instruction takes in each lane.
type Quad = [i8; 4];

/// A matrix of weights, laid out for this processor.
pub struct Bytes {
    pub rows: usize,
    pub columns: usize,
    /// In panels of as many rows as the tile has columns, whose quads are interleaved.
    quads: AVec<Quad>,
    scales: Vec<f32>,
    /// The sum of each row's values.
    totals: Vec<i32>,
    tile: Tile,
}

impl Bytes {
    pub(super) fn new(values: &[i8], scales: &[f32], [rows, columns]: [usize; 2], tile: Tile) -> Self {
        let mut own = vec![[0; 4]; columns.div_ceil(4)];
        let mut quads = aligned_vec::avec![[0; 4]; rows.next_multiple_of(tile.columns) * own.len()];
        let pack = |(place, row): (usize, &[i8])| {
            own.as_flattened_mut()[..columns].copy_from_slice(row);
            interleave(&own, place, tile.columns, &mut quads);
            total(row)
        };
        let totals = values.chunks_exact(columns).enumerate().map(pack).collect();
        Self { rows, columns, quads, scales: scales.to_vec(), totals, tile }
    }

    /// `left × selfᵀ + bias`, row by row.
    pub fn multiply(&self, left: &[f32], bias: &[f32]) -> Vec<f32> {
        let (left, width) = (Digits::new(left, self.columns, self.tile.rows), self.tile.columns);
        let mut result = vec![0.0; left.rows.len() * self.rows];
        for (first, quads) in (0..).step_by(width).zip(self.quads.chunks_exact(width * self.columns.div_ceil(4))) {
            let own = first..self.rows.min(first + width);
            let (scales, totals, bias) = (&self.scales[own.clone()], &self.totals[own.clone()], &bias[own]);
            let result = result.get_mut(first..).unwrap_or_default();
            self.tile.multiply(&left, &Panel { quads, scales, totals, bias }, result, self.rows);
        }
        result
    }

    /// Some of its rows, end to end.
    pub fn select(&self, rows: &[i32]) -> Vec<f32> {
        let (width, mut own) = (self.tile.columns, vec![[0; 4]; self.columns.div_ceil(4)]);
        let mut values = Vec::with_capacity(rows.len() * self.columns);
        for row in rows.iter().map(|&row| row as usize) {
            let (panel, scale) = (&self.quads[row / width * width * own.len()..], self.scales[row]);
            own.iter_mut().zip(panel[row % width..].iter().step_by(width)).for_each(|(own, quad)| *own = *quad);
            values.extend(own.as_flattened()[..self.columns].iter().map(|&value| f32::from(value) * scale));
        }
        values
    }
}

/// Puts a row in its place among bands of `width` rows. A browser optimises a function only between its calls.
#[inline(never)]
fn interleave(row: &[Quad], place: usize, width: usize, bands: &mut [Quad]) {
    let band = &mut bands[place / width * width * row.len()..];
    band.chunks_exact_mut(width).zip(row).for_each(|(step, quad)| step[place % width] = *quad);
}

#[inline(never)]
fn total(row: &[i8]) -> i32 {
    row.iter().map(|&value| i32::from(value)).sum()
}
