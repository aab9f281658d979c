//! A linear discriminant on sentences' manner and subject, and each candidate's nearest texts.

use rayon::prelude::*;

use crate::encode::Encoded;
use crate::profile::Profiler;
use crate::seams::SUBJECT;
use crate::vector::{self, add_scaled, dot, times, unit};

/// The ridge, as a share of the mean variance.
const SHRINKAGE: f32 = 0.5;
/// The covariance is taken from no more.
const MOST_SENTENCES: usize = 3000;
/// How far the nearest of a candidate's texts counts above the others.
const SHARPNESS: f32 = 8.0;

pub struct Discriminant<'a> {
    profiler: &'a Profiler,
    centre: Vec<f32>,
    candidates: Vec<Candidate>,
}

struct Candidate {
    direction: Vec<f32>,
    bias: f32,
    /// From the centre, each of length 1.
    texts: Vec<Vec<f32>>,
}

/// A sentence's vector and its weight.
type Point = (Vec<f32>, f32);

impl<'a> Discriminant<'a> {
    pub fn new(candidates: &[Vec<&[Encoded]>], profiler: &'a Profiler) -> Self {
        let size = SUBJECT + profiler.dimensions();
        let points: Vec<Vec<Vec<Point>>> =
            candidates.iter().map(|texts| texts.iter().map(|text| points(text, profiler)).collect()).collect();
        let mut means: Vec<Vec<f32>> = points.iter().map(|texts| mean(size, texts.iter().flatten())).collect();
        let owned =
            points.iter().zip(&means).flat_map(|(texts, mean)| texts.iter().flatten().map(move |point| (point, mean)));
        let spread = covariance(size, &owned.collect::<Vec<_>>());
        let centre = vector::centre(&mut means);
        let candidate = |(texts, own): (&Vec<Vec<Point>>, &Vec<f32>)| {
            let direction = solve(&spread, own);
            let texts = texts.iter().filter(|text| !text.is_empty());
            let texts = texts.map(|text| unit(from(&centre, mean(size, text.iter())))).collect();
            Candidate { bias: -0.5 * dot(own, &direction), direction, texts }
        };
        Self { candidates: points.par_iter().zip(&means).map(candidate).collect(), centre, profiler }
    }

    /// For each candidate: the discriminant's score, and the likeness of their nearest texts.
    pub fn scores(&self, text: &[Encoded]) -> Vec<[f32; 2]> {
        let offset = from(&self.centre, mean(self.centre.len(), points(text, self.profiler).iter()));
        let direction = unit(offset.clone());
        let scores = |Candidate { direction: own, bias, texts }: &Candidate| {
            let near: f32 = texts.iter().map(|text| (SHARPNESS * dot(text, &direction)).exp()).sum();
            // Few samples give a discriminant that is far too sure.
            [
                ((dot(&offset, own) + bias) / 3.0).asinh(),
                if texts.is_empty() { 0.0 } else { (near / texts.len() as f32).ln() },
            ]
        };
        self.candidates.iter().map(scores).collect()
    }
}

fn points(text: &[Encoded], profiler: &Profiler) -> Vec<Point> {
    let point = |sentence: &[Encoded]| {
        let subject = unit(sentence[0].encoding.flow()[..SUBJECT].to_vec());
        ([subject, unit(profiler.manner(sentence))].concat(), sentence[0].sentence.words.min(40) as f32)
    };
    text.chunks(1).filter(|sentence| sentence[0].sentence.words > 0).map(point).collect()
}

fn mean<'a>(size: usize, points: impl Iterator<Item = &'a Point>) -> Vec<f32> {
    vector::mean(size, points.map(|(vector, weight)| (vector.as_slice(), *weight)))
}

fn from(centre: &[f32], mut vector: Vec<f32>) -> Vec<f32> {
    add_scaled(&mut vector, centre, -1.0);
    vector
}

/// Of points about their writers' means, with the ridge.
fn covariance(size: usize, points: &[(&Point, &Vec<f32>)]) -> Vec<f32> {
    let taken: Vec<_> = points.iter().step_by(points.len().div_ceil(MOST_SENTENCES).max(1)).collect();
    let total: f32 = taken.iter().map(|((_, weight), _)| weight).sum();
    let column = |axis: usize| {
        taken.iter().map(|((vector, weight), mean)| (vector[axis] - mean[axis]) * (weight / total).sqrt()).collect()
    };
    let columns: Vec<Vec<f32>> = (0..size).map(column).collect();
    let lower: Vec<Vec<f32>> = (0..size)
        .into_par_iter()
        .map(|row| columns[..=row].iter().map(|other| dot(&columns[row], other)).collect())
        .collect();
    let ridge = (SHRINKAGE * (0..size).map(|axis| lower[axis][axis]).sum::<f32>() / size as f32).max(1e-4);
    let value =
        |row: usize, column: usize| lower[row.max(column)][row.min(column)] + if row == column { ridge } else { 0.0 };
    (0..size * size).map(|place| value(place / size, place % size)).collect()
}

/// By conjugate gradients, which the ridge makes quick, and which give the same bits on every processor.
fn solve(matrix: &[f32], target: &[f32]) -> Vec<f32> {
    let (mut solution, mut residual, mut search) = (vec![0.0; target.len()], target.to_vec(), target.to_vec());
    for _ in 0..30 {
        let (square, image) = (dot(&residual, &residual), times(matrix, &search));
        if square <= 1e-6 * dot(target, target) + 1e-12 {
            break;
        }
        let step = square / dot(&search, &image);
        add_scaled(&mut solution, &search, step);
        add_scaled(&mut residual, &image, -step);
        let kept = dot(&residual, &residual) / square;
        search.iter_mut().zip(&residual).for_each(|(search, residual)| *search = residual + kept * *search);
    }
    solution
}

#[cfg(test)]
mod tests {
    #[test]
    fn solving_undoes_the_matrix() {
        let solution = super::solve(&[4.0, 1.0, 0.0, 1.0, 3.0, -1.0, 0.0, -1.0, 2.0], &[2.0, -8.0, 8.0]);
        assert!(
            solution.iter().zip([1.0, -2.0, 3.0]).all(|(found, right)| (found - right).abs() < 1e-3),
            "{solution:?}"
        );
    }
}
