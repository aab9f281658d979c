//! Verdicts in plain words, the same in the terminal and on the page.

mod checks;
mod evidence;
mod highlighting;
mod map;

pub use checks::{Namer, Remark, rate};
pub use evidence::{HABITS_EXPLAINED, per_thousand};
pub use highlighting::BEGINS_LATE;

use crate::{Attribution, Comparison, Probabilities, Verdict, someone_else};

pub const CAVEAT: &str = "Style is a lead, not proof, and a ratio is not the probability that someone wrote a text. \
    Inkprint assumes unaided writing. Text that was disguised, translated, heavily edited or rewritten by a machine can \
    look like someone else's, so \"different\" clears nobody. A shared subject or a strict house style, such as a news \
    agency's, can make two people look like one.";

/// The name under which the rest of a set of probabilities is shown.
pub const SOMEONE_ELSE: &str = "Someone else";

const CANNOT_TELL: &str = "Cannot tell";
/// How sure the model must be that an outsider wrote a text before it says so.
const NONE_OF_THESE_AT: f32 = 0.9;

/// What a result comes to.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    pub tone: Verdict,
    pub headline: String,
    pub detail: String,
}

impl Finding {
    fn new(tone: Verdict, headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { tone, headline: headline.into(), detail: detail.into() }
    }

    fn unjudged(reason: &str, is_copy: bool) -> Self {
        Self::new(Verdict::Undecided, if is_copy { "This is a copy" } else { CANNOT_TELL }, reason)
    }
}

/// A ratio on the verbal scale, and in figures. `one` and `other` are what it weighs.
fn support(log10_lr: f32, one: &str, other: &str) -> String {
    let times = count(rough(10f32.powf(log10_lr.abs())) as usize);
    let (likelier, rather) = if log10_lr > 0.0 { (one, other) } else { (other, one) };
    let strength = match log10_lr.abs() {
        ..0.3 => return format!("No support either way: this style is about as likely from {one} as from {other}."),
        ..1.0 => "Weak",
        ..2.0 => "Moderate",
        _ => "Strong",
    };
    format!("{strength} support: this style is about {times} times as likely from {likelier} as from {rather}.")
}

const ANOTHER_WRITER: &str = "another writer of this kind of text";

impl Comparison {
    pub fn finding(&self) -> Finding {
        if let Some(reason) = &self.reason {
            return Finding::unjudged(reason, self.copy);
        }
        let weight = support(self.log10_lr, "the known writer", ANOTHER_WRITER);
        match self.verdict {
            Verdict::Same => Finding::new(self.verdict, "The style points to the same writer", weight),
            Verdict::Different => Finding::new(self.verdict, "The style points to different writers", weight),
            Verdict::Undecided => Finding::new(
                self.verdict,
                CANNOT_TELL,
                format!("{weight} That is not enough for a verdict. More text, or reference texts, would help."),
            ),
        }
    }
}

impl Attribution {
    pub fn finding(&self) -> Finding {
        let weight = support(self.log10_lr, &self.best, ANOTHER_WRITER);
        match (&self.reason, &self.verdict) {
            (Some(reason), _) => Finding::unjudged(reason, self.copy),
            (_, Some(name)) => Finding::new(Verdict::Same, format!("The style points to {name}"), weight),
            _ if someone_else(&self.probabilities) >= NONE_OF_THESE_AT && self.other_kinds.is_empty() => Finding::new(
                Verdict::Different,
                "The style points to none of these",
                "An outsider fits it far better than any candidate does.",
            ),
            _ => Finding::new(
                Verdict::Undecided,
                CANNOT_TELL,
                "No candidate fits well enough to be named. More samples would help.",
            ),
        }
    }
}

pub fn words(number: usize) -> String {
    format!("{} word{}", count(number), if number == 1 { "" } else { "s" })
}

pub fn writing_of(name: &str) -> String {
    format!("The writing of {name}")
}

pub fn count(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

pub fn listed(names: &[impl std::borrow::Borrow<str>]) -> String {
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {}", others.join(", "), last.borrow()),
        _ => names.concat(),
    }
}

pub fn references_used(used: usize, given: usize) -> String {
    let rest = match used {
        _ if used == given => "",
        0 => " (they are too short, copies or of another kind, or the model is too old to use any)",
        _ => " (the rest are too short, copies or of another kind)",
    };
    format!("{used} of {given} used{rest}")
}

/// Never 0% or 100%: the model is not that sure of anything.
pub fn percent(probability: f32) -> String {
    match (probability * 100.0).round() as u32 {
        0 => "<1%".to_owned(),
        100.. => ">99%".to_owned(),
        percent => format!("{percent}%"),
    }
}

/// The names in their order, then someone else.
pub fn rows(probabilities: &Probabilities) -> Vec<(String, f32)> {
    let named = probabilities.iter().map(|(name, &probability)| (name.clone(), probability));
    named.chain([(SOMEONE_ELSE.to_owned(), someone_else(probabilities))]).collect()
}

/// One significant figure, for a ratio is not known any better.
fn rough(ratio: f32) -> f32 {
    let unit = 10f32.powi(ratio.log10().floor() as i32);
    (ratio / unit).round() * unit
}
