//! The leading eigenvectors of a matrix of dot products.

use anyhow::{Result, anyhow};
use faer::{Mat, MatRef, Side};

/// Up to `count` of them as columns, the largest first, and their eigenvalues.
pub fn principal(products: MatRef<f32>, count: usize) -> Result<(Mat<f32>, Vec<f32>)> {
    let eigen = products.self_adjoint_eigen(Side::Lower).map_err(|_| anyhow!("some vectors are not finite"))?;
    let (size, count) = (products.nrows(), count.min(products.nrows()));
    let axes = Mat::from_fn(size, count, |row, rank| eigen.U()[(row, size - 1 - rank)]);
    Ok((axes, (0..count).map(|rank| eigen.S()[size - 1 - rank].max(0.0)).collect()))
}
