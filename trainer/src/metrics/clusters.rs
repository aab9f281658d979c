//! How well vectors keep each author's texts together. Labels count from 0, with none left out.

use inkprint_engine::vector::{self, dot, unit};
use rayon::prelude::*;

use super::mean;

/// The dot product of each pair.
pub fn products(vectors: &[Vec<f32>]) -> Vec<Vec<f32>> {
    vectors.par_iter().map(|a| vectors.iter().map(|b| dot(a, b)).collect()).collect()
}

/// The DCG of each text's ranking by cosine, from 0 for the worst order to 1 for the best.
///
/// As in Hay and others' figures, a text ranks itself first, and the second place counts as much as the first.
pub fn simrank(vectors: &[Vec<f32>], labels: &[usize]) -> f32 {
    let gains: Vec<f32> = (1..=labels.len()).map(|rank| (rank.max(2) as f32).log2().recip()).collect();
    let score = |(text, cosines): (usize, &Vec<f32>)| {
        let is_theirs = |other: usize| labels[other] == labels[text];
        let mut order: Vec<usize> = (0..labels.len()).filter(|&other| other != text).collect();
        // A tie must earn nothing from the texts' order.
        order.sort_by(|&a, &b| cosines[b].total_cmp(&cosines[a]).then(is_theirs(a).cmp(&is_theirs(b))));
        let ranked = [text].into_iter().chain(order).zip(&gains);
        let found: Vec<f32> = ranked.filter(|(other, _)| is_theirs(*other)).map(|(_, gain)| *gain).collect();
        let [best, worst]: [f32; 2] =
            [&gains[..found.len()], &gains[gains.len() - found.len()..]].map(|gains| gains.iter().sum());
        (found.iter().sum::<f32>() - worst) / (best - worst)
    };
    mean(products(&vectors.iter().cloned().map(unit).collect::<Vec<_>>()).iter().enumerate().map(score))
}

/// Each author's spread against their distance from the author who is hardest to tell from them. Lower is better.
pub fn davies_bouldin(vectors: &[Vec<f32>], labels: &[usize]) -> f32 {
    let distance = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
    let cluster = |label: usize| {
        let members = || vectors.iter().zip(labels).filter(|(_, own)| **own == label).map(|(vector, _)| &vector[..]);
        let centre = vector::mean(vectors[0].len(), members().map(|vector| (vector, 1.0)));
        (mean(members().map(|vector| distance(vector, &centre))), centre)
    };
    let clusters: Vec<(f32, Vec<f32>)> = (0..=labels.iter().copied().max().unwrap_or(0)).map(cluster).collect();
    mean(clusters.iter().enumerate().map(|(author, (spread, centre))| {
        let others = clusters.iter().enumerate().filter(|(other, _)| *other != author);
        let ratios = others.map(|(_, (other_spread, other))| (spread + other_spread) / distance(centre, other));
        // Authors at one point cannot be told apart. scikit-learn would give them the best score.
        ratios.map(|ratio| if ratio.is_nan() { f32::INFINITY } else { ratio }).fold(0.0, f32::max)
    }))
}

/// Twelve points of three classes that overlap.
#[cfg(test)]
pub fn small_case() -> (Vec<Vec<f32>>, Vec<usize>) {
    let value =
        |point: usize, axis: usize| (((point + 1) * (axis + 2)).pow(2) as f32).sin() + f32::from(axis == point % 3);
    (0..12).map(|point| ((0..4).map(|axis| value(point, axis)).collect(), point % 3)).unzip()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metrics::assert_close;

    /// From `davies_bouldin_score`, and from `dcg_score` of each text's others, plus 1 for itself.
    #[test]
    fn both_match_scikit_learn() {
        let (vectors, labels) = small_case();
        assert_close(&[simrank(&vectors, &labels), davies_bouldin(&vectors, &labels)], &[0.716844, 2.38069], 1e-5);
    }

    #[test]
    fn equal_vectors_gain_nothing_from_being_in_order_or_close() {
        let (mixed, sorted): (Vec<usize>, Vec<usize>) = (0..12).map(|text| (text % 3, text / 4)).unzip();
        let vectors = vec![vec![1.0]; 12];
        assert_eq!(simrank(&vectors, &sorted), simrank(&vectors, &mixed));
        assert_eq!(davies_bouldin(&vectors, &sorted), f32::INFINITY);
    }
}
