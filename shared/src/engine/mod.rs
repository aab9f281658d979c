//! One request in, one reply out.

mod screen;

use inkprint_protocol::{Attribution, Comparison, Highlight, Highlighting, Kind, Reply, Request, Samples};
use rayon::prelude::*;

use crate::encode::{Encoded, Encoder, Progress};
use crate::judge::highlight::{self, Belief, Passage};
use crate::judge::lineup::{self, Lineup};
use crate::judge::{Calibration, best, pair, similarity};
use crate::model::{CALIBRATION, Files, Manifest, TOKENIZER};
use crate::prepare::{Sentence, prepare, prepare_split};
use crate::profile::{Profile, Profiler};
use crate::{Error, Result};
use screen::{Body, Wordings};

/// The most texts that `similarity` takes: its reply grows with their square.
const MOST_SIMILARITY_TEXTS: usize = 10_000;

pub struct Engine {
    pub encoder: Encoder,
    profiler: Profiler,
    calibration: Calibration,
}

impl Engine {
    /// Loads a model's files, and refuses any that its manifest does not vouch for.
    pub fn from_bytes(files: &Files) -> Result<Self> {
        let manifest = Manifest::of(files)?;
        let weights = manifest.weights(files)?;
        let calibration = Calibration::parse(manifest.checked(files, CALIBRATION)?, manifest.shape.dimensions)?;
        Ok(Self {
            encoder: Encoder::new(&manifest.shape, &weights, manifest.checked(files, TOKENIZER)?)?,
            profiler: Profiler::new(&weights, manifest.shape.dimensions, &calibration.common_words)?,
            calibration,
        })
    }

    pub async fn answer(&mut self, request: &Request, progress: Progress<'_>) -> Reply {
        let reply = match request {
            Request::Embed { texts } => self.embed(texts, progress).await,
            Request::Similarity { texts } => self.similarity(texts, progress).await,
            Request::Compare { known, questioned } => self.compare(known, questioned, progress).await,
            Request::Attribute { authors, questioned } => self.attribute(authors, questioned, progress).await,
            Request::Highlight { text, sentences, authors, kind } => {
                let samples = authors.as_ref().filter(|samples| !samples.is_empty());
                match (text, sentences) {
                    (Some(text), None) => self.highlight(prepare(text), samples, *kind, progress).await,
                    (None, Some(sentences)) => self.highlight(prepare_split(sentences), samples, *kind, progress).await,
                    _ => Err(Error::BadRequest("highlight takes either \"text\" or \"sentences\"".to_owned())),
                }
            }
        };
        reply.unwrap_or_else(|error| Reply::Error { error: error.to_string() })
    }

    async fn embed(&mut self, texts: &[String], progress: Progress<'_>) -> Result<Reply> {
        let texts = self.encoder.encode(prepared(texts), progress).await?;
        let unit = |text: &Vec<Encoded>| crate::vector::unit(self.profiler.vector(text));
        Ok(Reply::Vectors { vectors: texts.iter().map(unit).collect(), warnings: self.warnings(&texts) })
    }

    async fn similarity(&mut self, texts: &[String], progress: Progress<'_>) -> Result<Reply> {
        if texts.len() > MOST_SIMILARITY_TEXTS {
            return Err(Error::BadRequest(format!(
                "similarity takes at most {MOST_SIMILARITY_TEXTS} texts, and got {}",
                texts.len()
            )));
        }
        let texts = self.encoder.encode(prepared(texts), progress).await?;
        Ok(Reply::Scores {
            scores: similarity::scores(&profiles(&texts, &self.profiler)),
            warnings: self.warnings(&texts),
        })
    }

    async fn compare(&mut self, known: &[String], questioned: &String, progress: Progress<'_>) -> Result<Reply> {
        if known.is_empty() {
            return Err(Error::BadRequest("compare needs at least one known text".to_owned()));
        }
        let mut texts = self.encoder.encode(prepared(known.iter().chain([questioned])), progress).await?;
        let questioned = texts.split_off(known.len());
        let known = Body::new(&texts, &Wordings::default());
        let questioned = Body::new(&questioned, &screen::wordings(&texts));
        let lexicon = &self.profiler.lexicon;
        let reason = known
            .objection("The known writing", lexicon)
            .or_else(|| questioned.objection("The questioned text", lexicon));
        let log10_lr = match reason {
            Some(_) => 0.0,
            None => pair::log10_lr(&self.profile(&known), &self.profile(&questioned), &self.calibration),
        };
        let verdict = pair::verdict(log10_lr, &self.calibration);
        let thresholds = self.calibration.thresholds;
        Ok(Reply::Comparison(Comparison {
            log10_lr,
            verdict,
            reason,
            thresholds,
            known: known.extent,
            questioned: questioned.extent,
        }))
    }

    async fn attribute(&mut self, samples: &Samples, questioned: &[String], progress: Progress<'_>) -> Result<Reply> {
        if samples.is_empty() {
            return Err(Error::BadRequest("attribute needs at least one candidate".to_owned()));
        }
        let mut texts = self.encoder.encode(prepared(samples.values().flatten().chain(questioned)), progress).await?;
        let questioned = texts.split_off(texts.len() - questioned.len());
        let (lineup, objection) = self.lineup(samples, &texts);
        let sampled = screen::wordings(&texts);
        let (profiler, calibration) = (&self.profiler, &self.calibration);
        let attribution = |text: &[Vec<Encoded>]| {
            let body = Body::new(text, &sampled);
            let reason = objection.clone().or_else(|| body.objection("The questioned text", &profiler.lexicon));
            // A copy gets no verdict, but its closest candidate is the one who has the original.
            let log_odds = lineup.log_odds(
                &profiler.profile(if body.extent.words > 0 { &body.texts[0] } else { &text[0] }),
                calibration,
            );
            let (place, mut probabilities) = (best(&log_odds), lineup::probabilities(&log_odds));
            if reason.is_some() && !body.is_merely_short(&profiler.lexicon) || objection.is_some() {
                probabilities.fill(0.5 / samples.len() as f32);
            }
            let best = samples.keys()[place].clone();
            let verdict = (reason.is_none() && probabilities[place] >= calibration.named_at).then(|| best.clone());
            Attribution {
                best,
                verdict,
                probabilities: samples.keys().cloned().zip(probabilities).collect(),
                reason,
                questioned: body.extent,
            }
        };
        Ok(Reply::Attributions { results: questioned.par_chunks(1).map(attribution).collect() })
    }

    async fn highlight(
        &mut self,
        sentences: Vec<Sentence>,
        samples: Option<&Samples>,
        kind: Kind,
        progress: Progress<'_>,
    ) -> Result<Reply> {
        let mut texts = prepared(samples.iter().flat_map(|samples| samples.values().flatten()));
        texts.push(sentences);
        let mut texts = self.encoder.encode(texts, progress).await?;
        let whole = texts.split_off(texts.len() - 1);
        let reason = Body::new(&whole, &Wordings::default()).objection("The document", &self.profiler.lexicon);
        let (document, profiler) = (&whole[0], &self.profiler);
        let highlighting = match samples {
            Some(samples) => {
                let (lineup, objection) = self.lineup(samples, &texts);
                let sentences: Vec<Profile> =
                    document.par_chunks(1).map(|sentence| profiler.profile(sentence)).collect();
                let beliefs = highlight::with_samples(&lineup, &sentences, kind, &self.calibration);
                highlighting(document, beliefs, &samples.keys().cloned().collect::<Vec<_>>(), objection.or(reason))
            }
            None => {
                let beliefs =
                    highlight::without_samples(&Passage::each(document, profiler), kind, &self.calibration.writers);
                let count = beliefs.first().map_or(0, |belief| belief.probabilities.len());
                highlighting(
                    document,
                    beliefs,
                    &(1..=count).map(|number| format!("Writer {number}")).collect::<Vec<_>>(),
                    reason,
                )
            }
        };
        Ok(Reply::Highlighting(highlighting))
    }

    /// The line-up, and why it cannot be trusted if so. `texts` are the samples, in order.
    fn lineup(&self, samples: &Samples, mut texts: &[Vec<Encoded>]) -> (Lineup, Option<String>) {
        let (mut candidates, mut objection) = (Vec::new(), None);
        for (name, own) in samples {
            let body = Body::new(texts.split_off(..own.len()).unwrap_or_default(), &Wordings::default());
            objection = objection.or_else(|| body.objection(&format!("The writing of {name}"), &self.profiler.lexicon));
            candidates.push(self.profile(&body));
        }
        (Lineup::new(candidates), objection)
    }

    fn profile(&self, body: &Body) -> Profile {
        match profiles(&body.texts, &self.profiler).as_slice() {
            [] => self.profiler.profile(&[]),
            profiles => Profile::merge(&profiles.iter().collect::<Vec<_>>()),
        }
    }

    fn warnings(&self, texts: &[Vec<Encoded>]) -> Vec<String> {
        let warning = |(place, text): (usize, &[Vec<Encoded>])| {
            Body::new(text, &Wordings::default()).objection(&format!("Text {}", place + 1), &self.profiler.lexicon)
        };
        texts.chunks(1).enumerate().filter_map(warning).collect()
    }
}

fn prepared<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<Vec<Sentence>> {
    texts.into_iter().collect::<Vec<_>>().par_iter().map(|text| prepare(text)).collect()
}

fn profiles(texts: &[Vec<Encoded>], profiler: &Profiler) -> Vec<Profile> {
    texts.par_iter().map(|text| profiler.profile(text)).collect()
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
