//! From profiles to likelihood ratios, probabilities and verdicts.

mod calibration;
pub mod familiarity;
pub mod habits;
pub mod highlight;
pub mod kinds;
pub mod lineup;
pub mod pair;
pub mod pile;
pub mod round;
pub mod scale;
pub mod similarity;

pub use calibration::Calibration;

/// The place of the largest value; of equals, the first.
pub fn best(values: &[f32]) -> usize {
    values.iter().enumerate().rev().max_by(|a, b| a.1.total_cmp(b.1)).map_or(0, |(place, _)| place)
}

/// A length on a scale of about −2 to 1, held within the lengths that calibration has seen.
fn size(words: usize) -> f32 {
    (words.clamp(5, 5000) as f32 / 400.0).ln() / 2.0
}

fn by_length(likeness: &[f32], lengths: &[f32]) -> Vec<f32> {
    likeness.iter().flat_map(|likeness| lengths.iter().map(move |length| likeness * length)).collect()
}
