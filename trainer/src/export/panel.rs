//! The held-out authors that calibration draws its trials from, encoded once.

use anyhow::{Result, ensure};
use inkprint_engine::encode::{Encoded, Encoder};
use inkprint_engine::judge::familiarity::FITTED_WORDS;
use inkprint_engine::profile::{Profile, Profiler, words};
use inkprint_engine::screen::Body;
use inkprint_protocol::FEWEST_WORDS;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;

use crate::corpus::{Outlet, POOL, Split, excerpt, random};
use crate::progress;

/// The lengths, in words, that each text is also cut to.
const CUTS: [usize; 3] = [FEWEST_WORDS, 90, 220];

/// Authors of one outlet, each with at least two texts.
pub struct Panel {
    pub name: String,
    pub authors: Vec<Vec<Text>>,
    weight: f64,
}

pub struct Text {
    pub sentences: Vec<Encoded>,
    pub whole: Profile,
    pub cuts: Vec<Profile>,
}

impl Text {
    fn new(sentences: Vec<Encoded>, profiler: &Profiler) -> Self {
        let cut = |least: usize| profiler.profile(ending(&sentences, least));
        Self { whole: profiler.profile(&sentences), cuts: CUTS.map(cut).into(), sentences }
    }
}

/// At least so many words from the end, for openings are more alike than the rest.
fn ending(sentences: &[Encoded], least: usize) -> &[Encoded] {
    &sentences[(0..sentences.len()).rfind(|&start| words(&sentences[start..]) >= least).unwrap_or(0)..]
}

/// How much of a text a trial shows.
#[derive(Clone, Copy)]
pub struct Length(Option<usize>);

impl Length {
    pub const WHOLE: Self = Self(None);

    /// The whole text, half of the time.
    pub fn draw(random: &mut ChaCha8Rng) -> Self {
        Self(Some(rand::RngExt::random_range(random, 0..2 * CUTS.len())).filter(|&cut| cut < CUTS.len()))
    }

    pub fn of(self, text: &Text) -> &Profile {
        self.0.map_or(&text.whole, |cut| &text.cuts[cut])
    }

    pub fn sentences(self, text: &Text) -> &[Encoded] {
        self.0.map_or(&text.sentences, |cut| ending(&text.sentences, CUTS[cut]))
    }

    pub fn merged(self, texts: &[&Text]) -> Profile {
        Profile::merge(&texts.iter().map(|text| self.of(text)).collect::<Vec<_>>())
    }
}

impl Panel {
    /// A panel's place, with new outlets as likely as familiar ones.
    pub fn draw(panels: &[Self], random: &mut ChaCha8Rng) -> usize {
        let places: Vec<usize> = (0..panels.len()).collect();
        *places.choose_weighted(random, |&place| panels[place].weight).expect("there are panels")
    }

    /// Up to `count` different authors, each with their texts shuffled.
    pub fn authors(&self, count: usize, random: &mut ChaCha8Rng) -> Vec<Vec<&Text>> {
        let mut authors: Vec<Vec<&Text>> =
            self.authors.sample(random, count).map(|texts| texts.iter().collect()).collect();
        authors.iter_mut().for_each(|texts| texts.shuffle(random));
        authors
    }
}

pub fn gather(
    split: &Split,
    encoder: &mut Encoder,
    profiler: &Profiler,
    [most_authors, most_texts]: [usize; 2],
    seed: u64,
) -> Result<Vec<Panel>> {
    let mut familiar: Vec<&Outlet> = split.new_authors.iter().flatten().collect();
    let mut new: Vec<&Outlet> = split.new_outlets.iter().flatten().collect();
    // Writers from different outlets are too easy to tell apart, so the pool is a last resort.
    if familiar.iter().chain(&new).any(|outlet| outlet.name != POOL) {
        familiar.retain(|outlet| outlet.name != POOL);
        new.retain(|outlet| outlet.name != POOL);
    }
    let familiar_weight: f64 = familiar.iter().map(|outlet| outlet.weight).sum();
    let weighted = familiar
        .iter()
        .map(|outlet| (outlet, outlet.weight / familiar_weight, ""))
        .chain(new.iter().map(|outlet| (outlet, 1.0 / new.len() as f64, " (new)")));

    let mut panels = Vec::new();
    for (place, (outlet, weight, mark)) in
        progress::bar("Encoding held-out authors", familiar.len() + new.len()).wrap_iter(weighted.enumerate())
    {
        let mut random = random(seed, "panel", place);
        let mut authors = Vec::new();
        for author in outlet.authors.sample(&mut random, most_authors) {
            let excerpts = author
                .texts
                .sample(&mut random, most_texts)
                .map(|text| excerpt(text, FITTED_WORDS, &mut random))
                .collect();
            let texts = pollster::block_on(encoder.encode(excerpts, &|_| ()))?;
            let mut texts = Body::alone(&texts, &profiler.lexicon).texts;
            texts.retain(|text| words(text) >= FEWEST_WORDS);
            if texts.len() >= 2 {
                authors.push(texts.into_par_iter().map(|text| Text::new(text, profiler)).collect());
            }
        }
        if authors.len() >= 2 {
            panels.push(Panel {
                name: format!("{}{mark}", if outlet.name.is_empty() { "unnamed" } else { &outlet.name }),
                authors,
                weight,
            });
        }
    }
    ensure!(
        !panels.is_empty(),
        "calibration needs two held-out authors of one outlet, each with two texts of {FEWEST_WORDS} words: raise data.held_out_share"
    );
    Ok(panels)
}
