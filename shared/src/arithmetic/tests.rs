use burn::backend::Flex;
use burn::tensor::Tensor;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::bytes::{Bytes, Tile};
use super::{Arithmetic, Inference, Integer, Packed, Plain, View};
use crate::model::Matrix;

fn matrix(dims: [usize; 2], reach: f32, random: &mut ChaCha8Rng) -> Matrix {
    Matrix::Float { dims, values: (0..dims[0] * dims[1]).map(|_| random.random_range(-reach..reach)).collect() }
}

fn tensor(matrix: &Matrix) -> Tensor<Flex, 2> {
    matrix.tensor(&Default::default())
}

fn product<A: Inference<Backend = Flex>>(input: Tensor<Flex, 2>, weights: &Matrix) -> Tensor<Flex, 2> {
    A::product(input, &A::weights(weights, &Default::default()))
}

fn relative_gap(found: Tensor<Flex, 2>, expected: Tensor<Flex, 2>) -> f32 {
    (found - expected.clone()).abs().max().into_scalar() / expected.abs().max().into_scalar()
}

#[test]
fn integer_products_match_plain_ones_at_any_size() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..20 {
        let [rows, inner, outputs] = [2..200, 2..1200, 2..150].map(|range| random.random_range(range));
        let transposed = tensor(&matrix([inner, rows], 1e-6, &mut random)).transpose();
        let weights = matrix([outputs, inner], 0.1, &mut random).quantised();
        for input in [tensor(&matrix([rows, inner], 30.0, &mut random)), transposed] {
            let expected = product::<Plain<Flex>>(input.clone(), &weights);
            assert!(relative_gap(product::<Integer>(input.clone(), &weights), expected.clone()) < 0.015);
            let values = Packed::rounded(View::dense(&weights.floats(), weights.dims()))
                .multiply(View::of(&input.into_primitive().tensor()));
            assert!(relative_gap(tensor(&Matrix::Float { dims: [rows, outputs], values }), expected) < 2e-3);
        }
    }
}

#[test]
fn every_tile_gives_the_same_bits_and_outliers_cost_the_rest_nothing() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let (dims @ [outputs, inner], rows) = ([53, 771], 11);
    let mut input = matrix([rows, inner], 1.0, &mut random).floats();
    for row in input.chunks_mut(inner) {
        [-50.0, 40.0, 20.0].into_iter().for_each(|outlier| row[random.random_range(0..inner)] = outlier);
    }
    let (weights, bias) = (matrix(dims, 0.1, &mut random).quantised(), matrix([1, outputs], 1.0, &mut random));
    let Matrix::Int8 { values, scales, .. } = &weights else { unreachable!() };
    let packed: Vec<Bytes> = Tile::available().into_iter().map(|tile| Bytes::new(values, scales, dims, tile)).collect();
    let found = packed[0].multiply(&input, &bias.floats());
    for own in &packed {
        assert_eq!(own.multiply(&input, &bias.floats()), found);
        assert_eq!(own.multiply(&input[inner..2 * inner], &bias.floats()), found[outputs..2 * outputs]);
        assert_eq!(own.select(&[52, 0]), [&weights.floats()[52 * inner..], &weights.floats()[..inner]].concat());
    }
    let input = tensor(&Matrix::Float { dims: [rows, inner], values: input });
    let expected = Plain::dense(input, &tensor(&weights), &tensor(&bias));
    // Levels that reached the outliers would miss by about 1.
    assert!(found.iter().zip(expected.into_data().iter::<f32>()).all(|(a, b)| (a - b).abs() < 0.04));
}

#[test]
fn the_largest_and_the_emptiest_rows_keep_their_sums() {
    let ones = Matrix::Float { dims: [1, 8192], values: vec![1.0; 8192] };
    let rows: [fn(usize) -> f32; 4] =
        [|_| 1.0, |_| 0.0, |place| f32::from(place == 9) * -1e9, |place| f32::from(place % 2 == 0) * 3.0];
    for values in rows.map(|row| (0..8192).map(row).collect::<Vec<f32>>()) {
        let expected: f32 = values.iter().sum();
        let rounded =
            Packed::rounded(View::dense(&ones.floats(), ones.dims())).multiply(View::dense(&values, ones.dims()));
        for found in [rounded[0], product::<Integer>(tensor(&Matrix::row(values)), &ones).into_scalar()] {
            assert!((found - expected).abs() <= 1e-4 * expected.abs(), "{found} is not {expected}");
        }
    }
}

#[test]
fn attention_and_norms_match_plain_ones_at_any_size() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for _ in 0..20 {
        let [first, second, heads, depth] = [1..40, 1..40, 1..4, 2..35].map(|range| random.random_range(range));
        let projected = [(); 3].map(|()| tensor(&matrix([first + second, heads * depth], 6.0, &mut random)));
        let windows = [0..first, first..first + second];
        let expected = Plain::attend_apart(projected.clone(), &windows, heads);
        assert!(relative_gap(Integer::attend_apart(projected.clone(), &windows, heads), expected) < 1e-4);

        let parts = [(); 2].map(|()| tensor(&matrix([1, heads * depth], 2.0, &mut random)).reshape([heads * depth]));
        let expected = Plain::normalise(projected[0].clone(), &parts, 1e-2);
        assert!(relative_gap(Integer::normalise(projected[0].clone(), &parts, 1e-2), expected) < 1e-4);
    }
}

#[test]
fn gelu_matches_the_exact_function() {
    let input = tensor(&Matrix::row((-3000..3000).map(|step| step as f32 / 200.0).collect()));
    assert!((Integer::gelu(input.clone()) - Plain::gelu(input)).abs().max().into_scalar() < 5e-6);
}
