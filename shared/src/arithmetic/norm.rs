//! Layer normalisation that sums in the same order on every processor.

use super::registers::vectorised;

const LANES: usize = 16;

pub fn normalise(row: &mut [f32], gain: &[f32], bias: &[f32], epsilon: f32) {
    vectorised(
        #[inline(always)]
        || {
            let centre = mean(row, |value| value);
            let factor = 1.0 / (mean(row, |value| (value - centre) * (value - centre)) + epsilon).sqrt();
            for ((value, gain), bias) in row.iter_mut().zip(gain).zip(bias) {
                *value = (*value - centre) * factor * gain + bias;
            }
        },
    );
}

#[inline(always)]
fn mean(row: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    let ((runs, rest), mut sums) = (row.as_chunks::<LANES>(), [0.0; LANES]);
    for run in runs {
        for lane in 0..LANES {
            sums[lane] += term(run[lane]);
        }
    }
    sums.into_iter().chain(rest.iter().map(|&value| term(value))).sum::<f32>() / row.len() as f32
}
