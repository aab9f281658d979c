//! The byte-wise product's tile, for each instruction set.

use bytemuck::{Pod, cast, cast_slice, pod_read_unaligned};

use super::Quad;
use super::digits::{DIGIT_BITS, Digits};
use crate::arithmetic::registers::accumulate;

/// The weights of a few of the result's columns.
pub struct Panel<'a> {
    pub quads: &'a [Quad],
    pub scales: &'a [f32],
    pub totals: &'a [i32],
    pub bias: &'a [f32],
}

/// A block of the result that fits in registers.
#[derive(Clone, Copy)]
pub struct Tile {
    pub rows: usize,
    pub columns: usize,
    /// Safe to call on this processor: only this module makes tiles.
    run: unsafe fn(&Digits, &Panel, &mut [f32], usize),
}

#[cfg(target_arch = "wasm32")]
static RELAXED: std::sync::OnceLock<Tile> = std::sync::OnceLock::new();

/// For all weights loaded from now on. A browser without relaxed SIMD refuses any program that calls this.
pub fn use_relaxed_simd() {
    #[cfg(target_arch = "wasm32")]
    RELAXED.get_or_init(|| match dot_saturates() {
        true => Tile { rows: 3, columns: 8, run: relaxed_in_pairs },
        false => Tile { rows: 4, columns: 8, run: relaxed },
    });
}

impl Tile {
    /// The tiles that this processor runs, fastest first.
    pub fn available() -> Vec<Self> {
        let mut tiles = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            if is_x86_feature_detected!("avx512vnni") {
                tiles.push(Self { rows: 8, columns: 48, run: avx512 });
            }
            if is_x86_feature_detected!("avx2") {
                tiles.push(Self { rows: 4, columns: 16, run: avx2 });
            }
        }
        #[cfg(target_arch = "wasm32")]
        tiles.extend(RELAXED.get().into_iter().chain([&Self { rows: 4, columns: 8, run: simd128 }]));
        #[cfg(not(target_arch = "wasm32"))]
        tiles.extend([Self { rows: 4, columns: 16, run: portable }]);
        tiles
    }

    /// Fills the first columns of `result`, whose rows are `pitch` apart.
    #[allow(unsafe_code)]
    pub(super) fn multiply(&self, left: &Digits, right: &Panel, result: &mut [f32], pitch: usize) {
        // SAFETY: `run` needs nothing but its instruction set, which `available` or the browser has checked.
        unsafe { (self.run)(left, right, result, pitch) }
    }
}

type Job<'a> = (&'a Digits, &'a Panel<'a>, &'a mut [f32], usize);

/// `add_dot` takes a sum, digits and weights.
#[inline(always)]
fn multiply<Vector: Pod, const ROWS: usize, const VECTORS: usize, const COLUMNS: usize>(
    (left, right, result, pitch): Job,
    splat: impl Fn(i32) -> Vector + Copy,
    add_dot: impl Fn(Vector, Vector, Vector) -> Vector + Copy,
) {
    multiply_from::<_, ROWS, VECTORS, COLUMNS>(
        (left, right, result, pitch),
        [&left.quads, right.quads],
        add_dot,
        splat,
        add_dot,
    );
}

/// The low digits and the weights come in the form that `add_low` takes.
#[inline(always)]
fn multiply_from<Vector: Pod, const ROWS: usize, const VECTORS: usize, const COLUMNS: usize>(
    (left, right, result, pitch): Job,
    [digits, weights]: [&[Quad]; 2],
    add_low: impl Fn(Vector, Vector, Vector) -> Vector + Copy,
    splat: impl Fn(i32) -> Vector + Copy,
    add_dot: impl Fn(Vector, Vector, Vector) -> Vector + Copy,
) {
    let steps = right.quads.as_chunks::<COLUMNS>().0;
    let (scales, totals, bias): ([f32; COLUMNS], [i32; COLUMNS], [f32; COLUMNS]) =
        (padded(right.scales), padded(right.totals), padded(right.bias));
    let bands = digits.chunks_exact(weights.len() / COLUMNS * ROWS).zip(left.rows.chunks(ROWS));
    for ((digits, rows), result) in bands.zip(result.chunks_mut(ROWS * pitch)) {
        let sums = accumulate::<_, _, ROWS, VECTORS>(digits, weights, splat, add_low);
        for ((row, sums), result) in rows.iter().zip(&sums).zip(result.chunks_mut(pitch)) {
            let mut high = [[Vector::zeroed(); VECTORS]; 2];
            for (high, quads) in high.iter_mut().zip(&row.high) {
                for &(step, quad) in quads {
                    let weights: [Vector; VECTORS] = pod_read_unaligned(cast_slice(&steps[step]));
                    for vector in 0..VECTORS {
                        high[vector] = add_dot(high[vector], splat(cast(quad)), weights[vector]);
                    }
                }
            }
            let (low, above, below): ([i32; COLUMNS], [i32; COLUMNS], [i32; COLUMNS]) =
                (cast(*sums), cast(high[0]), cast(high[1]));
            let mut values = [0.0; COLUMNS];
            for column in 0..COLUMNS {
                let high = above[column].wrapping_sub(below[column]) << DIGIT_BITS;
                let sum = low[column].wrapping_add(high).wrapping_add(row.zero.wrapping_mul(totals[column]));
                values[column] = sum as f32 * row.scale * scales[column] + bias[column];
            }
            match right.scales.len() {
                whole if whole == COLUMNS => result[..COLUMNS].copy_from_slice(&values),
                part => result[..part].copy_from_slice(&values[..part]),
            }
        }
    }
}

#[inline(always)]
fn padded<T: Pod, const LENGTH: usize>(values: &[T]) -> [T; LENGTH] {
    let mut all = [T::zeroed(); LENGTH];
    all[..values.len()].copy_from_slice(values);
    all
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vnni")]
fn avx512(left: &Digits, right: &Panel, result: &mut [f32], pitch: usize) {
    use std::arch::x86_64::{_mm512_dpbusd_epi32, _mm512_set1_epi32};
    let add_dot = |sum, digits, weights| _mm512_dpbusd_epi32(sum, digits, weights);
    multiply::<_, 8, 3, 48>((left, right, result, pitch), |quad| _mm512_set1_epi32(quad), add_dot);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn avx2(left: &Digits, right: &Panel, result: &mut [f32], pitch: usize) {
    use std::arch::x86_64::{
        _mm256_add_epi32, _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_set1_epi16, _mm256_set1_epi32,
    };
    let add_dot = |sum, digits, weights| {
        _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_maddubs_epi16(digits, weights), _mm256_set1_epi16(1)))
    };
    multiply::<_, 4, 2, 16>((left, right, result, pitch), |quad| _mm256_set1_epi32(quad), add_dot);
}

#[cfg(target_arch = "wasm32")]
#[target_feature(enable = "relaxed-simd")]
fn relaxed(left: &Digits, right: &Panel, result: &mut [f32], pitch: usize) {
    use std::arch::wasm32::{i32x4_relaxed_dot_i8x16_i7x16_add, i32x4_splat};
    let add_dot = |sum, digits, weights| i32x4_relaxed_dot_i8x16_i7x16_add(weights, digits, sum);
    multiply::<_, 4, 2, 8>((left, right, result, pitch), |quad| i32x4_splat(quad), add_dot);
}

/// Where the processor has no dot product of four bytes, a browser makes it of saturating pairs, and slowly.
#[cfg(target_arch = "wasm32")]
#[target_feature(enable = "relaxed-simd")]
fn dot_saturates() -> bool {
    use std::arch::wasm32::{i8x16_splat, i32x4_extract_lane, i32x4_relaxed_dot_i8x16_i7x16_add, i32x4_splat};
    let [weights, digits] = std::hint::black_box([i8x16_splat(i8::MAX), i8x16_splat(-1)]);
    let sums = i32x4_relaxed_dot_i8x16_i7x16_add(weights, digits, i32x4_splat(0));
    i32x4_extract_lane::<0>(sums) == 2 * i32::from(i16::MAX)
}

#[cfg(target_arch = "wasm32")]
#[target_feature(enable = "relaxed-simd")]
fn relaxed_in_pairs(left: &Digits, right: &Panel, result: &mut [f32], pitch: usize) {
    use std::arch::wasm32::{i16x8_relaxed_dot_i8x16_i7x16, i16x8_splat, i32x4_add, i32x4_dot_i16x8, i32x4_splat};
    // A constant would be made anew for every product. This keeps a register, which costs the tile a row.
    let ones = std::hint::black_box(i16x8_splat(1));
    let add_dot =
        |sum, digits, weights| i32x4_add(sum, i32x4_dot_i16x8(i16x8_relaxed_dot_i8x16_i7x16(weights, digits), ones));
    multiply::<_, 3, 2, 8>((left, right, result, pitch), |quad| i32x4_splat(quad), add_dot);
}

/// Plain SIMD has dot products only of 16-bit pairs, so both sides are widened beforehand.
#[cfg(target_arch = "wasm32")]
fn simd128(left: &Digits, right: &Panel, result: &mut [f32], pitch: usize) {
    use std::arch::wasm32::{i16x8_shl, i16x8_shr, i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128};
    let (even, odd) = (|bytes| i16x8_shr(i16x8_shl(bytes, 8), 8), |bytes| i16x8_shr(bytes, 8));
    let add_pairs = |sum, digits, weights| i32x4_add(sum, i32x4_dot_i16x8(digits, weights));
    let add_dot =
        |sum, digits, weights| add_pairs(add_pairs(sum, even(digits), even(weights)), odd(digits), odd(weights));
    let digits =
        left.widened.get_or_init(|| widened(&left.quads, |step: &[Quad; 4]| [even(cast(*step)), odd(cast(*step))]));
    let weights = widened(right.quads, |step: &[Quad; 8]| {
        let step: [v128; 2] = cast(*step);
        [step.map(even), step.map(odd)]
    });
    multiply_from::<_, 4, 2, 8>(
        (left, right, result, pitch),
        [digits, &weights],
        add_pairs,
        |quad| i32x4_splat(quad),
        add_dot,
    );
}

#[cfg(target_arch = "wasm32")]
fn widened<Half: Pod, const WIDTH: usize>(quads: &[Quad], halves: impl Fn(&[Quad; WIDTH]) -> [Half; 2]) -> Vec<Quad> {
    let steps = quads.as_chunks().0.iter().map(|step| cast::<_, [[Quad; WIDTH]; 2]>(halves(step)));
    steps.collect::<Vec<_>>().into_flattened().into_flattened()
}

#[cfg(not(target_arch = "wasm32"))]
fn portable(left: &Digits, right: &Panel, result: &mut [f32], pitch: usize) {
    let add_dot = |sum: [i32; 4], digits: [i32; 4], weights: [i32; 4]| {
        let (digits, weights): ([Quad; 4], [Quad; 4]) = (cast(digits), cast(weights));
        let product = |lane: usize, place: usize| i32::from(digits[lane][place]) * i32::from(weights[lane][place]);
        std::array::from_fn(|lane| sum[lane] + (0..4).map(|place| product(lane, place)).sum::<i32>())
    };
    multiply::<_, 4, 4, 16>((left, right, result, pitch), |quad| [quad; 4], add_dot);
}
