//! Texts by known authors, grouped so that writers are only ever compared within an outlet.

mod read;
mod sample;
mod splice;
mod threads;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use inkprint_engine::model::Fingerprint;
use rayon::prelude::*;

pub use read::read;
pub use sample::{Excerpts, Label, draw_excerpts, excerpt, random};
pub use splice::{Run, splice};
pub use threads::read_threads;

use crate::recipe::Data;

/// Outlets with fewer authors are pooled, for their own averages would be mostly noise.
const FEWEST_AUTHORS_AN_OUTLET: usize = 7;
/// The name of that pool.
pub const POOL: &str = "small outlets";

#[derive(Clone)]
pub struct Author {
    pub name: String,
    /// Two at least.
    pub texts: Vec<String>,
}

pub struct Outlet {
    pub name: String,
    pub authors: Vec<Author>,
    /// How often to draw from it.
    pub weight: f64,
}

/// The outlets of one corpus.
pub fn outlets(path: &Path) -> Result<Vec<Outlet>> {
    Ok(weighed(authors_by_outlet(path)?, 1.0))
}

/// What a corpus is called in a table: its file's name, without the endings.
pub fn title(path: &Path) -> String {
    path.file_prefix().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The training corpora, split once and for all by name: a new seed moves no author across.
pub struct Split {
    /// For the weights.
    pub training: Vec<Vec<Outlet>>,
    /// For calibration: authors that the weights never see, at outlets that they do see.
    pub new_authors: Vec<Vec<Outlet>>,
    /// For calibration: outlets that the weights never see.
    pub new_outlets: Vec<Vec<Outlet>>,
}

impl Split {
    pub fn read(data: &Data, folder: &Path) -> Result<Self> {
        let corpora: Vec<_> =
            data.train.par_iter().map(|source| authors_by_outlet(&folder.join(&source.path))).collect::<Result<_>>()?;
        for name in &data.held_out_outlets {
            ensure!(
                corpora.iter().any(|outlets| outlets.contains_key(name)),
                "no training corpus has the held-out outlet {name:?}"
            );
        }
        let mut parts: [Vec<Vec<Outlet>>; 3] = Default::default();
        for (outlets, source) in corpora.into_iter().zip(&data.train) {
            let mut sets: [BTreeMap<String, Vec<Author>>; 3] = Default::default();
            for (outlet, authors) in outlets {
                for author in authors {
                    let part = if data.held_out_outlets.contains(&outlet) {
                        2
                    } else {
                        usize::from(lot(&author.name) < data.held_out_share)
                    };
                    sets[part].entry(outlet.clone()).or_default().push(author);
                }
            }
            for (part, set) in parts.iter_mut().zip(sets) {
                part.extend(Some(weighed(set, source.weight)).filter(|outlets| !outlets.is_empty()));
            }
        }
        let [training, new_authors, new_outlets] = parts;
        ensure!(
            !training.is_empty(),
            "training needs at least two authors with two texts each, besides those held out"
        );
        ensure!(
            new_authors.len() + new_outlets.len() > 0,
            "calibration needs at least two held-out authors in one corpus: raise data.held_out_share"
        );
        Ok(Self { training, new_authors, new_outlets })
    }
}

fn authors_by_outlet(path: &Path) -> Result<BTreeMap<String, Vec<Author>>> {
    // An author belongs to the outlet of their first text, and so is never their own stranger.
    let mut authors: BTreeMap<String, (String, Vec<String>)> = BTreeMap::new();
    for document in read(path)? {
        authors.entry(document.author).or_insert((document.outlet, Vec::new())).1.push(document.text);
    }
    authors.retain(|_, (_, texts)| texts.len() >= 2);
    ensure!(authors.len() >= 2, "the corpus {} needs at least two authors with two texts each", path.display());
    let mut outlets: BTreeMap<String, Vec<Author>> = BTreeMap::new();
    for (name, (outlet, texts)) in authors {
        outlets.entry(outlet).or_default().push(Author { name, texts });
    }
    Ok(outlets)
}

fn weighed(sets: BTreeMap<String, Vec<Author>>, weight: f64) -> Vec<Outlet> {
    let mut pooled: BTreeMap<String, Vec<Author>> = BTreeMap::new();
    for (name, authors) in sets {
        pooled
            .entry(if authors.len() < FEWEST_AUTHORS_AN_OUTLET { POOL.to_owned() } else { name })
            .or_default()
            .extend(authors);
    }
    pooled.retain(|_, authors| authors.len() >= 2);
    let total: usize = pooled.values().map(Vec::len).sum();
    pooled
        .into_iter()
        .map(|(name, authors)| Outlet { name, weight: weight * authors.len() as f64 / total as f64, authors })
        .collect()
}

/// A number in 0..1 that depends on the name alone.
fn lot(name: &str) -> f64 {
    let hash = Fingerprint::of(name.as_bytes()).sha256;
    f64::from(u16::from_str_radix(&hash[..4], 16).expect("a hash is hexadecimal")) / 65536.0
}
