//! One request in, one reply out.

mod attribute;
mod compare;
mod highlight;
mod samples;

use std::collections::HashSet;

use inkprint_protocol::{Reply, Request};
use rayon::prelude::*;

use crate::encode::{Encoded, Encoder, Progress};
use crate::judge::{Calibration, similarity};
use crate::model::{Files, Manifest, TOKENIZER};
use crate::prepare::{Sentence, prepare, prepare_split};
use crate::profile::{Profile, Profiler};
use crate::screen::Body;
use crate::seams::Seams;
use crate::{Error, Result};

/// The most texts that `similarity` takes: its reply grows with their square.
const MOST_SIMILARITY_TEXTS: usize = 10_000;
const MOST_PINNED_NAMES: usize = 100;

pub struct Engine {
    pub encoder: Encoder,
    profiler: Profiler,
    seams: Seams,
    calibration: Calibration,
}

impl Engine {
    /// Loads a model's files, and refuses any that its manifest does not vouch for.
    pub fn from_bytes(files: &Files) -> Result<Self> {
        let manifest = Manifest::of(files)?;
        let (weights, calibration) = (manifest.weights(files)?, Calibration::read(&manifest, files)?);
        Ok(Self {
            encoder: Encoder::new(&manifest.shape, &weights, &manifest.checked(files, TOKENIZER)?)?,
            profiler: Profiler::new(&weights, manifest.shape.dimensions, calibration.lexicon())?,
            seams: Seams::new(&weights)?,
            calibration,
        })
    }

    pub async fn answer(&mut self, request: &Request, progress: Progress<'_>) -> Reply {
        let reply = async {
            let texts = self.encoder.encode(sentences(request)?, progress).await?;
            Ok(self.judge(request, &texts))
        };
        reply.await.unwrap_or_else(|error: Error| Reply::Error { error: error.to_string() })
    }

    fn judge(&self, request: &Request, texts: &[Vec<Encoded>]) -> Reply {
        match request {
            Request::Embed { .. } => {
                let unit = |text: &Vec<Encoded>| crate::vector::unit(self.profiler.vector(text));
                Reply::Vectors { vectors: texts.iter().map(unit).collect(), warnings: self.warnings(texts) }
            }
            Request::Similarity { .. } => {
                let profiles: Vec<Profile> = texts.par_iter().map(|text| self.profiler.profile(text)).collect();
                Reply::Scores { scores: similarity::scores(&profiles), warnings: self.warnings(texts) }
            }
            Request::Compare { known, .. } => Reply::Comparison(self.compare(texts, known.len())),
            Request::Attribute { authors, .. } => self.attribute(authors, texts),
            Request::Highlight { authors, pins, kind, .. } => {
                let samples = authors.as_ref().filter(|samples| !samples.is_empty());
                Reply::Highlighting(self.highlight(samples, texts, pins, *kind))
            }
        }
    }

    fn warnings(&self, texts: &[Vec<Encoded>]) -> Vec<String> {
        let warning = |(place, text): (usize, &[Vec<Encoded>])| {
            Body::alone(text, &self.profiler.lexicon).objection(&format!("Text {}", place + 1))
        };
        texts.par_chunks(1).enumerate().filter_map(warning).collect()
    }
}

/// All of a request's texts, if it is a sound one.
fn sentences(request: &Request) -> Result<Vec<Vec<Sentence>>> {
    let bad = |cause: &str| Err(Error::BadRequest(cause.to_owned()));
    match request {
        Request::Similarity { texts } if texts.len() > MOST_SIMILARITY_TEXTS => {
            bad(&format!("similarity takes at most {MOST_SIMILARITY_TEXTS} texts, and got {}", texts.len()))
        }
        Request::Embed { texts } | Request::Similarity { texts } => Ok(prepared(texts)),
        Request::Compare { known, .. } if known.is_empty() => bad("compare needs at least one known text"),
        Request::Compare { known, questioned, references } => {
            Ok(prepared(known.iter().chain([questioned]).chain(references)))
        }
        Request::Attribute { authors, .. } if authors.is_empty() => bad("attribute needs at least one candidate"),
        Request::Attribute { authors, questioned } => Ok(prepared(authors.values().flatten().chain(questioned))),
        Request::Highlight { text, sentences, authors, pins, .. } => {
            let length = text
                .as_ref()
                .map_or_else(|| sentences.iter().flatten().map(|piece| piece.len() + 1).sum(), String::len);
            if let Some(pin) =
                pins.iter().find(|pin| pin.start >= pin.end || pin.end > length || pin.name.trim().is_empty())
            {
                return bad(&format!(
                    "the pin from {} to {} needs a name and a place within the text",
                    pin.start, pin.end
                ));
            }
            if pins.iter().map(|pin| &pin.name).collect::<HashSet<_>>().len() > MOST_PINNED_NAMES {
                return bad(&format!("pins may have at most {MOST_PINNED_NAMES} names"));
            }
            let mut texts = prepared(authors.iter().flat_map(|samples| samples.values().flatten()));
            texts.push(match (text, sentences) {
                (Some(text), None) => prepare(text),
                (None, Some(sentences)) => prepare_split(sentences),
                _ => return bad("highlight takes either \"text\" or \"sentences\""),
            });
            Ok(texts)
        }
    }
}

fn prepared<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<Vec<Sentence>> {
    texts.into_iter().collect::<Vec<_>>().par_iter().map(|text| prepare(text)).collect()
}
