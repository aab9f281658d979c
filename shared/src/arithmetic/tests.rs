use burn::backend::Flex;
use burn::tensor::Tensor;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::tile::{MOST_SUMS, Pair, Tile};
use super::{Arithmetic, Inference, Integer, Plain};
use crate::model::Matrix;

fn matrix(dims: [usize; 2], reach: f32, random: &mut ChaCha8Rng) -> Matrix {
    Matrix::Float { dims, values: (0..dims[0] * dims[1]).map(|_| random.random_range(-reach..reach)).collect() }
}

fn product<A: Inference<Backend = Flex>>(input: Tensor<Flex, 2>, weights: &Matrix) -> Tensor<Flex, 2> {
    A::product(input, &A::weights(weights, &Default::default()))
}

fn relative_gap(found: Tensor<Flex, 2>, expected: Tensor<Flex, 2>) -> f32 {
    (found - expected.clone()).abs().max().into_scalar() / expected.abs().max().into_scalar()
}

#[test]
fn every_tile_gives_the_exact_sums() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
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

#[test]
fn integer_products_match_plain_ones_at_any_size() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..20 {
        let [rows, inner, outputs] = [2..200, 2..1200, 2..150].map(|range| random.random_range(range));
        let input = matrix([rows, inner], 30.0, &mut random).tensor::<Flex>(&Default::default());
        let transposed = matrix([inner, rows], 1e-6, &mut random).tensor::<Flex>(&Default::default()).transpose();
        let floats = matrix([outputs, inner], 0.1, &mut random);
        for (weights, tolerance) in [(floats.quantised(), 1e-4), (floats, 2e-3)] {
            for input in [&input, &transposed] {
                assert!(
                    relative_gap(
                        product::<Integer>(input.clone(), &weights),
                        product::<Plain<Flex>>(input.clone(), &weights)
                    ) < tolerance
                );
            }
        }
    }
}

#[test]
fn the_largest_values_do_not_overflow() {
    let ones = Matrix::Float { dims: [2, 2048], values: vec![1.0; 4096] };
    for weights in [ones.quantised(), ones.clone()] {
        let sums = product::<Integer>(ones.tensor(&Default::default()), &weights);
        assert!(sums.into_data().iter::<f32>().all(|sum| (sum - 2048.0).abs() < 0.01));
    }
}

#[test]
fn gelu_matches_the_exact_function() {
    let input =
        Matrix::row((-3000..3000).map(|step| step as f32 / 200.0).collect()).tensor::<Flex>(&Default::default());
    assert!((Integer::gelu(input.clone()) - Plain::<Flex>::gelu(input)).abs().max().into_scalar() < 5e-6);
}
