//! Table 3: how far a network attends to the words that give a text's subject away.

use anyhow::Result;
use inkprint_engine::Engine;
use inkprint_engine::prepare::folded;
use inkprint_engine::profile::ngrams::tokens;
use inkprint_engine::vector::{add_scaled, dot};

use super::tf_idf;
use crate::evaluate::sets::{Set, Vectors, embed};
use crate::metrics::mean;
use crate::naive_bayes::words;
use crate::progress;
use crate::reproduce::words::Numbered;

/// Some of a set's texts.
pub struct Probe {
    pub texts: Vec<String>,
    /// The TF-IDF weight of each of their first words.
    weights: Vectors,
}

impl Probe {
    pub fn new(set: &Set, count: usize, most_words: usize) -> Self {
        let (numbered, count) = (Numbered::new(set.texts.iter().map(|text| words(text))), count.min(set.texts.len()));
        let weights = tf_idf::weights(&numbered);
        let case = |text: usize| {
            let weight =
                |&word: &usize| weights[text].0[weights[text].0.partition_point(|entry| (entry.0 as usize) < word)].1;
            (set.texts[text].clone(), numbered.texts[text].iter().take(most_words).map(weight).collect())
        };
        let chosen =
            (0..count).map(|place| place * set.texts.len() / count).filter(|&text| !numbered.texts[text].is_empty());
        let (texts, weights) = chosen.map(case).unzip();
        Self { texts, weights }
    }

    /// In per cent: the mean dot product of a text's attention and its TF-IDF weights, each made to sum to 1.
    pub fn focus(&self, attention: &Vectors) -> f32 {
        let product =
            |(a, b): (&Vec<f32>, &Vec<f32>)| dot(a, b) / (a.iter().sum::<f32>() * b.iter().sum::<f32>()).max(1e-12);
        100.0 * mean(attention.iter().zip(&self.weights).map(product))
    }

    pub fn even_attention(&self) -> Vectors {
        self.weights.iter().map(|weights| vec![1.0; weights.len()]).collect()
    }

    /// The model has no attention over a text. A word's weight is how far the text's vector moves without it.
    pub fn pulls(&self, engine: &mut Engine) -> Result<Vectors> {
        let pulls = |(text, weights): (&String, &Vec<f32>)| {
            let text = folded(text);
            let words: Vec<_> = tokens(&text).take(weights.len()).filter_map(|word| text.substr_range(word)).collect();
            let text = &text[..words.last().map_or(0, |word| word.end)];
            let lacking = words.iter().map(|word| format!("{} {}", &text[..word.start], &text[word.end..]));
            let mut vectors = embed(engine, &lacking.chain([text.to_owned()]).collect::<Vec<String>>())?;
            let whole = vectors.pop().unwrap_or_default();
            vectors.iter_mut().for_each(|vector| add_scaled(vector, &whole, -1.0));
            Ok(vectors.iter().map(|change| dot(change, change).sqrt()).collect())
        };
        progress::bar("Leaving words out", self.texts.len())
            .wrap_iter(self.texts.iter().zip(&self.weights))
            .map(pulls)
            .collect()
    }
}

#[test]
fn attention_on_a_rare_word_has_more_focus() {
    let texts = ["the mill", "the barn"].map(String::from).into();
    let probe = Probe::new(&Set::of(String::new(), vec![crate::corpus::Author { name: String::new(), texts }]), 9, 9);
    let rare = 100.0 * (1.0 + 1.5f32.ln()) / (2.0 + 1.5f32.ln());
    let found = [probe.even_attention(), vec![vec![0.0, 3.0]; 2], vec![vec![1.0, 0.0]; 2]]
        .map(|attention| probe.focus(&attention));
    crate::metrics::assert_close(&found, &[50.0, rare, 100.0 - rare], 1e-4);
}
