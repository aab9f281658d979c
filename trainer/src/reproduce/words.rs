//! Words as numbers, and as pretrained vectors.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use faer::{Mat, MatRef};
use indexmap::{IndexMap, IndexSet};
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::model::{Fingerprint, TOKENIZER};
use inkprint_engine::vector::mean;

use super::principal::principal;
use crate::train::{base, hub};

/// Texts whose words are places in one list.
pub struct Numbered {
    pub words: IndexSet<String>,
    pub texts: Vec<Vec<usize>>,
}

impl Numbered {
    pub fn new(texts: impl IntoIterator<Item: IntoIterator<Item = String>>) -> Self {
        let mut words = IndexSet::new();
        let texts =
            texts.into_iter().map(|text| text.into_iter().map(|word| words.insert_full(word).0).collect()).collect();
        Self { words, texts }
    }
}

/// With how often each occurs, the commonest first.
pub fn commonest<T: Ord + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> IndexMap<T, usize> {
    let mut counts = IndexMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts.sort_by(|a, a_count: &usize, b, b_count| b_count.cmp(a_count).then(a.cmp(b)));
    counts
}

/// They are centred and turned to their principal axes, so the first few values are the best shorter vector.
pub struct WordVectors {
    rows: Rows,
    table: Mat<f32>,
    /// What they were made from.
    pub origin: String,
}

enum Rows {
    Glove(HashMap<String, usize>),
    /// A word's vector is the mean of its pieces'.
    Pieces(Box<Vocabulary>),
}

impl WordVectors {
    pub fn load(glove: Option<&Path>, base: &str, models: &Path) -> Result<Self> {
        let (rows, values, width) = match glove {
            Some(path) => {
                read_glove(path).with_context(|| format!("cannot read the word vectors {}", path.display()))?
            }
            None => {
                let (shape, weights) = base::whole(base, models)?;
                let values = weights.matrices["embedding.tokens"].floats();
                let vocabulary = Vocabulary::new(&hub::file(base, TOKENIZER, models)?, weights.token_rows)?;
                (Rows::Pieces(vocabulary.into()), values, shape.width)
            }
        };
        let middle = mean(width, values.chunks(width).map(|row| (row, 1.0)));
        let given = MatRef::from_row_major_slice(&values, values.len() / width, width);
        let centred = Mat::from_fn(width, given.nrows(), |column, row| given[(row, column)] - middle[column]);
        let (axes, _) = principal((&centred * centred.transpose()).as_ref(), width)?;
        let origin = Fingerprint::of(format!("{base} {middle:?}").as_bytes()).sha256;
        Ok(Self { rows, table: axes.transpose() * centred, origin })
    }

    pub fn leading(&self, width: usize) -> Leading<'_> {
        let table = self.table.subrows(0, width.min(self.table.nrows()));
        let scale = ((table.nrows() * table.ncols()) as f32).sqrt() / table.norm_l2().max(1e-12);
        Leading { rows: &self.rows, table, scale, width }
    }
}

/// Word vectors of one width, whose values are about 1.
#[derive(Clone, Copy)]
pub struct Leading<'a> {
    rows: &'a Rows,
    table: MatRef<'a, f32>,
    scale: f32,
    width: usize,
}

impl Leading<'_> {
    /// A row for each word, which is in lower case. An unknown word has zeros.
    pub fn of<'a>(&self, words: impl IntoIterator<Item = &'a String>) -> Result<Vec<f32>> {
        let (Self { table, scale, width, .. }, mut values) = (*self, Vec::new());
        for word in words {
            let rows: Vec<usize> = match self.rows {
                Rows::Glove(rows) => rows.get(word).copied().into_iter().collect(),
                Rows::Pieces(vocabulary) => vocabulary.rows(word, false)?.into_iter().map(|row| row as usize).collect(),
            };
            let value = |axis: usize| scale * crate::metrics::mean(rows.iter().map(|&row| table[(axis, row)]));
            values.extend((0..width).map(|axis| if axis < table.nrows() { value(axis) } else { 0.0 }));
        }
        Ok(values)
    }
}

fn read_glove(path: &Path) -> Result<(Rows, Vec<f32>, usize)> {
    let (mut rows, mut values, mut width) = (HashMap::new(), Vec::new(), 0);
    for (number, line) in (1..).zip(BufReader::new(niffler::from_path(path)?.0).lines()) {
        let line = line.with_context(|| format!("line {number}"))?;
        let fields: Vec<&str> = line.trim_start_matches('\u{feff}').split_ascii_whitespace().collect();
        if fields.is_empty() {
            continue;
        }
        width = if width == 0 { fields.len() - 1 } else { width };
        ensure!(width > 1 && fields.len() > width, "line {number} must be a word and then all of its numbers");
        // In the largest of GloVe's files, a few words have spaces.
        let (word, numbers) = fields.split_at(fields.len() - width);
        if let [word] = word
            && !word.contains(char::is_uppercase)
        {
            rows.insert((*word).to_owned(), values.len() / width);
            for field in numbers {
                let value = field.parse().ok().filter(|value: &f32| value.is_finite());
                values.push(value.with_context(|| format!("line {number} has {field:?} where a number should be"))?);
            }
        }
    }
    ensure!(rows.len() > 1, "it has fewer than two words in lower case");
    Ok((Rows::Glove(rows), values, width))
}

#[cfg(test)]
mod tests {
    use inkprint_engine::vector::cosine;

    use super::*;

    fn load(text: &str) -> Result<WordVectors> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        WordVectors::load(Some(file.path()), "", Path::new(""))
    }

    #[test]
    fn glove_keeps_its_angles_and_unknown_words_are_zeros() {
        let vectors =
            load("\u{feff}up 1 1 0\r\ndown -1 -1 0\r\n\r\n. . . 9 9 9\r\nleft 1 0 0\r\nright -1 0 0").unwrap();
        let values = vectors.leading(4).of(&["up", "down", "left", "new"].map(String::from)).unwrap();
        let cosines: Vec<f32> = values.chunks(4).map(|row| cosine(row, &values[..4])).collect();
        crate::metrics::assert_close(&cosines, &[1.0, -1.0, 0.5f32.sqrt(), 0.0], 1e-5);
    }

    #[test]
    fn a_bad_line_is_named() {
        for (text, cause) in
            [("a 1 2\nb 1\n", "line 2 must be"), ("a 1 2\nb 1 x\n", "line 2 has \"x\""), ("40000 300\n", "line 1")]
        {
            let message = format!("{:#}", load(text).err().unwrap());
            assert!(message.contains(cause), "{message}");
        }
    }
}
