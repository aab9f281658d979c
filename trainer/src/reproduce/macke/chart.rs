//! The best tree for some scores of phrases, by the CKY algorithm.

use inkprint_engine::judge::best;

/// Every stretch of a sentence, the shortest first.
pub fn spans(words: usize) -> impl Iterator<Item = [usize; 2]> {
    (1..=words).flat_map(move |length| (0..=words - length).map(move |start| [start, start + length]))
}

/// The spans that are phrases and their labels, each after those within it. `scores` has a row for each of [`spans`],
/// and label 0 means that it is no phrase.
pub fn decode(words: usize, scores: &[Vec<f32>]) -> Vec<([usize; 2], usize)> {
    #[derive(Clone, Copy, Default)]
    struct Choice {
        total: f32,
        label: usize,
        split: usize,
    }
    let mut chart = vec![vec![Choice::default(); words + 1]; words];
    for ([start, end], scores) in spans(words).zip(scores) {
        let totals: Vec<f32> =
            (start + 1..end).map(|split| chart[start][split].total + chart[split][end].total).collect();
        let (label, split) = (best(scores), best(&totals));
        let total = scores[label] - scores[0] + totals.get(split).unwrap_or(&0.0);
        chart[start][end] = Choice { total, label, split: start + 1 + split };
    }
    let (mut phrases, mut pending) = (Vec::new(), vec![[0, words]]);
    while let Some([start, end]) = pending.pop() {
        let Choice { label, split, .. } = chart[start][end];
        phrases.extend((label > 0).then_some(([start, end], label)));
        if end - start > 1 {
            pending.extend([[start, split], [split, end]]);
        }
    }
    phrases.reverse();
    phrases
}

#[test]
fn two_fair_phrases_beat_a_better_one_that_crosses_both() {
    let score = |span: [usize; 2]| match span {
        [0, 2] | [2, 4] => vec![0.0, 2.0, 1.0],
        [1, 3] | [0, 4] => vec![0.0, 0.0, 3.0],
        _ => vec![0.0, -1.0, -1.0],
    };
    assert_eq!(decode(4, &spans(4).map(score).collect::<Vec<_>>()), [([0, 2], 1), ([2, 4], 1), ([0, 4], 2)]);
}
