//! Who wrote each sentence?

use inkprint_protocol::{Highlight, Highlighting, Kind, Samples};
use rayon::prelude::*;

use super::{Engine, attribute};
use crate::encode::Encoded;
use crate::judge::best;
use crate::judge::highlight::{self, Belief, Passage};
use crate::profile::Profile;
use crate::screen::Body;

impl Engine {
    /// `texts` are the samples, in order, and then the document.
    pub(super) fn highlight(&self, samples: Option<&Samples>, texts: &[Vec<Encoded>], kind: Kind) -> Highlighting {
        let (sampled, whole) = texts.split_at(texts.len() - 1);
        let (document, profiler) = (&whole[0], &self.profiler);
        let reason = Body::alone(whole, &profiler.lexicon).objection("The document");
        match samples {
            Some(samples) => {
                let (writers, objection) = self.candidates(samples, sampled);
                let sentences: Vec<Profile> =
                    document.par_chunks(1).map(|sentence| profiler.profile(sentence)).collect();
                let beliefs =
                    highlight::with_samples(&attribute::lineup(&writers), &sentences, kind, &self.calibration);
                highlighting(document, beliefs, &samples.keys().cloned().collect::<Vec<_>>(), objection.or(reason))
            }
            None => {
                let beliefs =
                    highlight::without_samples(&Passage::each(document, profiler), kind, &self.calibration.writers);
                let count = beliefs.first().map_or(0, |belief| belief.probabilities.len());
                let names: Vec<String> = (1..=count).map(|number| format!("Writer {number}")).collect();
                highlighting(document, beliefs, &names, reason)
            }
        }
    }
}

fn highlighting(document: &[Encoded], beliefs: Vec<Belief>, names: &[String], reason: Option<String>) -> Highlighting {
    let named = |probabilities: &[f32]| names.iter().cloned().zip(probabilities.iter().copied()).collect();
    let weighted = beliefs
        .iter()
        .zip(document)
        .map(|(belief, encoded)| (belief.probabilities.as_slice(), encoded.sentence.words as f32));
    let shares = named(&crate::vector::mean(names.len(), weighted));
    let highlight = |(Encoded { sentence, .. }, belief): (&Encoded, &Belief)| Highlight {
        start: sentence.span.start,
        end: sentence.span.end,
        best: names[best(&belief.probabilities[..names.len()])].clone(),
        change: belief.change,
        probabilities: named(&belief.probabilities),
        quoted: sentence.words == 0 && sentence.quoted_words > 0,
    };
    Highlighting { sentences: document.iter().zip(&beliefs).map(highlight).collect(), shares, reason }
}
