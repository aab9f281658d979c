//! TF-IDF weights, and their reduction by singular value decomposition.

use anyhow::Result;
use faer::Mat;
use inkprint_engine::profile::{Index, Sparse};

use crate::evaluate::sets::Vectors;
use crate::reproduce::principal::principal;
use crate::reproduce::words::Numbered;

/// How often each text has each word.
pub fn counts(numbered: &Numbered) -> Vec<Sparse> {
    numbered.texts.iter().map(|words| Sparse::sum(words.iter().map(|&word| (word as u32, 1.0)).collect())).collect()
}

/// In how many texts each word is.
pub fn spreads(numbered: &Numbered, counts: &[Sparse]) -> Vec<f32> {
    let mut spreads = vec![0.0; numbered.words.len()];
    counts.iter().flat_map(|text| &text.0).for_each(|&(word, _)| spreads[word as usize] += 1.0);
    spreads
}

/// A vector of length 1 for each text. A count is damped by its logarithm, or "the" would outweigh any subject.
pub fn weights(numbered: &Numbered) -> Vec<Sparse> {
    let counts = counts(numbered);
    let (spreads, texts) = (spreads(numbered, &counts), counts.len() as f32);
    let weigh = |(word, count): (u32, f32)| {
        (word, (1.0 + count.ln()) * (1.0 + ((1.0 + texts) / (1.0 + spreads[word as usize])).ln()))
    };
    counts.into_iter().map(|text| Sparse(text.0.into_iter().map(weigh).collect()).unit()).collect()
}

/// Exactly, from the texts' dot products: there are far fewer texts than words.
pub fn reduced(weights: &[Sparse], dimensions: usize) -> Result<Vectors> {
    let index = Index::new(weights);
    let products: Vectors = weights.iter().map(|text| index.dots(text)).collect();
    let (axes, squares) =
        principal(Mat::from_fn(weights.len(), weights.len(), |a, b| products[a][b]).as_ref(), dimensions)?;
    Ok(axes
        .row_iter()
        .map(|row| row.iter().zip(&squares).map(|(value, square)| value * square.sqrt()).collect())
        .collect())
}

/// From `TfidfVectorizer(sublinear_tf=True)` and `TruncatedSVD(2)`, whose signs are arbitrary.
#[test]
fn matches_scikit_learn() {
    use crate::metrics::assert_close;
    let texts = ["a b b c", "a c d d d", "a e", "b e e f"];
    let weights = weights(&Numbered::new(texts.map(|text| text.split(' ').map(String::from))));
    assert_close(
        &weights[1].0.iter().map(|entry| entry.1).collect::<Vec<f32>>(),
        &[0.273835, 0.338241, 0.900337],
        1e-5,
    );
    let reduced: Vec<f32> = reduced(&weights, 2).unwrap().concat().into_iter().map(f32::abs).collect();
    assert_close(&reduced, &[0.66267, 0.33475, 0.36925, 0.83907, 0.79517, 0.24393, 0.79738, 0.42351], 1e-4);
}
