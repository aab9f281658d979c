//! Training's matrix products, in 16-bit integers, which SIMD units multiply twice as fast as floats.
//!
//! Each row is scaled and rounded in blocks of [`DEPTH`] values, to the 12 bits that a 32-bit sum allows.

mod tile;

use std::ops::Range;

use aligned_vec::AVec;
use burn::backend::flex::FlexTensor;
use rayon::prelude::*;

use super::registers::{round, vectorised};
use tile::{MOST_SUMS, Pair, Tile};

const DEPTH: usize = 512;
/// The largest magnitude whose square can be summed `DEPTH` times.
const LIMIT: f32 = 2047.0;
/// A multiple of every tile's rows, and enough to pay for reading the right-hand matrix.
const ROWS_A_TASK: usize = 96;

/// A matrix of floats in someone else's memory.
#[derive(Clone, Copy)]
pub struct View<'a> {
    values: &'a [f32],
    pub rows: usize,
    columns: usize,
    start: usize,
    strides: [isize; 2],
}

impl<'a> View<'a> {
    pub fn dense(values: &'a [f32], [rows, columns]: [usize; 2]) -> Self {
        Self { values, rows, columns, start: 0, strides: [columns as isize, 1] }
    }

    pub fn of(tensor: &'a FlexTensor) -> Self {
        let (rows, columns, row_stride, column_stride) =
            tensor.layout().as_2d_strides().expect("a matrix has two dimensions");
        Self {
            values: tensor.storage(),
            rows,
            columns,
            start: tensor.layout().start_offset(),
            strides: [row_stride, column_stride],
        }
    }

    #[inline(always)]
    fn index(&self, row: usize, column: usize) -> usize {
        self.start.wrapping_add_signed(row as isize * self.strides[0] + column as isize * self.strides[1])
    }

    /// Rounds a block to integers of at most [`LIMIT`].
    fn panel(&self, rows: Range<usize>, columns: Range<usize>, width: usize) -> Panel {
        let depth = columns.len();
        let mut panel = Panel::zeros(width, depth);
        if self.strides[1] == 1 {
            for (place, row) in rows.enumerate() {
                panel.round_row(place, &self.values[self.index(row, columns.start)..][..depth]);
            }
        } else {
            // Off a power of two, so that the rows do not compete for one cache set.
            let pitch = depth + 16;
            let mut block = vec![0.0; rows.len() * pitch];
            for (step, column) in columns.enumerate() {
                for (copy, row) in block.chunks_exact_mut(pitch).zip(rows.clone()) {
                    copy[step] = self.values[self.index(row, column)];
                }
            }
            for (place, row) in block.chunks_exact(pitch).enumerate() {
                panel.round_row(place, &row[..depth]);
            }
        }
        panel
    }
}

/// A few rows of one block, their pairs interleaved in the order that a tile reads them.
struct Panel {
    pairs: AVec<Pair>,
    scales: Vec<f32>,
}

impl Panel {
    fn zeros(width: usize, depth: usize) -> Self {
        Self { pairs: aligned_vec::avec![[0; 2]; width * depth.div_ceil(2)], scales: vec![0.0; width] }
    }

    fn round_row(&mut self, place: usize, row: &[f32]) {
        let mut integers = [0; DEPTH];
        let largest = vectorised(
            #[inline(always)]
            || {
                let largest = f32::from_bits(row.iter().fold(0, |bits, value| value.abs().to_bits().max(bits)));
                let factor = LIMIT / largest.max(1e-30);
                for (integer, value) in integers.iter_mut().zip(row) {
                    *integer = round(value * factor) as i16;
                }
                largest
            },
        );
        self.scales[place] = largest / LIMIT;
        for (pairs, pair) in self.pairs.chunks_exact_mut(self.scales.len()).zip(integers.as_chunks().0) {
            pairs[place] = *pair;
        }
    }
}

/// The right-hand matrix of products, laid out for this processor.
pub struct Packed {
    pub rows: usize,
    columns: usize,
    /// For each block of columns, the panels from top to bottom.
    blocks: Vec<Vec<Panel>>,
    tile: Tile,
}

impl Packed {
    pub fn rounded(view: View) -> Self {
        let View { rows, columns, .. } = view;
        let tile = Tile::available()[0];
        let bands: Vec<_> = pieces(0..rows, tile.columns).collect();
        let block = |depth: Range<usize>| {
            bands.par_iter().map(|band| view.panel(band.clone(), depth.clone(), tile.columns)).collect()
        };
        Self { rows, columns, blocks: pieces(0..columns, DEPTH).map(block).collect(), tile }
    }

    /// `left × selfᵀ`, row by row.
    pub fn multiply(&self, left: View) -> Vec<f32> {
        assert_eq!(left.columns, self.columns, "the matrices' inner sizes differ");
        let mut result = vec![0.0; left.rows * self.rows];
        result.par_chunks_mut(ROWS_A_TASK * self.rows).enumerate().for_each(|(task, result)| {
            let first = task * ROWS_A_TASK;
            vectorised(
                #[inline(always)]
                || self.multiply_rows(left, first..first + result.len() / self.rows, result),
            );
        });
        result
    }

    #[inline(always)]
    fn multiply_rows(&self, left: View, rows: Range<usize>, result: &mut [f32]) {
        let tile = self.tile;
        let mut sums = [0; MOST_SUMS];
        for (depth, block) in pieces(0..self.columns, DEPTH).zip(&self.blocks) {
            let panels: Vec<Panel> =
                pieces(rows.clone(), tile.rows).map(|band| left.panel(band, depth.clone(), tile.rows)).collect();
            for (columns, right) in pieces(0..self.rows, tile.columns).zip(block) {
                for (panel, band) in panels.iter().zip(result.chunks_mut(tile.rows * self.rows)) {
                    tile.sum(&panel.pairs, &right.pairs, &mut sums);
                    let sums = sums.chunks_exact(tile.columns).zip(&panel.scales);
                    for (row, (sums, row_scale)) in band.chunks_exact_mut(self.rows).zip(sums) {
                        for ((value, &sum), scale) in row[columns.clone()].iter_mut().zip(sums).zip(&right.scales) {
                            *value += sum as f32 * row_scale * scale;
                        }
                    }
                }
            }
        }
    }
}

fn pieces(whole: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let end = whole.end;
    whole.step_by(size).map(move |start| start..end.min(start + size))
}
