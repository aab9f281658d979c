//! Seams: the places in a document where one piece of writing ends and another begins.
//!
//! A seam need not be a new writer. It says where one is likely to start, and style then says whether one did.

mod likeness;
mod network;

use burn::backend::Flex;
use burn::tensor::{Tensor, TensorData, activation};
use inkprint_protocol::Kind;
use rayon::prelude::*;

pub use likeness::Outline;
pub use network::{OUTPUT_BIAS, SeamNetwork};

use crate::Result;
use crate::arithmetic::Plain;
use crate::encode::Encoded;
use crate::model::Weights;
use crate::profile::ngrams::Lexicon;

/// A second head on the style network. It gives a sentence's flow: its subject, then its role, such as opening a reply.
pub const FLOW_HEAD: &str = "profile.flow";
pub const SUBJECT: usize = 160;
pub const ROLE: usize = 32;
pub const FLOW: usize = SUBJECT + ROLE;

/// A long document is read in windows, each of which decides on its middle.
const MIDDLE: usize = 28;
const MARGIN: usize = 10;
/// The likelihood ratios for a seam in a thread, within a paragraph and at its start: a turn nearly always starts one.
const PARAGRAPH_RATIOS: [f32; 2] = [0.07, 10.0];

pub struct Seams(SeamNetwork<Plain<Flex>>);

impl Seams {
    pub fn new(weights: &Weights) -> Result<Self> {
        Ok(Self(SeamNetwork::new(&weights.on(&Default::default()))?))
    }

    /// For each sentence, the probability of a seam just before it.
    pub fn find(&self, sentences: &[Encoded], kind: Kind, lexicon: &Lexicon) -> Vec<f32> {
        let outline = |encoded: &Encoded| Outline::new(&encoded.sentence, encoded.encoding.style(), lexicon);
        let (outlines, count): (Vec<Outline>, usize) = (sentences.par_iter().map(outline).collect(), sentences.len());
        let middle = if count <= MIDDLE + 2 * MARGIN { count.max(1) } else { MIDDLE };
        let read = |first: usize| {
            let window = first.saturating_sub(MARGIN)..count.min(first + middle + MARGIN);
            let flows = sentences[window.clone()].iter().flat_map(|encoded| encoded.encoding.flow()).copied().collect();
            let flows = Tensor::from_data(TensorData::new(flows, [1, window.len(), FLOW]), &Default::default());
            let log_odds = self.0.log_odds(&[outlines[window.clone()].iter().collect()], flows, kind);
            let seams = activation::sigmoid(log_odds).into_data();
            seams.iter().skip(first - window.start).take(middle).collect::<Vec<f32>>()
        };
        let mut seams: Vec<f32> = (0..count).into_par_iter().step_by(middle).flat_map_iter(read).collect();
        seams.iter_mut().take(1).for_each(|first| *first = 0.0);
        if kind == Kind::Thread && sentences.iter().skip(1).any(|encoded| encoded.sentence.starts_paragraph) {
            for (seam, encoded) in seams.iter_mut().zip(sentences) {
                let ratio = PARAGRAPH_RATIOS[usize::from(encoded.sentence.starts_paragraph)];
                *seam *= ratio / (1.0 - *seam + *seam * ratio);
            }
        }
        seams
    }
}
