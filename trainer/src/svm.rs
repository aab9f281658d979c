//! A linear support vector machine with a squared hinge, for each class against the rest.
//!
//! It reads only the vectors' dot products, so joining two representations costs one sum.

use inkprint_engine::vector::add_scaled;
use rand::seq::SliceRandom;

use crate::corpus::random;

const TOLERANCE: f32 = 1e-3;
const MOST_ROUNDS: usize = 1000;

/// Each text's signed distance from the boundary. `signs` has 1 for the class, −1 for the rest, and 0 for a text that
/// is held back. A higher `cost` fits the others more closely.
pub fn decisions(products: &[Vec<f32>], signs: &[f32], cost: f32) -> Vec<f32> {
    let (mut weights, mut sums, mut bias) = (vec![0.0; signs.len()], vec![0.0; signs.len()], 0.0);
    let mut order: Vec<usize> = (0..signs.len()).filter(|&text| signs[text] != 0.0).collect();
    let (slack, mut random) = (0.5 / cost, random(0, "machine", 0));
    // Coordinate descent on the dual problem (Hsieh and others, 2008). The bias is the weight of a constant 1.
    for _ in 0..MOST_ROUNDS {
        order.shuffle(&mut random);
        let mut steepest: f32 = 0.0;
        for &text in &order {
            let slope = signs[text] * (sums[text] + bias) - 1.0 + slack * weights[text];
            if slope < 0.0 || weights[text] > 0.0 {
                steepest = steepest.max(slope.abs());
                let change = f32::max(-slope / (products[text][text] + 1.0 + slack), -weights[text]);
                weights[text] += change;
                bias += change * signs[text];
                add_scaled(&mut sums, &products[text], change * signs[text]);
            }
        }
        if steepest < TOLERANCE {
            break;
        }
    }
    sums.into_iter().map(|sum| sum + bias).collect()
}

/// From `LinearSVC(C=2)`, fitted to the first nine points: its `decision_function` for class 1.
#[test]
fn matches_scikit_learn() {
    use crate::metrics::{assert_close, clusters};
    let (vectors, labels) = clusters::small_case();
    let signs: Vec<f32> =
        (0..12).map(|point| f32::from(point < 9) * if labels[point] == 1 { 1.0 } else { -1.0 }).collect();
    assert_close(
        &decisions(&clusters::products(&vectors), &signs, 2.0),
        &[-0.1304, -0.2858, -0.0814, -2.1553, 0.2368, -0.7858, -0.8968, 0.8406, -0.7818, 0.8634, 1.0577, 1.4324],
        5e-3,
    );
}
