//! What keeps the innermost loops in vector registers.

use bytemuck::{Pod, cast, cast_slice};
use macerator::{AutoArch, Simd, WithSimd};

/// Compiles an `#[inline(always)]` closure for each instruction set, and runs it with the processor's widest.
#[inline(always)]
pub fn vectorised<T>(work: impl FnMut() -> T) -> T {
    // Called as `FnOnce`, a long closure would sit behind a shim that has only the basic instructions.
    struct Work<F>(F);
    impl<T, F: FnMut() -> T> WithSimd for Work<F> {
        type Output = T;
        #[inline(always)]
        fn with_simd<S: Simd>(mut self) -> T {
            (self.0)()
        }
    }
    AutoArch::new().dispatch(Work(work))
}

/// Sums over two panels, which interleave the lanes of `ROWS` rows and of `VECTORS` vectors' worth of rows.
///
/// A lane is the four bytes that a dot-product instruction sums into one integer.
#[inline(always)]
pub fn accumulate<Lane: Pod, Vector: Pod, const ROWS: usize, const VECTORS: usize>(
    left: &[Lane],
    right: &[Lane],
    splat: impl Fn(i32) -> Vector,
    add_dot: impl Fn(Vector, Vector, Vector) -> Vector,
) -> [[Vector; VECTORS]; ROWS] {
    let mut totals = [[Vector::zeroed(); VECTORS]; ROWS];
    let columns = cast_slice::<Lane, u8>(right).chunks_exact(size_of::<[Vector; VECTORS]>());
    for (rows, columns) in left.as_chunks::<ROWS>().0.iter().zip(columns) {
        let columns: [Vector; VECTORS] = bytemuck::pod_read_unaligned(columns);
        for row in 0..ROWS {
            let lane = splat(cast(rows[row]));
            for vector in 0..VECTORS {
                totals[row][vector] = add_dot(totals[row][vector], lane, columns[vector]);
            }
        }
    }
    totals
}

/// The nearest integer to a value below 2²², in a way that vectorises.
#[inline(always)]
pub fn round(value: f32) -> i32 {
    // Adding this leaves the integer in a float's low bits.
    const ROUNDER: f32 = 12_582_912.0;
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// Unlike `f32::max`, this is one instruction everywhere.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}
