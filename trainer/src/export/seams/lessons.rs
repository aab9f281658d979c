//! One step's documents: threads as they are, and articles spliced from one outlet's excerpts.

use std::ops::Range;

use inkprint_protocol::Kind;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::material::{Line, Material};
use crate::corpus::{Run, splice};

const THREADS: usize = 16;
const THREAD_SENTENCES: usize = 24;
const ARTICLES: usize = 12;
const ARTICLE_SENTENCES: usize = 40;
/// How often a step takes long excerpts, and how many of its articles then have no seam.
const LONG_SHARE: f64 = 0.3;
const WHOLE_SHARE: f64 = 0.75;
/// Of long excerpts, a step takes so many authors and so many of each.
const LONG_DESK: [usize; 2] = [8, 3];

/// Each sentence's place among a step's lines, and whether a seam comes before it.
pub type Window = Vec<(usize, bool)>;

pub struct Lesson<'a> {
    pub lines: Vec<&'a Line>,
    /// Each author's excerpts. They are the first of the lines.
    pub authors: Vec<Vec<Range<usize>>>,
    pub documents: [(Kind, Vec<Window>); 2],
}

impl<'a> Lesson<'a> {
    pub fn draw(material: &'a Material, random: &mut ChaCha8Rng) -> Self {
        let is_long = material.short.is_empty() || random.random_bool(LONG_SHARE);
        let desks = if is_long { &material.long } else { &material.short };
        let desk = desks.choose_weighted(random, Vec::len).expect("some excerpts have words");
        let [most_authors, most_excerpts] = if is_long { LONG_DESK } else { [usize::MAX; 2] };
        let mut lines = Vec::new();
        let mut add = |text: &'a [Line]| {
            lines.extend(text);
            lines.len() - text.len()..lines.len()
        };
        let authors: Vec<Vec<Range<usize>>> = desk
            .sample(random, most_authors)
            .map(|texts| texts.iter().take(most_excerpts).map(|text| add(text)).collect())
            .collect();

        let article = |_| {
            let is_whole = is_long && random.random_bool(WHOLE_SHARE);
            let (writers, runs) =
                if is_whole { (1, 1) } else { (random.random_range(1..=3), random.random_range(5..=7)) };
            let lengths = if is_whole {
                ARTICLE_SENTENCES..=ARTICLE_SENTENCES
            } else if is_long {
                3..=19
            } else {
                2..=10
            };
            spliced(&authors, [writers, runs], lengths, random)
        };
        let articles = (0..ARTICLES).map(article).collect();
        // Without real threads, short turns by different writers stand in.
        let thread = |_| match material.threads.choose(random) {
            Some((sentences, seams)) => {
                let start = random.random_range(0..=sentences.len().saturating_sub(THREAD_SENTENCES));
                let end = sentences.len().min(start + THREAD_SENTENCES);
                add(&sentences[start..end]).zip(seams[start..].iter().copied()).collect()
            }
            None => spliced(&authors, [4, 4], 1..=7, random),
        };
        let threads = (0..THREADS).map(thread).collect();
        Self { lines, authors, documents: [(Kind::Article, articles), (Kind::Thread, threads)] }
    }
}

fn spliced(
    authors: &[Vec<Range<usize>>],
    [writers, runs]: [usize; 2],
    run_lengths: std::ops::RangeInclusive<usize>,
    random: &mut ChaCha8Rng,
) -> Window {
    let mut authors: Vec<Vec<Range<usize>>> = authors.sample(random, writers).cloned().collect();
    authors.iter_mut().for_each(|texts| texts.shuffle(random));
    let lengths: Vec<Vec<usize>> = authors.iter().map(|texts| texts.iter().map(Range::len).collect()).collect();
    let places = |Run { writer, text, sentences }: Run| {
        let first = authors[writer][text].start;
        sentences.enumerate().map(move |(index, sentence)| (first + sentence, index == 0))
    };
    splice(&lengths, runs, run_lengths, random).into_iter().flat_map(places).take(ARTICLE_SENTENCES).collect()
}
