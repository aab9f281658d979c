//! The numbers that turn evidence into probabilities and verdicts. Export fits them all.

use serde::{Deserialize, Serialize};

use super::highlight::Writers;
use super::{lineup, pair};
use crate::model::{CALIBRATION, parse};
use crate::{Error, Result};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// The weights of a pair's evidence, in the natural logarithm of the likelihood ratio.
    pub pair: Vec<f32>,
    /// The `log10_lr` up to which writers are "different", and from which they are the "same".
    pub thresholds: [f32; 2],
    /// The weights of a candidate's evidence, in the log odds against an outsider.
    pub lineup: Vec<f32>,
    /// The same, for one sentence.
    pub sentence: Vec<f32>,
    /// The probability from which a candidate is named.
    pub named_at: f32,
    pub writers: Writers,
    pub common_words: Vec<String>,
}

impl Calibration {
    pub fn parse(bytes: &[u8], dimensions: usize) -> Result<Self> {
        let calibration: Self = parse(CALIBRATION, bytes)?;
        let Self { pair, lineup, sentence, writers, .. } = &calibration;
        let lengths = [pair, lineup, sentence, &writers.noise, &writers.spread].map(Vec::len);
        if lengths != [pair::TERMS, lineup::TERMS, lineup::TERMS, dimensions, dimensions] {
            return Err(Error::damaged(CALIBRATION, "it has the wrong number of weights"));
        }
        Ok(calibration)
    }
}
