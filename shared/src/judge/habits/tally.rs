//! Naive Bayes on n-grams, with each writer's rates smoothed towards all writers'.

use rayon::prelude::*;

use crate::encode::Encoded;
use crate::profile::ngrams::{FAMILIES, Lexicon, family, tokens};
use crate::profile::{Index, Posting, Sparse};

/// A writer's own rate against the common one, in the mixture.
const OWN_ODDS: f32 = 1.2;
/// So much of a sighting is granted to every n-gram.
const GRANTED: f32 = 0.3;
const MOST_CUES: usize = 4;

pub struct Tally {
    lexicon: Lexicon,
    index: Index,
    totals: Vec<[f32; FAMILIES]>,
    /// The rate that is granted in each family.
    granted: [f32; FAMILIES],
}

impl Tally {
    pub fn new(writers: &[Vec<&[Encoded]>], lexicon: &Lexicon) -> Self {
        let lexicon = lexicon.with_every_family();
        let of_writer = |texts: &Vec<&[Encoded]>| {
            Sparse::sum(texts.par_iter().flat_map_iter(|text| count(text, &lexicon).0).collect())
        };
        let counts: Vec<Sparse> = writers.par_iter().map(of_writer).collect();
        let totals: Vec<[f32; FAMILIES]> =
            counts.iter().map(|counts| by_family(counts.0.iter().copied(), 1.0)).collect();
        let granted = std::array::from_fn(|family| GRANTED / totals.iter().map(|totals| totals[family]).sum::<f32>());
        Self { index: Index::new(&counts), lexicon, totals, granted }
    }

    /// For each writer and family. If the text is among the samples of `owner`, it does not vouch for itself.
    pub fn scores(&self, text: &[Encoded], owner: Option<usize>) -> Vec<[f32; FAMILIES]> {
        let mut scores = vec![[0.0; FAMILIES]; self.totals.len()];
        self.weigh(&count(text, &self.lexicon), owner, |feature, writer, gain| scores[writer][family(feature)] += gain);
        scores
    }

    /// The words and marks whose own n-grams speak most for the first writer against the second, the weightiest first.
    pub fn cues(
        &self,
        sentence: &Encoded,
        owner: Option<usize>,
        writers: [usize; 2],
        weights: [f32; FAMILIES],
    ) -> Vec<String> {
        let mut margins = Vec::new();
        self.weigh(&count(std::slice::from_ref(sentence), &self.lexicon), owner, |feature, writer, gain| {
            let sign = f32::from(writer == writers[0]) - f32::from(writer == writers[1]);
            margins.push((feature, sign * gain * weights[family(feature)]));
        });
        let (margins, mut words) = (Sparse::sum(margins), tokens(&sentence.sentence.own).collect::<Vec<&str>>());
        words.sort_unstable();
        words.dedup();
        let margin = |word| (margins.dot(&self.lexicon.count([word].into_iter())), word);
        let mut cues: Vec<(f32, &str)> = words.into_iter().map(margin).filter(|(margin, _)| *margin > 0.0).collect();
        cues.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = cues.first().map_or(0.0, |(margin, _)| margin / 4.0);
        cues.iter().take(MOST_CUES).filter(|(margin, _)| *margin >= least).map(|&(_, word)| word.to_owned()).collect()
    }

    /// Tells `hear` what each n-gram adds to the score of each writer who has used it.
    fn weigh(&self, counts: &Sparse, owner: Option<usize>, mut hear: impl FnMut(u32, usize, f32)) {
        let scales =
            by_family(counts.0.iter().map(|&(feature, _)| (feature, 1.0)), 3.0).map(|count| count.sqrt().recip());
        for (&(feature, _), (own, postings)) in counts.0.iter().zip(self.index.matches(counts)) {
            let rate = |&Posting { owner: writer, value, .. }: &Posting| {
                let count = if owner == Some(writer as usize) { (value - own).max(0.0) } else { value };
                count / self.totals[writer as usize][family(feature)]
            };
            let common =
                postings.iter().map(rate).sum::<f32>() / self.totals.len() as f32 + self.granted[family(feature)];
            for posting in postings {
                hear(
                    feature,
                    posting.owner as usize,
                    scales[family(feature)] * (OWN_ODDS * rate(posting) / common).ln_1p(),
                );
            }
        }
    }
}

fn count(text: &[Encoded], lexicon: &Lexicon) -> Sparse {
    lexicon.count(text.iter().filter(|encoded| encoded.sentence.words > 0).map(|encoded| encoded.sentence.own.as_str()))
}

fn by_family(values: impl Iterator<Item = (u32, f32)>, start: f32) -> [f32; FAMILIES] {
    let mut sums = [start; FAMILIES];
    values.for_each(|(feature, value)| sums[family(feature)] += value);
    sums
}
