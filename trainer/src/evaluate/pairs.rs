//! Comparisons, with more and more text.

use anyhow::Result;
use inkprint_protocol::{Reply, Request, Text};

use super::{Bench, Table, cut};
use crate::corpus::random;
use crate::metrics::{Figures, Judged};
use crate::progress;

pub struct Condition {
    pub title: &'static str,
    /// Of each side, if the texts are cut.
    words: Option<usize>,
    known: usize,
    references: usize,
}

const CONDITIONS: [Condition; 6] = [
    Condition { title: "50 words", words: Some(50), known: 1, references: 0 },
    Condition { title: "100 words", words: Some(100), known: 1, references: 0 },
    Condition { title: "250 words", words: Some(250), known: 1, references: 0 },
    Condition { title: "1 text", words: None, known: 1, references: 0 },
    Condition { title: "5 texts", words: None, known: 5, references: 0 },
    Condition { title: "5 + references", words: None, known: 5, references: 10 },
];

pub type Results = Vec<(Condition, Vec<Judged>)>;

/// Leaves out the conditions that the corpus is too small for.
pub fn try_all(bench: &mut Bench) -> Result<Results> {
    let mut results = Results::new();
    for condition in CONDITIONS {
        let (mut trials, bar) = (Vec::new(), progress::bar(condition.title, bench.cases / 2));
        for case in bar.wrap_iter(0..bench.cases / 2) {
            // The same draw with references as without, so that the rows differ by them alone.
            let mut random = random(bench.seed, "compare", case);
            let Some(authors) = bench.draw(1, condition.known + 1, 1 + condition.references, &mut random) else {
                break;
            };
            let mut shown = |text: &String| {
                Text::from(condition.words.map_or_else(|| text.clone(), |words| cut(text, words, &mut random)))
            };
            let known: Vec<Text> = authors[0][1..=condition.known].iter().map(|text| shown(text)).collect();
            let references: Vec<Text> = authors[2..2 + condition.references].iter().map(|own| shown(own[0])).collect();
            for (questioned, is_same) in [(shown(authors[0][0]), true), (shown(authors[1][0]), false)] {
                let request = Request::Compare { known: known.clone(), questioned, references: references.clone() };
                let Reply::Comparison(reply) = bench.ask(&request)? else { unreachable!("a comparison was asked for") };
                trials.push((reply.log10_lr, is_same, reply.verdict));
            }
        }
        results.extend((!trials.is_empty()).then_some((condition, trials)));
    }
    Ok(results)
}

pub fn table(results: &Results) -> Table {
    let row = |(condition, trials): &(Condition, Vec<Judged>)| {
        [condition.title.to_owned()].into_iter().chain(Figures::of(trials).cells()).collect()
    };
    Table::new(["compare"].into_iter().chain(Figures::HEADINGS), results.iter().map(row))
}
