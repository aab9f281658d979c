//! Some authors' texts, placed on a plane so that those alike lie close.

use anyhow::{Result, anyhow};
use faer::{Mat, Side};
use inkprint_engine::vector::centre;
use inkprint_protocol::{Reply, Request};

use super::Bench;

/// As many as there are colours to tell apart.
pub const AUTHORS: usize = 8;

/// Each author's name, and the places of their texts.
pub type Map = Vec<(String, Vec<(f32, f32)>)>;

/// Classical scaling of the largest outlet's similarities.
pub fn draw(bench: &mut Bench) -> Result<Map> {
    let outlet = bench.outlets.iter().max_by_key(|outlet| outlet.authors.len()).expect("there is an outlet");
    let authors = outlet.authors[..AUTHORS.min(outlet.authors.len())].to_vec();
    let texts = authors.iter().flat_map(|author| author.texts.clone()).collect();
    let Reply::Scores { mut scores, .. } = bench.ask(&Request::Similarity { texts })? else {
        unreachable!("scores were asked for")
    };
    let count = scores.len();
    centre(&mut scores);
    let means: Vec<f32> = scores.iter().map(|row| row.iter().sum::<f32>() / count as f32).collect();
    let eigen = Mat::from_fn(count, count, |row, column| scores[row][column] - means[row])
        .self_adjoint_eigen(Side::Lower)
        .map_err(|_| anyhow!("the similarities are not finite"))?;
    let mut places = (0..count).map(|text| (eigen.U()[(text, count - 1)], eigen.U()[(text, count - 2)]));
    Ok(authors.into_iter().map(|author| (author.name, places.by_ref().take(author.texts.len()).collect())).collect())
}
