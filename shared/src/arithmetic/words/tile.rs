//! The 16-bit product's tile, for each instruction set.

use bytemuck::{Pod, cast, cast_slice_mut};

use crate::arithmetic::registers::accumulate;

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
                tiles.push(Self { rows: 6, columns: 16, run: avx2 });
            }
        }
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
fn sum<Vector: Pod, const ROWS: usize, const VECTORS: usize>(
    left: &[Pair],
    right: &[Pair],
    sums: &mut [i32],
    splat: impl Fn(i32) -> Vector,
    add_dot: impl Fn(Vector, Vector, Vector) -> Vector,
) {
    let totals = accumulate::<_, _, ROWS, VECTORS>(left, right, splat, add_dot);
    cast_slice_mut::<i32, u8>(sums).copy_from_slice(bytemuck::bytes_of(&totals));
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vnni")]
fn avx512(left: &[Pair], right: &[Pair], sums: &mut [i32]) {
    use std::arch::x86_64::{_mm512_dpwssd_epi32, _mm512_set1_epi32};
    sum::<_, 6, 4>(left, right, sums, |pair| _mm512_set1_epi32(pair), |sum, a, b| _mm512_dpwssd_epi32(sum, a, b));
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn avx2(left: &[Pair], right: &[Pair], sums: &mut [i32]) {
    use std::arch::x86_64::{_mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};
    sum::<_, 6, 2>(
        left,
        right,
        sums,
        |pair| _mm256_set1_epi32(pair),
        |sum, a, b| _mm256_add_epi32(sum, _mm256_madd_epi16(a, b)),
    );
}

fn portable(left: &[Pair], right: &[Pair], sums: &mut [i32]) {
    let add_dot = |sum: [i32; 4], a: [i32; 4], b: [i32; 4]| {
        let (a, b): ([Pair; 4], [Pair; 4]) = (cast(a), cast(b));
        std::array::from_fn(|lane| {
            sum[lane] + i32::from(a[lane][0]) * i32::from(b[lane][0]) + i32::from(a[lane][1]) * i32::from(b[lane][1])
        })
    };
    sum::<_, 4, 4>(left, right, sums, |pair| [pair; 4], add_dot);
}

#[test]
fn every_tile_gives_the_exact_sums() {
    use rand::{RngExt, SeedableRng};
    let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(1);
    for tile in Tile::available() {
        let mut panel = |width: usize| -> Vec<Pair> {
            (0..width * 9).map(|_| [(); 2].map(|()| random.random_range(-2047..=2047))).collect()
        };
        let (left, right, mut sums) = (panel(tile.rows), panel(tile.columns), [0; MOST_SUMS]);
        tile.sum(&left, &right, &mut sums);
        for (place, &sum) in sums[..tile.rows * tile.columns].iter().enumerate() {
            let pairs = (0..9).map(|step| {
                (left[step * tile.rows + place / tile.columns], right[step * tile.columns + place % tile.columns])
            });
            assert_eq!(
                sum,
                pairs.map(|(a, b)| i32::from(a[0]) * i32::from(b[0]) + i32::from(a[1]) * i32::from(b[1])).sum::<i32>()
            );
        }
    }
}
