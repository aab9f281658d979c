//! A saved case. Every later release must open what this one writes.

use serde::{Deserialize, Serialize};

use super::{Draft, Job};

const FORMAT: u32 = 1;
/// Twice the largest gap that was measured between exact states, which a GPU has, and the CPU's rounded ones.
const TOLERANCE: f32 = 0.03;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Case {
    inkprint_case: u32,
    pub desks: Vec<Desk>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Desk {
    pub job: Job,
    pub draft: Draft,
    /// If it had been answered.
    pub figures: Option<Figures>,
}

/// Enough of an answer to tell whether another run gives the same.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// The model's hash.
    pub model: String,
    pub headline: String,
    pub numbers: Vec<f32>,
}

impl Case {
    pub fn new(desks: Vec<Desk>) -> Self {
        Self { inkprint_case: FORMAT, desks }
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("a case is plain data")
    }

    pub fn read(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            inkprint_case: u32,
        }
        let text = text.trim_start_matches('\u{feff}');
        if !text.contains("\"inkprint_case\"") {
            return Err("it is not a case that Inkprint saved".to_owned());
        }
        let damaged = |cause: serde_json::Error| format!("it is damaged: {cause}");
        let Versioned { inkprint_case: format } = serde_json::from_str(text).map_err(damaged)?;
        if format > FORMAT {
            return Err(format!("it has format {format} and this release reads format {FORMAT}: update Inkprint"));
        }
        let case: Self = serde_json::from_str(text).map_err(damaged)?;
        match case.desks.iter().find(|desk| !desk.is_sound()) {
            Some(desk) => Err(format!("it is damaged: the parts of its {} do not fit together", desk.job.title())),
            None => Ok(case),
        }
    }
}

impl Desk {
    fn is_sound(&self) -> bool {
        let Draft { writers, questioned, pins, history, .. } = &self.draft;
        let spans = history.iter().flat_map(|page| page.sentences.iter().map(|own| page.text.get(own.start..own.end)));
        let pinned = pins.iter().map(|pin| questioned.first()?.text.get(pin.start..pin.end));
        (self.job == Job::Map || questioned.len() == 1)
            && (self.job != Job::Compare || writers.len() == 1)
            && self.draft.documents().all(|document| document.text.has_sound_marks())
            && spans.chain(pinned).all(|passage| passage.is_some())
            && history.iter().all(|page| page.sentences.is_sorted_by(|a, b| a.end <= b.start))
    }
}

impl Figures {
    pub fn agree_with(&self, other: &Self) -> bool {
        self.numbers.len() == other.numbers.len()
            && self.numbers.iter().zip(&other.numbers).all(|(a, b)| (a - b).abs() <= TOLERANCE)
    }

    /// How this run compares with the saved one, in words.
    pub fn beside(&self, saved: &Self) -> String {
        let cause = match self.model == saved.model {
            true => "The model is the same, so another release saved it, or its texts were changed.".to_owned(),
            false => format!("It was run with another model, whose hash is {}.", saved.model),
        };
        match self.agree_with(saved) {
            true => "These are the figures that the case was saved with.".to_owned(),
            false => format!("The case was saved with other figures, and the finding “{}”. {cause}", saved.headline),
        }
    }
}
