//! One request in, one reply out.

mod attribute;
mod compare;
mod explain;
mod highlight;
mod map;
mod samples;
mod screening;

use inkprint_protocol::{Reply, Request, Text};
use rayon::prelude::*;

use crate::encode::{Crew, Encoded, Encoder, Progress, Threads};
use crate::judge::{Calibration, similarity};
use crate::model::{Files, Fingerprint, MANIFEST, Manifest, TOKENIZER, Weights};
use crate::prepare::{Sentence, prepare_marked, prepare_split};
use crate::profile::{Profile, Profiler};
use crate::screen::Body;
use crate::seams::Seams;
use crate::{Error, Result};

/// The most texts that `similarity` and `map` take: their work grows with the square.
const MOST_COMPARED_TEXTS: usize = 10_000;

pub struct Engine {
    /// The SHA-256 of the model's manifest, which holds that of each other file.
    pub model: String,
    pub encoder: Encoder,
    profiler: Profiler,
    seams: Seams,
    calibration: Calibration,
}

impl Engine {
    /// Loads a model's files, and refuses any that its manifest does not vouch for.
    pub fn from_bytes(files: &Files) -> Result<Self> {
        let manifest = Manifest::of(files)?;
        Self::new(&manifest, &manifest.weights(files)?, files)
    }

    /// For whoever needs the weights too.
    pub fn new(manifest: &Manifest, weights: &Weights, files: &Files) -> Result<Self> {
        let calibration = Calibration::read(manifest, files)?;
        Ok(Self {
            model: Fingerprint::of(&files[MANIFEST]).sha256,
            encoder: Encoder::new(&manifest.shape, weights, &manifest.checked(files, TOKENIZER)?)?,
            profiler: Profiler::new(weights, manifest.shape.dimensions, calibration.lexicon())?,
            seams: Seams::new(weights)?,
            calibration,
        })
    }

    pub async fn answer(&mut self, request: &Request, progress: Progress<'_>) -> Reply {
        self.answer_with(&Threads, request, progress).await
    }

    pub async fn answer_with(&mut self, crew: &impl Crew, request: &Request, progress: Progress<'_>) -> Reply {
        self.try_answer(crew, request, progress).await.unwrap_or_else(|error| Reply::Error { error: error.to_string() })
    }

    async fn try_answer(&mut self, crew: &impl Crew, request: &Request, progress: Progress<'_>) -> Result<Reply> {
        let mut sentences = sentences(request).map_err(Error::BadRequest)?;
        if let Request::Screen { text } = request {
            return Ok(Reply::Screening(self.screening(text, sentences.remove(0))));
        }
        let texts = &self.encoder.encode_with(crew, sentences, progress).await?;
        Ok(match request {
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
            Request::Explain { known, questioned, rivals, .. } => Reply::Evidence(
                self.explain(crew, [known, std::slice::from_ref(questioned)], rivals, texts, progress).await?,
            ),
            Request::Map { .. } => Reply::Map(self.map(texts)),
            Request::Screen { .. } => unreachable!("it was answered without the network"),
        })
    }

    fn warnings(&self, texts: &[Vec<Encoded>]) -> Vec<String> {
        let warning = |(place, text): (usize, &[Vec<Encoded>])| {
            Body::alone(text, &self.profiler.lexicon).objection(&format!("Text {}", place + 1))
        };
        texts.par_chunks(1).enumerate().filter_map(warning).collect()
    }
}

/// All of a request's texts, if it is a sound one.
fn sentences(request: &Request) -> std::result::Result<Vec<Vec<Sentence>>, String> {
    match request {
        Request::Similarity { texts } | Request::Map { texts } if texts.len() > MOST_COMPARED_TEXTS => Err(format!(
            "a map or a table of similarities takes at most {MOST_COMPARED_TEXTS} texts, and got {}",
            texts.len()
        )),
        Request::Embed { texts } | Request::Similarity { texts } | Request::Map { texts } => prepared(texts),
        Request::Screen { text } => prepared([text]),
        Request::Compare { known, .. } | Request::Explain { known, .. } if known.is_empty() => {
            Err("compare needs at least one known text".to_owned())
        }
        Request::Compare { known, questioned, references } => {
            prepared(known.iter().chain([questioned]).chain(references))
        }
        Request::Explain { known, questioned, references, rivals } => {
            prepared(known.iter().chain([questioned]).chain(references).chain(rivals.values().flatten()))
        }
        Request::Attribute { authors, .. } if authors.is_empty() => {
            Err("attribute needs at least one candidate".to_owned())
        }
        Request::Attribute { authors, questioned } => prepared(authors.values().flatten().chain(questioned)),
        Request::Highlight { text, sentences, authors, pins, .. } => {
            let length = match (text, sentences) {
                (Some(text), None) => text.len(),
                (None, Some(sentences)) => sentences.iter().map(|piece| piece.len() + 1).sum(),
                _ => return Err("highlight takes either \"text\" or \"sentences\"".to_owned()),
            };
            highlight::check_pins(pins, length)?;
            let mut texts = prepared(authors.iter().flat_map(|samples| samples.values().flatten()).chain(text))?;
            texts.extend(sentences.as_deref().map(prepare_split));
            Ok(texts)
        }
    }
}

fn prepared<'a>(texts: impl IntoIterator<Item = &'a Text>) -> std::result::Result<Vec<Vec<Sentence>>, String> {
    let texts: Vec<&Text> = texts.into_iter().collect();
    match texts.iter().all(|text| text.has_sound_marks()) {
        true => Ok(texts.par_iter().map(|text| prepare_marked(text, &text.marks)).collect()),
        false => Err("a mark must start and end between two characters of its text".to_owned()),
    }
}
