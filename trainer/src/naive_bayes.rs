//! Multinomial naive Bayes on words, with equal priors: the usual baseline for a lone sentence.

use std::collections::HashMap;

use inkprint_engine::prepare::folded;
use inkprint_engine::profile::ngrams::tokens;
use inkprint_protocol::Text;

pub struct NaiveBayes {
    /// Of each word, by writer.
    counts: HashMap<String, Vec<f32>>,
    totals: Vec<f32>,
}

impl NaiveBayes {
    pub fn new<'a>(writers: impl ExactSizeIterator<Item = &'a Vec<Text>>) -> Self {
        let (mut counts, mut totals) = (HashMap::<String, Vec<f32>>::new(), vec![0.0; writers.len()]);
        for (writer, texts) in writers.enumerate() {
            for word in texts.iter().flat_map(|text| words(text)) {
                counts.entry(word).or_insert_with(|| vec![0.0; totals.len()])[writer] += 1.0;
                totals[writer] += 1.0;
            }
        }
        Self { counts, totals }
    }

    /// `smoothing` is added to every count.
    pub fn log_likelihoods(&self, text: &str, smoothing: f32) -> Vec<f32> {
        let known: Vec<&Vec<f32>> = words(text).iter().filter_map(|word| self.counts.get(word)).collect();
        let of_writer = |(writer, total): (usize, &f32)| {
            known
                .iter()
                .map(|counts| ((counts[writer] + smoothing) / (total + smoothing * self.counts.len() as f32)).ln())
                .sum()
        };
        self.totals.iter().enumerate().map(of_writer).collect()
    }
}

/// In lower case. A punctuation mark is a word.
pub fn words(text: &str) -> Vec<String> {
    tokens(&folded(text)).map(str::to_lowercase).collect()
}

/// The expected values are scikit-learn's: `MultinomialNB(fit_prior=False)`'s joint log probabilities, less the prior.
#[test]
fn multiplies_smoothed_rates_and_skips_unseen_words() {
    let writers = [vec!["a a b".to_owned().into()], vec!["B c".to_owned().into()]];
    let bayes = NaiveBayes::new(writers.iter());
    crate::metrics::assert_close(&bayes.log_likelihoods("a c new", 1.0), &[-2.484907, -2.525729], 1e-5);
    crate::metrics::assert_close(&bayes.log_likelihoods("a c new", 0.1), &[-3.948493, -3.873093], 1e-5);
}
