//! The innermost loop of the integer product, for each instruction set.

use bytemuck::{Pod, cast, cast_slice, cast_slice_mut};

/// Two neighbouring values of one row: what a dot-product instruction takes in each lane.
pub type Pair = [i16; 2];

/// The most sums that any tile makes.
pub const MOST_SUMS: usize = 6 * 64;

/// A block of the result that fits in registers.
#[derive(Clone, Copy)]
pub struct Tile {
    pub rows: usize,
    pub columns: usize,
    /// Safe to call on this processor: only [`Tile::available`] makes tiles.
    run: unsafe fn(&[Pair], &[Pair], &mut [i32]),
}

impl Tile {
    /// The tiles that this processor runs, fastest first. All give the same sums.
    pub fn available() -> Vec<Self> {
        let mut tiles = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            if is_x86_feature_detected!("avx512vnni") {
                tiles.push(Self { rows: 6, columns: 64, run: avx512 });
            }
            if is_x86_feature_detected!("avx2") {
                tiles.push(Self { rows: 4, columns: 16, run: avx2 });
            }
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        tiles.push(Self { rows: 4, columns: 8, run: simd128 });
        tiles.extend([Self { rows: 4, columns: 16, run: portable }]);
        tiles
    }

    /// Sums over two panels, which interleave the pairs of `rows` and of `columns` rows.
    #[allow(unsafe_code)]
    pub fn sum(&self, left: &[Pair], right: &[Pair], sums: &mut [i32; MOST_SUMS]) {
        // SAFETY: `run` needs nothing but its instruction set, which `available` has checked.
        unsafe { (self.run)(left, right, &mut sums[..self.rows * self.columns]) }
    }
}

#[inline(always)]
fn accumulate<Vector: Pod, const ROWS: usize, const VECTORS: usize>(
    left: &[Pair],
    right: &[Pair],
    sums: &mut [i32],
    splat: impl Fn(i32) -> Vector,
    add_dot: impl Fn(Vector, Vector, Vector) -> Vector,
) {
    let mut totals = [[Vector::zeroed(); VECTORS]; ROWS];
    let columns = cast_slice::<Pair, u8>(right).chunks_exact(size_of::<[Vector; VECTORS]>());
    for (rows, columns) in left.as_chunks::<ROWS>().0.iter().zip(columns) {
        let columns: [Vector; VECTORS] = bytemuck::pod_read_unaligned(columns);
        for row in 0..ROWS {
            let pair = splat(cast(rows[row]));
            for vector in 0..VECTORS {
                totals[row][vector] = add_dot(totals[row][vector], pair, columns[vector]);
            }
        }
    }
    cast_slice_mut::<i32, u8>(sums).copy_from_slice(bytemuck::bytes_of(&totals));
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vnni")]
fn avx512(left: &[Pair], right: &[Pair], sums: &mut [i32]) {
    use std::arch::x86_64::{_mm512_dpwssd_epi32, _mm512_set1_epi32};
    accumulate::<_, 6, 4>(
        left,
        right,
        sums,
        |pair| _mm512_set1_epi32(pair),
        |sum, a, b| _mm512_dpwssd_epi32(sum, a, b),
    );
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn avx2(left: &[Pair], right: &[Pair], sums: &mut [i32]) {
    use std::arch::x86_64::{_mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};
    accumulate::<_, 4, 2>(
        left,
        right,
        sums,
        |pair| _mm256_set1_epi32(pair),
        |sum, a, b| _mm256_add_epi32(sum, _mm256_madd_epi16(a, b)),
    );
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
fn simd128(left: &[Pair], right: &[Pair], sums: &mut [i32]) {
    use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat};
    accumulate::<_, 4, 2>(
        left,
        right,
        sums,
        |pair| i32x4_splat(pair),
        |sum, a, b| i32x4_add(sum, i32x4_dot_i16x8(a, b)),
    );
}

fn portable(left: &[Pair], right: &[Pair], sums: &mut [i32]) {
    let add_dot = |sum: [i32; 4], a: [i32; 4], b: [i32; 4]| {
        let (a, b): ([Pair; 4], [Pair; 4]) = (cast(a), cast(b));
        std::array::from_fn(|lane| {
            sum[lane] + i32::from(a[lane][0]) * i32::from(b[lane][0]) + i32::from(a[lane][1]) * i32::from(b[lane][1])
        })
    };
    accumulate::<_, 4, 4>(left, right, sums, |pair| [pair; 4], add_dot);
}
