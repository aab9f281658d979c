//! What a reader should know beside a verdict: doubts about these texts, and how often the model errs.

use std::fmt;

use super::{count, listed, words, writing_of};
use crate::{Amount, Attribution, Candidate, Comparison, Extent, LineupRecord, SelfTest, Verdict, Why};

/// A known text is flagged if it is this much likelier by another writer than by the writer of the rest.
const ODD_LOG10_LR: f32 = -1.0;
/// The pool of possible writers that a chance match is explained with.
const POOL: usize = 1000;

/// What to call a writer's text, by its place.
pub type Namer<'a> = &'a dyn Fn(usize) -> String;

#[derive(Debug, Clone, PartialEq)]
pub struct Remark {
    pub title: &'static str,
    pub text: String,
    /// It is about these texts, and may change what the reader does.
    pub is_warning: bool,
}

pub(super) fn warning(title: &'static str, text: String) -> Remark {
    Remark { title, text, is_warning: true }
}

pub(super) fn note(title: &'static str, text: String) -> Remark {
    Remark { title, text, is_warning: false }
}

impl Remark {
    pub fn restored(restored_words: usize) -> Option<Self> {
        let advice = "If they are someone else's, or stand on both sides, the result misleads.";
        let text = format!("{} that had been set aside were judged by choice. {advice}", words(restored_words));
        (restored_words > 0).then(|| warning("Restored passages", text))
    }
}

impl Comparison {
    pub fn remarks(&self, name: Namer) -> Vec<Remark> {
        let mut remarks = Vec::from_iter(self.several_writers.then(several_writers));
        if self.kinds_differ {
            remarks.push(other_kind("The known writing"));
        }
        remarks.extend(hanging(&self.hangs_on, name));
        remarks.extend(sample_remarks(&self.known, &self.self_test, name));
        remarks.extend(self_test(&self.self_test));
        if let Some(record) = &self.record {
            let (amount, pairs, same, different) =
                (record.amount, count(record.pairs), rate(record.wrongly_same), rate(record.wrongly_different));
            remarks.push(note(
                "How often it errs",
                format!(
                    "In {pairs} trials with {amount}, by writers that the model never saw, {same} of pairs by two \
                     writers were called the same, and {different} of pairs by one writer were called different."
                ),
            ));
            remarks.extend((self.log10_lr > 0.0).then(|| chance_matches(record.chance_match, POOL)));
        }
        remarks
    }
}

impl Attribution {
    /// `name` is for the texts of the closest candidate.
    pub fn remarks(&self, name: Namer) -> Vec<Remark> {
        let kinds = (!self.other_kinds.is_empty() && self.reason.is_none())
            .then(|| other_kind(&writing_of(&listed(&self.other_kinds))));
        let record = self.record.as_ref().map(LineupRecord::remark);
        let chance = self.chance_match.filter(|_| self.log10_lr > 0.0);
        let chance = chance.map(|chance| chance_matches(chance, self.probabilities.len()));
        self.several_writers
            .then(several_writers)
            .into_iter()
            .chain(kinds)
            .chain(hanging(&self.hangs_on, name))
            .chain(record)
            .chain(chance)
            .collect()
    }
}

impl Candidate {
    pub fn remarks(&self, name: Namer) -> Vec<Remark> {
        sample_remarks(&self.extent, &self.self_test, name)
    }
}

impl LineupRecord {
    pub fn remark(&self) -> Remark {
        let ([fewest, most], cases) = (self.candidates, count(self.cases));
        let length = format!("{} {} words", if self.is_long { "over" } else { "under" }, Amount::PAGE_WORDS);
        let (pinned, misnamed) = (rate(self.pinned), rate(self.misnamed));
        note(
            "How often it errs",
            format!(
                "In {cases} trials with {length} and {fewest} to {most} candidates that the model never saw, it named \
                 a candidate for {pinned} of outsiders' texts, and the wrong candidate for {misnamed} of candidates' texts."
            ),
        )
    }
}

fn several_writers() -> Remark {
    let text = "The style changes within the text in question, and this answer assumes one writer. Highlight the text, \
                and test its parts one at a time.";
    warning("It may have several writers", text.to_owned())
}

fn other_kind(subject: &str) -> Remark {
    warning(
        "Different kinds of text",
        format!(
            "{subject} is of another kind than the text in question. People write differently in different kinds of \
             text, so the evidence is given less weight, and rules nobody out. Look for samples of the same kind."
        ),
    )
}

fn hanging(places: &[usize], name: Namer) -> Option<Remark> {
    let names: Vec<String> = places.iter().map(|&place| name(place)).collect();
    let which = if names.len() > 1 { "any one of " } else { "" };
    (!names.is_empty()).then(|| {
        let text = format!("Without {which}{}, the verdict changes. Be sure who wrote each sample.", listed(&names));
        warning("It hangs on one sample", text)
    })
}

fn sample_remarks(extent: &Extent, tests: &[SelfTest], name: Namer) -> Vec<Remark> {
    let odd = tests.iter().filter(|test| test.log10_lr <= ODD_LOG10_LR).map(|test| name(test.text));
    let unlike = tests.iter().filter(|test| test.kinds_differ && test.log10_lr < 0.0).map(|test| name(test.text));
    let mut duplicates: Vec<usize> =
        extent.set_aside.iter().filter(|aside| aside.why == Why::Duplicate).map(|aside| aside.text).collect();
    duplicates.dedup();
    let about = |names: Vec<String>, title: &'static str, text: &str| {
        (!names.is_empty()).then(|| warning(title, text.replace("{}", &listed(&names))))
    };
    [
        about(
            odd.collect(),
            "An odd sample",
            "Beside the other samples, the style of {} looks like someone else's. Check who wrote it.",
        ),
        about(
            unlike.collect(),
            "A sample of another kind",
            "The other samples differ from {} in kind and in style. Check who wrote it.",
        ),
        about(
            duplicates.into_iter().map(name).collect(),
            "A duplicate",
            "Nearly all of {} came before, so it counts once.",
        ),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn self_test(tests: &[SelfTest]) -> Option<Remark> {
    let given = |verdict: Verdict| tests.iter().filter(|test| test.verdict == verdict).count();
    let leaning = tests.iter().filter(|test| test.log10_lr > 0.0).count();
    (tests.len() >= 3).then(|| {
        let text = format!(
            "Each of the {} known texts was judged against the others. The evidence leaned the right way for {leaning}. \
             The verdict was rightly \"same\" for {}, \"cannot tell\" for {}, and wrongly \"different\" for {}.",
            tests.len(),
            given(Verdict::Same),
            given(Verdict::Undecided),
            given(Verdict::Different)
        );
        note("Test on the known texts", text)
    })
}

fn chance_matches(share: f32, pool: usize) -> Remark {
    let expected = match share * pool as f32 {
        few if few < 0.66 => format!("such a match about one time in {}", count(super::rough(few.recip()) as usize)),
        many => format!("about {} to match", count(super::rough(many.max(1.0)) as usize)),
    };
    note(
        "Chance matches",
        format!(
            "In the hardest outlet tried, {} of other writers fitted a text this well. Among {} people who did not \
             write this one, expect {expected}. A strict house style or a shared subject gives more.",
            rate(share),
            count(pool)
        ),
    )
}

/// With a decimal, for these rates are small.
pub fn rate(share: f32) -> String {
    match share * 100.0 {
        ..0.05 => "under 0.1%".to_owned(),
        percent @ ..9.95 => format!("{percent:.1}%"),
        percent => format!("{percent:.0}%"),
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (paragraph, page) = (Self::PARAGRAPH_WORDS, Self::PAGE_WORDS);
        match self {
            Self::Paragraph => write!(f, "under {paragraph} words"),
            Self::Page => write!(f, "{paragraph} to {page} words"),
            Self::OneText => write!(f, "over {page} words and one known text"),
            Self::SeveralTexts => write!(f, "over {page} words and several known texts"),
        }
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Quotation => "Quotation",
            Self::Shared => "In both texts",
            Self::Repeated => "Repeated",
            Self::Duplicate => "Duplicate",
            Self::Boilerplate => "Boilerplate",
            Self::NotProse => "Not English prose",
            Self::Excluded => "Excluded by you",
            Self::Navigation => "Navigation or furniture",
            Self::Header => "Header or footer",
            Self::Footnote => "Footnote",
            Self::Comment => "Comment",
            Self::Signature => "Signature",
            Self::EarlierMessage => "Quoted or forwarded message",
            Self::Garbled => "Garbled",
        })
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} judged", words(self.words))?;
        let parts = [
            (self.quoted_words, "quoted"),
            (self.repeated_words, "repeated"),
            (self.other_words, "boilerplate or not prose"),
            (self.marked_words, "excluded or outside the body"),
        ];
        for (words, kind) in parts.into_iter().filter(|(words, _)| *words > 0) {
            write!(f, ", {} set aside as {kind}", count(words))?;
        }
        Ok(())
    }
}
