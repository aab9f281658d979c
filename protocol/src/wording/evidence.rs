//! Habits, the second opinion and hidden characters in words.

use std::fmt;

use super::checks::{note, warning};
use super::{Remark, count, listed};
use crate::{Evidence, Habit, Method, Oddity, Opinion, Verdict};

pub const HABITS_EXPLAINED: &str = "Rates are uses in 1,000 words. A habit's weight is how far the model's log₁₀ ratio \
    falls when the habit is deleted from both sides. The ratio also rests on thousands of slighter habits, so these do \
    not add up to it.";
/// Nearer to 0 than this, a `log10_lr` leans neither way.
const LEANS_FROM: f32 = 0.3;
const MOST_ODDITIES_NAMED: usize = 6;
const MARKS: [(&str, &str); 9] = [
    (",", "comma"),
    (";", "semicolon"),
    (":", "colon"),
    ("-", "hyphen or dash"),
    ("?", "question mark"),
    ("!", "exclamation mark"),
    ("(", "opening bracket"),
    (")", "closing bracket"),
    ("/", "slash"),
];

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let token = |token: &str| {
            if token == "i" || token.starts_with("i'") { token.replacen('i', "I", 1) } else { token.to_owned() }
        };
        let wording = self.wording.split(' ').map(token).collect::<Vec<_>>().join(" ").replace(" ,", ",");
        match MARKS.iter().find(|(mark, _)| *mark == wording) {
            Some((_, name)) => f.write_str(name)?,
            None => write!(f, "“{wording}”")?,
        }
        f.write_str(if self.opens { " as an opening" } else { "" })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.title())
    }
}

impl Method {
    fn title(self) -> &'static str {
        match self {
            Self::CosineDelta => "Cosine Delta",
            Self::Impostors => "The impostors method",
        }
    }
}

impl Opinion {
    fn remark(&self) -> Remark {
        let leaning = match self.leaning {
            Verdict::Same => "Leans to one writer",
            Verdict::Different => "Leans to two writers",
            Verdict::Undecided => "Leans neither way",
        };
        let measure = match self.method {
            Method::CosineDelta => format!(
                "the distance between the rates of common words is {:.2}, where 0 is alike and 1 is unrelated",
                self.score
            ),
            Method::Impostors => {
                format!("the known writing beat other people's texts in {:.0}% of rounds", self.score * 100.0)
            }
        };
        note(self.method.title(), format!("{leaning}: {measure}."))
    }
}

impl Evidence {
    /// `verdict` and `log10_lr` are the model's.
    pub fn remarks(&self, verdict: Verdict, log10_lr: f32) -> Vec<Remark> {
        let (own, opposite) = match verdict {
            Verdict::Undecided if log10_lr.abs() < LEANS_FROM => (None, None),
            Verdict::Same => (Some(Verdict::Same), Some(Verdict::Different)),
            Verdict::Undecided if log10_lr > 0.0 => (None, Some(Verdict::Different)),
            Verdict::Undecided => (None, Some(Verdict::Same)),
            Verdict::Different => (Some(Verdict::Different), Some(Verdict::Same)),
        };
        let leaning = |way: Option<Verdict>| self.opinions.iter().filter(move |opinion| Some(opinion.leaning) == way);
        let against: Vec<String> = leaning(opposite).map(|opinion| opinion.method.to_string()).collect();
        let advice = "These methods err more often than the model, but take it as a reason to look for more text.";
        let dissent = match against.len() {
            0 if own.is_some() && leaning(own).next().is_none() => Some(note(
                "Not confirmed",
                "Neither method finds enough to back the model, or to contradict it.".to_owned(),
            )),
            0 => None,
            1 => Some(warning("It disagrees", format!("{} leans the other way from the model. {advice}", against[0]))),
            _ => Some(warning("It disagrees", format!("Both methods lean the other way from the model. {advice}"))),
        };
        let rival = self
            .closer_rival
            .as_ref()
            .map(|name| warning("It prefers another candidate", format!("Cosine Delta finds {name} closer. {advice}")));
        dissent.into_iter().chain(rival).chain(self.opinions.iter().map(Opinion::remark)).collect()
    }
}

impl fmt::Display for Oddity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let code = u32::from(self.character);
        match self.looks_like {
            None => write!(f, "invisible U+{code:04X}"),
            Some(' ') => write!(f, "unusual space U+{code:04X}"),
            Some(letter) => write!(f, "U+{code:04X} posing as “{letter}”"),
        }
    }
}

impl Remark {
    pub fn watermark(oddities: &[Oddity]) -> Option<Self> {
        let named = oddities.iter().take(MOST_ODDITIES_NAMED);
        let mut kinds: Vec<String> =
            named.map(|oddity| format!("{} × {oddity}", count(oddity.offsets.len()))).collect();
        kinds.extend((oddities.len() > kinds.len()).then(|| "others".to_owned()));
        let advice = "They may be innocent, or a watermark that tells whose copy this is. Retype whatever you quote.";
        (!kinds.is_empty()).then(|| warning("Hidden characters", format!("It has {}. {advice}", listed(&kinds))))
    }
}

pub fn per_thousand(rate: f32) -> String {
    match rate {
        0.0 => "0".to_owned(),
        ..0.095 => format!("{rate:.2}"),
        ..9.95 => format!("{rate:.1}"),
        _ => format!("{rate:.0}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_that_leans_against_the_model_is_a_warning() {
        let first = |leanings: [Verdict; 2], verdict: Verdict, log10_lr: f32| {
            let opinions = [Method::CosineDelta, Method::Impostors].into_iter().zip(leanings);
            let opinions = opinions.map(|(method, leaning)| Opinion { method, score: 0.5, leaning }).collect();
            let Remark { title, is_warning, .. } =
                Evidence { opinions, ..Evidence::default() }.remarks(verdict, log10_lr).remove(0);
            (title, is_warning)
        };
        use Verdict::*;
        assert_eq!(first([Same, Different], Same, 2.0), ("It disagrees", true));
        assert_eq!(first([Same, Undecided], Undecided, -0.8), ("It disagrees", true));
        assert_eq!(first([Undecided, Undecided], Same, 2.0), ("Not confirmed", false));
        assert_eq!(first([Same, Undecided], Same, 2.0), ("Cosine Delta", false));
    }
}
