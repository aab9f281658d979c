//! Logistic regression over a varying number of options, by Newton's method.

use anyhow::{Result, anyhow};
use faer::linalg::solvers::Solve;
use faer::{Col, Mat, Side};
use inkprint_engine::judge::lineup::probabilities;
use inkprint_engine::vector::{add_scaled, dot};

/// Keeps the weights finite where the trials are few or perfectly separable.
const PENALTY: f64 = 0.05;

/// Options, each with its terms, and besides them one whose terms are all zero.
#[derive(Clone)]
pub struct Case {
    pub options: Vec<Vec<f32>>,
    /// `None` if the right option is that last one.
    pub right: Option<usize>,
}

impl Case {
    pub fn probabilities(&self, weights: &[f32]) -> Vec<f32> {
        probabilities(&self.options.iter().map(|terms| dot(terms, weights)).collect::<Vec<_>>())
    }

    fn loss(&self, weights: &[f32]) -> f64 {
        let probabilities = self.probabilities(weights);
        -f64::from(self.right.map_or(1.0 - probabilities.iter().sum::<f32>(), |right| probabilities[right]).max(1e-9))
            .ln()
    }
}

pub fn fit(cases: &[Case], terms: usize) -> Result<Vec<f32>> {
    let loss = |weights: &[f32]| {
        cases.iter().map(|case| case.loss(weights)).sum::<f64>() + PENALTY / 2.0 * f64::from(dot(weights, weights))
    };
    let mut weights = vec![0.0; terms];
    for _ in 0..50 {
        let (step, before) = (newton_step(cases, &weights)?, loss(&weights));
        let moved = |halvings: i32| {
            weights
                .iter()
                .zip(step.iter())
                .map(|(weight, step)| weight - (step * 0.5f64.powi(halvings)) as f32)
                .collect::<Vec<f32>>()
        };
        match (0..10).map(moved).find(|moved| loss(moved) < before - 1e-3) {
            Some(better) => weights = better,
            None => break,
        }
    }
    Ok(weights)
}

fn newton_step(cases: &[Case], weights: &[f32]) -> Result<Col<f64>> {
    let terms = weights.len();
    let mut slope = Col::from_fn(terms, |term| PENALTY * f64::from(weights[term]));
    let mut curvature = Mat::from_fn(terms, terms, |row, column| if row == column { PENALTY } else { 0.0 });
    let nothing = vec![0.0; terms];
    for case in cases {
        let probabilities = case.probabilities(weights);
        let mut expected = vec![0.0; terms];
        case.options
            .iter()
            .zip(&probabilities)
            .for_each(|(option, &probability)| add_scaled(&mut expected, option, probability));
        let right = case.right.map_or(&nothing, |right| &case.options[right]);
        (0..terms).for_each(|term| slope[term] += f64::from(expected[term] - right[term]));
        let rest = (1.0 - probabilities.iter().sum::<f32>()).max(0.0);
        for (option, probability) in case.options.iter().zip(probabilities).chain([(&nothing, rest)]) {
            let gap: Vec<f64> =
                option.iter().zip(&expected).map(|(term, expected)| f64::from(term - expected)).collect();
            for column in 0..terms {
                let factor = f64::from(probability) * gap[column];
                curvature.col_as_slice_mut(column).iter_mut().zip(&gap).for_each(|(sum, gap)| *sum += factor * gap);
            }
        }
    }
    Ok(curvature.llt(Side::Lower).map_err(|_| anyhow!("the evidence for calibration is not finite"))?.solve(slope))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovers_the_log_odds_of_the_counts() {
        let case = |right| Case { options: vec![vec![1.0, 0.0], vec![0.0, 1.0]], right };
        let counts = [(Some(0), 600), (Some(1), 100), (None, 300)];
        let cases: Vec<Case> =
            counts.into_iter().flat_map(|(right, count)| (0..count).map(move |_| case(right))).collect();
        let weights = fit(&cases, 2).unwrap();
        assert!((weights[0] - 2f32.ln()).abs() < 0.01 && (weights[1] + 3f32.ln()).abs() < 0.01, "{weights:?}");
    }
}
