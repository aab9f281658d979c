//! Attention within one window, a few queries at a time.
//!
//! Each query has a lane of its own, so the width of the processor's vectors changes no sum's order.

use std::f32::consts::LOG2_E;

use super::registers::{larger, round, vectorised};

const QUERIES: usize = if cfg!(target_arch = "wasm32") { 8 } else { 16 };
/// How many sums are kept in registers at once.
const SUMS: usize = 4;

type Lanes = [f32; QUERIES];

/// All four are `[tokens, width]`.
pub fn attend([query, key, value]: [&[f32]; 3], width: usize, heads: usize, context: &mut [f32]) {
    let (tokens, depth) = (query.len() / width, width / heads);
    let (mut lanes, mut scores) = (vec![[0.0; QUERIES]; depth], vec![[0.0; QUERIES]; tokens]);
    for start in (0..width).step_by(depth) {
        for (query, context) in query.chunks(QUERIES * width).zip(context.chunks_mut(QUERIES * width)) {
            let parts = [&query[start..], &key[start..], &value[start..]];
            block(parts, width, &mut lanes, &mut scores, &mut context[start..]);
        }
    }
}

/// One head's columns come first in each row.
#[inline(never)]
fn block(
    [query, key, value]: [&[f32]; 3],
    width: usize,
    lanes: &mut [Lanes],
    scores: &mut [Lanes],
    context: &mut [f32],
) {
    vectorised(
        #[inline(always)]
        || {
            for (lane, row) in query.chunks(width).enumerate() {
                lanes.iter_mut().zip(row).for_each(|(lanes, &value)| lanes[lane % QUERIES] = value);
            }
            multiply(key, [width, 1], lanes, scores);
            let shares = exponentials(scores, LOG2_E / (lanes.len() as f32).sqrt());
            multiply(value, [1, width], scores, lanes);
            for (lane, row) in context.chunks_mut(width).enumerate() {
                let lane = lane % QUERIES;
                row.iter_mut().zip(&*lanes).for_each(|(value, lanes)| *value = lanes[lane] * shares[lane]);
            }
        },
    );
}

/// `left × right`, where `left` has these strides.
#[inline(always)]
fn multiply(left: &[f32], strides: [usize; 2], right: &[Lanes], result: &mut [Lanes]) {
    let (blocks, rest) = result.as_chunks_mut::<SUMS>();
    let done = blocks.len() * SUMS;
    for (first, block) in (0..).step_by(SUMS).zip(blocks) {
        *block = sums(&left[first * strides[0]..], strides, right);
    }
    for (row, lanes) in (done..).zip(rest) {
        [*lanes] = sums(&left[row * strides[0]..], strides, right);
    }
}

#[inline(always)]
fn sums<const ROWS: usize>(left: &[f32], [down, across]: [usize; 2], right: &[Lanes]) -> [Lanes; ROWS] {
    let mut sums = [[0.0; QUERIES]; ROWS];
    // Rows of one length need one check of bounds between them.
    let length = (right.len() - 1) * across + 1;
    let rows: [&[f32]; ROWS] = std::array::from_fn(|row| &left[row * down..][..length]);
    for (step, lanes) in right.iter().enumerate() {
        for row in 0..ROWS {
            let factor = rows[row][step * across];
            for lane in 0..QUERIES {
                sums[row][lane] += factor * lanes[lane];
            }
        }
    }
    sums
}

/// Makes each score `2^(factor × (score − the highest))`, and gives the inverse of their sum.
#[inline(always)]
fn exponentials(scores: &mut [Lanes], factor: f32) -> Lanes {
    let (mut highest, mut totals) = ([f32::MIN; QUERIES], [0.0; QUERIES]);
    for scores in &*scores {
        for lane in 0..QUERIES {
            highest[lane] = larger(highest[lane], scores[lane]);
        }
    }
    for scores in scores {
        for lane in 0..QUERIES {
            scores[lane] = power_of_two((scores[lane] - highest[lane]) * factor);
            totals[lane] += scores[lane];
        }
    }
    totals.map(|total| 1.0 / total)
}

/// For exponents up to 0, to 4e-6.
#[inline(always)]
fn power_of_two(exponent: f32) -> f32 {
    /// The series of `2^x`, highest power first.
    const SERIES: [f32; 6] = [1.333_355_8e-3, 9.618_129e-3, 5.550_411e-2, 0.240_226_5, std::f32::consts::LN_2, 1.0];
    // Smaller powers count for nothing, and their products would be slow subnormals.
    let exponent = larger(exponent, -60.0);
    let whole = round(exponent);
    let fraction = exponent - whole as f32;
    let power = SERIES[1..].iter().fold(SERIES[0], |sum, term| sum * fraction + term);
    f32::from_bits(power.to_bits().wrapping_add_signed(whole << 23))
}
