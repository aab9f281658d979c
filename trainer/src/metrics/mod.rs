//! How well likelihood ratios and verdicts did, and in the modules below, vectors and classifiers.

pub mod clusters;
mod confusion;

use std::collections::BTreeMap;

use inkprint_protocol::Verdict;

pub use confusion::Confusion;

/// A `log10_lr`, whether one writer wrote both sides, and the verdict.
pub type Judged = (f32, bool, Verdict);

pub struct Figures {
    pub pairs: usize,
    pub equal_error_rate: f32,
    /// The cost of the ratios in bits: 0 is perfect, and 1 is as good as saying nothing.
    pub cllr: f32,
    pub decided: f32,
    pub wrongly_same: f32,
    pub wrongly_different: f32,
}

impl Figures {
    pub const HEADINGS: [&str; 6] = ["pairs", "EER", "Cllr", "decided", "wrongly same", "wrongly different"];

    /// Pairs by one writer and pairs by two count equally, however many there are of each.
    pub fn of(trials: &[Judged]) -> Self {
        let of_side = |is_same: bool, value: &dyn Fn(&Judged) -> f32| {
            mean(trials.iter().filter(|trial| trial.1 == is_same).map(value))
        };
        let of_both = |value: &dyn Fn(&Judged) -> f32| (of_side(true, value) + of_side(false, value)) / 2.0;
        Self {
            pairs: trials.len(),
            equal_error_rate: equal_error_rate(trials.iter().map(|trial| (trial.0, trial.1)).collect()),
            cllr: of_both(&|&(ratio, is_same, _)| (1.0 + 10f32.powf(if is_same { -ratio } else { ratio })).log2()),
            decided: of_both(&|trial| (trial.2 != Verdict::Undecided).into()),
            wrongly_same: of_side(false, &|trial| (trial.2 == Verdict::Same).into()),
            wrongly_different: of_side(true, &|trial| (trial.2 == Verdict::Different).into()),
        }
    }

    pub fn cells(&self) -> [String; 6] {
        let [a, b, c, d, e] =
            [self.equal_error_rate, self.cllr, self.decided, self.wrongly_same, self.wrongly_different]
                .map(|value| format!("{value:.3}"));
        [self.pairs.to_string(), a, b, c, d, e]
    }
}

/// 0 for no values.
pub fn mean<T: Into<f32>>(values: impl Iterator<Item = T>) -> f32 {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value.into(), count + 1));
    sum / count.max(1) as f32
}

/// The rate at which false matches equal missed ones. Each trial is a score and whether it is a match.
pub fn equal_error_rate(mut trials: Vec<(f32, bool)>) -> f32 {
    trials.sort_by(|a, b| a.0.total_cmp(&b.0));
    let matches = trials.iter().filter(|trial| trial.1).count() as f32;
    let others = trials.len() as f32 - matches;
    let (mut missed, mut accepted) = (0.0, 1.0);
    for (_, is_match) in trials {
        if missed >= accepted {
            break;
        } else if is_match {
            missed += 1.0 / matches;
        } else {
            accepted -= 1.0 / others;
        }
    }
    (missed + accepted) / 2.0
}

/// How far two groupings of the same things agree: 1 if wholly, and about 0 by chance.
pub fn adjusted_rand(one: &[usize], other: &[usize]) -> f32 {
    let pairs = |key: &dyn Fn(usize) -> [usize; 2]| {
        let mut counts = BTreeMap::<[usize; 2], f32>::new();
        (0..one.len()).for_each(|place| *counts.entry(key(place)).or_default() += 1.0);
        counts.values().map(|count| count * (count - 1.0) / 2.0).sum::<f32>()
    };
    let (of_one, of_other) = (pairs(&|place| [one[place], 0]), pairs(&|place| [0, other[place]]));
    let (by_chance, most) = (of_one * of_other / pairs(&|_| [0, 0]).max(1.0), (of_one + of_other) / 2.0);
    if most - by_chance < 1e-2 {
        1.0
    } else {
        (pairs(&|place| [one[place], other[place]]) - by_chance) / (most - by_chance)
    }
}

#[cfg(test)]
#[track_caller]
pub fn assert_close(found: &[f32], expected: &[f32], bound: f32) {
    let is_close = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < bound);
    assert!(is_close, "{found:?} is not within {bound} of {expected:?}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_adjusted_rand_index_ignores_the_groups_names() {
        assert_eq!(adjusted_rand(&[0, 0, 1, 1], &[1, 1, 0, 0]), 1.0);
        assert_eq!(adjusted_rand(&[0, 0, 1, 1], &[0, 0, 0, 0]), 0.0);
        assert!((adjusted_rand(&[0, 0, 1, 2], &[0, 0, 1, 1]) - 4.0 / 7.0).abs() < 1e-6);
    }

    #[test]
    fn the_equal_error_rate_counts_both_kinds_of_error() {
        let trials = |overlap: usize| {
            (0..100).flat_map(|score| [(score as f32, false), ((score + 100 - overlap) as f32 + 0.5, true)]).collect()
        };
        assert!(equal_error_rate(trials(0)) < 0.01);
        assert!((equal_error_rate(trials(40)) - 0.2).abs() < 0.011);
    }

    #[test]
    fn ratios_that_say_nothing_cost_one_bit_and_each_side_counts_equally() {
        let silent = Figures::of(&[(0.0, true, Verdict::Undecided), (0.0, false, Verdict::Undecided)]);
        assert!((silent.cllr - 1.0).abs() < 1e-6 && silent.decided == 0.0);
        let mut trials = vec![(-3.0, false, Verdict::Different); 3];
        trials.extend([(3.0, false, Verdict::Same), (3.0, true, Verdict::Same)]);
        let misled = Figures::of(&trials);
        assert!((misled.cllr - 1.247).abs() < 0.01 && misled.wrongly_same == 0.25 && misled.wrongly_different == 0.0);
    }
}
