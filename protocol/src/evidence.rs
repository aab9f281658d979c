//! Why a comparison came out as it did, and what other methods make of it.

use serde::{Deserialize, Serialize};

use crate::Verdict;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The weightiest first.
    pub habits: Vec<Habit>,
    pub opinions: Vec<Opinion>,
    /// The rival whom Cosine Delta finds closest, if closer than the known writer.
    pub closer_rival: Option<String>,
    /// Why there is none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// One or two common words or marks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Habit {
    /// In lower case, with a space between the two.
    pub wording: String,
    /// It counts only at the start of a sentence.
    pub opens: bool,
    /// How far the `log10_lr` falls without it: above 0 for a habit that the texts share.
    pub weight: f32,
    /// Uses in a thousand words of ordinary writing.
    pub ordinary: f32,
    pub known: Usage,
    pub questioned: Usage,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub count: usize,
    /// In a thousand words.
    pub rate: f32,
    /// The first few dozen sentences that have it.
    pub sentences: Vec<Instance>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instance {
    /// The place of its text among that side's.
    pub text: usize,
    pub start: usize,
    pub end: usize,
    /// The start and end of each use, in order.
    pub uses: Vec<[usize; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    pub method: Method,
    /// Cosine Delta's distance, from 0 to 2, or the share of rounds that the known writer won against the impostors.
    pub score: f32,
    pub leaning: Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    CosineDelta,
    Impostors,
}

/// How many trials fell in each of some equal bands of the `log10_lr`, from `-REACH` to `REACH`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread {
    pub one_writer: Vec<u32>,
    pub two_writers: Vec<u32>,
}

impl Spread {
    pub const REACH: f32 = 3.0;
    pub const BANDS: usize = 40;

    /// A ratio's place on the scale, from 0 to 1.
    pub fn along(log10_lr: f32) -> f32 {
        (log10_lr / Self::REACH).clamp(-1.0, 1.0) / 2.0 + 0.5
    }

    /// Each trial is a `log10_lr`, and whether one writer wrote both sides.
    pub fn of(trials: &[(f32, bool)]) -> Self {
        let mut bands = [vec![0; Self::BANDS], vec![0; Self::BANDS]];
        for &(log10_lr, is_same) in trials {
            let band = (Self::along(log10_lr) * Self::BANDS as f32) as usize;
            bands[usize::from(is_same)][band.min(Self::BANDS - 1)] += 1;
        }
        let [two_writers, one_writer] = bands;
        Self { one_writer, two_writers }
    }

    /// Of the pairs by one writer and of those by two, the share that scored higher.
    pub fn above(&self, log10_lr: f32) -> [f32; 2] {
        [&self.one_writer, &self.two_writers].map(|bands| {
            let place = Self::along(log10_lr) * bands.len() as f32;
            let part = |(band, &pairs): (usize, &u32)| pairs as f32 * (band as f32 + 1.0 - place).clamp(0.0, 1.0);
            bands.iter().enumerate().map(part).sum::<f32>() / bands.iter().sum::<u32>().max(1) as f32
        })
    }
}
