//! Line-ups of several sizes, in which half of the questioned texts are an outsider's.

use anyhow::Result;
use inkprint_protocol::{Reply, Request, Samples};
use rand::RngExt;

use super::{Bench, Table, cut};
use crate::corpus::random;
use crate::metrics::mean;
use crate::progress;

/// How many candidates, and how many times as much text the first has as each other one.
const CONDITIONS: [(usize, usize); 6] = [(2, 1), (5, 1), (20, 1), (50, 1), (2, 20), (5, 20)];
const SAMPLES: usize = 5;
const CASES_A_LINEUP: usize = 6;

pub fn try_all(bench: &mut Bench) -> Result<Table> {
    let mut rows = Vec::new();
    for (count, imbalance) in CONDITIONS {
        let unequal = if imbalance > 1 { format!(", one with {imbalance}× the text") } else { String::new() };
        let (title, lineups) = (format!("{count} candidates{unequal}"), bench.cases / CASES_A_LINEUP);
        let (mut insiders, mut pinned) = (Vec::new(), Vec::new());
        for number in progress::bar(&title, lineups).wrap_iter(0..lineups) {
            let Some((request, writers)) = draw(bench, count, imbalance, number) else { break };
            let Reply::Attributions { results, .. } = bench.ask(&request)? else {
                unreachable!("a line-up was asked for")
            };
            for (result, writer) in results.into_iter().zip(writers) {
                let (is_right, is_named) = (result.best == writer.to_string(), result.verdict.is_some());
                if writer < count {
                    insiders.push([is_right, is_right && is_named, !is_right && is_named]);
                } else {
                    pinned.push(is_named);
                }
            }
        }
        if !pinned.is_empty() {
            let of_insiders = (0..3).map(|column| mean(insiders.iter().map(|case| case[column])));
            let shares = of_insiders.chain([mean(pinned.iter().copied())]).map(|share| format!("{share:.3}"));
            rows.push([title, (insiders.len() + pinned.len()).to_string()].into_iter().chain(shares).collect());
        }
    }
    let headings = ["line-up", "cases", "ranked first", "rightly named", "wrongly named", "outsider pinned"];
    Ok(Table::new(headings, rows))
}

/// A line-up, and the place of each questioned text's writer. A candidate's name is their place.
fn draw(bench: &Bench, count: usize, imbalance: usize, number: usize) -> Option<(Request, Vec<usize>)> {
    let mut random = random(bench.seed, "line-up", number);
    let authors = bench.draw(count, 2, 1, &mut random)?;
    let mut samples = Samples::new();
    for (place, own) in authors[..count].iter().enumerate() {
        let texts = match samples.first().filter(|_| imbalance > 1) {
            Some((_, ample)) => {
                let words: usize = ample.iter().map(|text| text.split_whitespace().count()).sum();
                vec![cut(own[1], (words / imbalance).max(inkprint_protocol::FEWEST_WORDS), &mut random).into()]
            }
            None => own[1..]
                .iter()
                .take(if imbalance > 1 { usize::MAX } else { SAMPLES })
                .map(|&text| text.into())
                .collect(),
        };
        samples.insert(place.to_string(), texts);
    }
    let writer =
        |case: usize| random.random_range(if case.is_multiple_of(2) { 0..count } else { count..authors.len() });
    let writers: Vec<usize> = (0..CASES_A_LINEUP).map(writer).collect();
    let questioned = writers.iter().map(|&writer| authors[writer][0].into()).collect();
    Some((Request::Attribute { authors: samples, questioned }, writers))
}
