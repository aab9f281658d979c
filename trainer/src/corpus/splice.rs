//! Joint documents whose writers are known, made of runs from several texts.

use std::ops::{Range, RangeInclusive};

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

/// Neighbouring sentences of one of a writer's texts.
pub struct Run {
    pub writer: usize,
    pub text: usize,
    pub sentences: Range<usize>,
}

/// `lengths` has the number of sentences in each text of each writer. Every writer gets a run, and no text is used twice.
///
/// A writer may follow themselves, so that a new subject does not give away a new writer.
pub fn splice(
    lengths: &[Vec<usize>],
    runs: usize,
    run_lengths: RangeInclusive<usize>,
    random: &mut ChaCha8Rng,
) -> Vec<Run> {
    let mut order: Vec<usize> = (0..lengths.len()).collect();
    order.extend((lengths.len()..runs).map(|_| random.random_range(0..lengths.len())));
    order.shuffle(random);
    let mut used = vec![0; lengths.len()];
    let run = |writer: usize| {
        let (text, available) = (used[writer], *lengths[writer].get(used[writer])?);
        used[writer] += 1;
        let length = random.random_range(run_lengths.clone()).min(available);
        let start = random.random_range(0..=available - length);
        Some(Run { writer, text, sentences: start..start + length })
    };
    order.into_iter().filter_map(run).collect()
}
