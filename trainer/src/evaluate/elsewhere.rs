//! `--vectors`: a representation that was made elsewhere, scored beside the model's.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use inkprint_engine::Engine;

use super::sets::{Set, Vectors, embed, kernel};
use crate::corpus;
use crate::files::read_packed_text;
use crate::metrics::clusters::{davies_bouldin, simrank};
use crate::report::Table;

const AUTHORS_AND_TEXTS: [usize; 2] = [50, 50];
/// The squares of larger numbers would overflow.
const LARGEST: f32 = 1e12;

pub fn table(corpus: &Path, file: &Path, engine: &mut Engine, seed: u64) -> Result<Table> {
    let documents = corpus::read(corpus)?;
    let vectors = read(file, documents.len()).with_context(|| format!("cannot read the vectors {}", file.display()))?;
    let given: HashMap<String, Vec<f32>> = documents.into_iter().map(|document| document.text).zip(vectors).collect();
    let mut rows = Vec::new();
    for set in Set::read(corpus, AUTHORS_AND_TEXTS, seed)? {
        let theirs: Vectors = set.texts.iter().map(|text| given[text].clone()).collect();
        for (name, vectors) in [(corpus::title(file), theirs), ("Inkprint".to_owned(), embed(engine, &set.texts)?)] {
            let figures = [
                simrank(&vectors, &set.labels),
                davies_bouldin(&vectors, &set.labels),
                set.accuracy(&[&kernel(&vectors)]),
            ];
            rows.push(Table::row(&format!("{name} on {}", set.name), figures));
        }
    }
    Ok(Table::new(["vectors", "SimRank", "Davies-Bouldin", "SVM accuracy"], rows))
}

fn read(file: &Path, texts: usize) -> Result<Vectors> {
    let text = read_packed_text(file)?;
    let vectors = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<Vectors, _>>();
    let vectors = vectors.context("each line must be a list of numbers, such as [0.5, -1.2]")?;
    ensure!(
        vectors.len() == texts,
        "there are {} vectors, and the corpus has {texts} texts that are not blank",
        vectors.len()
    );
    for (number, vector) in (1..).zip(&vectors) {
        let (length, first) = (vector.len(), vectors[0].len());
        ensure!(length > 0, "vector {number} is empty");
        ensure!(length == first, "vector {number} has {length} numbers, and the first has {first}");
        ensure!(vector.iter().all(|value| value.abs() < LARGEST), "vector {number} has a number beyond {LARGEST:e}");
    }
    Ok(vectors)
}
