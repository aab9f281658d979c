//! The directions that best tell one outlet's authors apart, in closed form.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use faer::linalg::triangular_solve::{solve_lower_triangular_in_place, solve_upper_triangular_in_place};
use faer::{Mat, MatRef, Par, Scale, Side};
use inkprint_engine::model::Matrix;

use crate::corpus::Label;

/// A direction that shows no signal in the sample may still have a little.
const LEAST_RATIO: f32 = 1e-3;

/// `directions × ((sample − mean) ∘ scale)`
pub struct Projection {
    pub mean: Vec<f32>,
    pub scale: Vec<f32>,
    pub directions: Matrix,
}

pub struct Settings {
    pub dimensions: usize,
    /// Added to the noise in every direction, against overfitting.
    pub shrinkage: f32,
    /// How much the differences between outlets count as noise.
    pub outlet_weight: f32,
}

/// `samples` has one row for each label.
pub fn fit(samples: &[f32], labels: &[Label], settings: &Settings) -> Result<Projection> {
    let (count, width) = (labels.len(), samples.len() / labels.len().max(1));
    ensure!(settings.dimensions <= width, "head.dimensions must be at most {width}");
    let samples = MatRef::from_row_major_slice(samples, count, width).transpose();
    let authors = Groups::new(samples, labels.iter().map(|label| label.author));
    let outlets = Groups::new(samples, labels.iter().map(|label| label.outlet));
    let all = Groups::new(samples, labels.iter().map(|_| 0));
    let freedom = (count - authors.firsts.len()).max(1) as f32;

    let within =
        Mat::from_fn(width, count, |feature, sample| samples[(feature, sample)] - authors.mean(feature, sample));
    let mut variances = vec![0.0; width];
    within.col_iter().for_each(|column| {
        variances.iter_mut().zip(column.iter()).for_each(|(sum, value)| *sum += value * value / freedom)
    });
    // The floor keeps units that hardly ever fire from being blown up.
    let floor = 0.02 * variances.iter().sum::<f32>() / width as f32 + 1e-12;
    let scale: Vec<f32> = variances.iter().map(|variance| (variance + floor).sqrt().recip()).collect();
    let scatter = |deviations: Mat<f32>, count: f32| {
        let product = &deviations * deviations.transpose();
        Mat::from_fn(width, width, |row, column| product[(row, column)] * scale[row] * scale[column] / count)
    };
    let between = |inner: &Groups, outer: &Groups| {
        let deviation = |feature: usize, group: usize| {
            inner.mean(feature, inner.firsts[group]) - outer.mean(feature, inner.firsts[group])
        };
        Mat::from_fn(width, inner.firsts.len(), |feature, group| deviation(feature, group) * inner.sizes[group].sqrt())
    };
    let within = scatter(within, freedom);
    // The authors' means hold some of their samples' noise.
    let mut signal = scatter(between(&authors, &outlets), count as f32)
        - &within * Scale(authors.firsts.len() as f32 / count as f32);
    let mut noise = within + scatter(between(&outlets, &all), count as f32) * Scale(settings.outlet_weight);
    (0..width).for_each(|index| noise[(index, index)] += settings.shrinkage);

    let noise = noise.llt(Side::Lower).map_err(|_| anyhow!("the network's outputs are not finite"))?;
    solve_lower_triangular_in_place(noise.L(), signal.as_mut(), Par::Seq);
    solve_lower_triangular_in_place(noise.L(), signal.as_mut().transpose_mut(), Par::Seq);
    let eigen = signal.self_adjoint_eigen(Side::Lower).map_err(|_| anyhow!("the network's outputs are not finite"))?;
    let mut directions = Mat::from_fn(width, settings.dimensions, |feature, rank| {
        let ratio = eigen.S()[width - 1 - rank].max(LEAST_RATIO);
        // As a likelihood ratio would weigh this direction in a product of two samples.
        eigen.U()[(feature, width - 1 - rank)] * (ratio / (1.0 + 2.0 * ratio)).sqrt()
    });
    solve_upper_triangular_in_place(noise.L().transpose(), directions.as_mut(), Par::Seq);
    let values = directions.col_iter().flat_map(|column| column.iter().copied()).collect();
    Ok(Projection {
        mean: all.means.col(0).iter().copied().collect(),
        scale,
        directions: Matrix::Float { dims: [settings.dimensions, width], values },
    })
}

struct Groups {
    of_sample: Vec<usize>,
    firsts: Vec<usize>,
    sizes: Vec<f32>,
    means: Mat<f32>,
}

impl Groups {
    fn new(samples: MatRef<f32>, keys: impl Iterator<Item = usize>) -> Self {
        let (mut numbers, mut firsts) = (BTreeMap::new(), Vec::new());
        let mut number = |(sample, key): (usize, usize)| {
            *numbers.entry(key).or_insert_with(|| {
                firsts.push(sample);
                firsts.len() - 1
            })
        };
        let of_sample: Vec<usize> = keys.enumerate().map(&mut number).collect();
        let (mut sizes, mut means) = (vec![0.0; firsts.len()], Mat::<f32>::zeros(samples.nrows(), firsts.len()));
        for (sample, &group) in samples.col_iter().zip(&of_sample) {
            sizes[group] += 1.0;
            means
                .col_mut(group)
                .iter_mut()
                .zip(sample.iter())
                .for_each(|(mean, value)| *mean += (value - *mean) / sizes[group]);
        }
        Self { of_sample, firsts, sizes, means }
    }

    fn mean(&self, feature: usize, sample: usize) -> f32 {
        self.means[(feature, self.of_sample[sample])]
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn finds_the_authors_direction_and_not_the_outlets_or_the_noise() {
        let mut random = crate::corpus::random(1, "test", 0);
        let labels: Vec<Label> = (0..400).map(|sample| Label { outlet: sample / 200, author: sample / 4 }).collect();
        let mut sample = |label: &Label| {
            [9.0 * label.outlet as f32, (label.author % 5) as f32, 0.0]
                .map(|value| value + random.random_range(-1.0..1.0))
        };
        let samples: Vec<f32> = labels.iter().flat_map(&mut sample).collect();
        let fitted = fit(&samples, &labels, &Settings { dimensions: 1, shrinkage: 0.1, outlet_weight: 1.0 }).unwrap();
        assert!(inkprint_engine::vector::cosine(&fitted.directions.floats(), &[0.0, 1.0, 0.0]).abs() > 0.99);
    }
}
