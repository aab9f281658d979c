//! Every wording that a page's sentences have had, and who owns each.
//!
//! A wording's owners are settled when it first appears. So moving a sentence earns nothing, and one that is
//! restored goes back to its writers, however long it was gone.

use std::collections::{HashMap, VecDeque};

use xxhash_rust::xxh3::xxh3_64;

use crate::profile::ngrams::tokens;

/// A sentence less like any earlier one than this is new. Changing one word of eight leaves a third at the least.
const THRESHOLD: f32 = 0.25;
/// A trigram leads to no more than its latest wordings, so that a match costs the same in a history of any length.
const MOST_POSTINGS: usize = 32;
const MOST_TRIED: usize = 8;

pub struct Wording {
    trigrams: Box<[u64]>,
    /// By editor. What they lack of 1 belongs to editors who are unknown or left out.
    pub shares: Box<[(u32, f32)]>,
    /// The wording that this one descends from, or its own place.
    pub original: usize,
}

/// What a sentence turns out to be.
pub struct Traced {
    pub wording: usize,
    /// It is new, and most of its trigrams are too: it was not stitched from other sentences.
    pub is_fresh: bool,
}

#[derive(Default)]
pub struct Lineage {
    pub wordings: Vec<Wording>,
    by_trigrams: HashMap<u64, usize>,
    postings: HashMap<u64, VecDeque<u32>>,
}

impl Lineage {
    /// `editor` is `None` for one who is to earn nothing.
    pub fn trace(&mut self, sentence: &str, editor: Option<u32>) -> Traced {
        let (trigrams, place) = (trigrams(sentence), self.wordings.len());
        let wording = *self.by_trigrams.entry(hash(&trigrams)).or_insert(place);
        if wording != place {
            return Traced { wording, is_fresh: false };
        }
        let (mut shares, original, similarity) = match self.closest(&trigrams) {
            Some((earlier, similarity)) => (earlier.shares.to_vec(), earlier.original, similarity),
            None => (Vec::new(), place, 0.0),
        };
        if let Some(editor) = editor {
            shares.iter_mut().for_each(|(_, share)| *share *= similarity);
            match shares.iter_mut().find(|(owner, _)| *owner == editor) {
                Some((_, share)) => *share += 1.0 - similarity,
                None => shares.push((editor, 1.0 - similarity)),
            }
            // Else a sentence that is fought over would carry all its editors for ever.
            shares.retain(|&(_, share)| share > 1e-4);
        }
        let mut known = 0;
        for &trigram in &trigrams {
            let postings = self.postings.entry(trigram).or_default();
            known += usize::from(!postings.is_empty());
            postings.truncate(MOST_POSTINGS - 1);
            postings.push_front(place as u32);
        }
        let is_fresh = original == place && 2 * known < trigrams.len();
        self.wordings.push(Wording { trigrams: trigrams.into(), shares: shares.into(), original });
        Traced { wording, is_fresh }
    }

    /// By Jaccard's similarity. Of equals, the latest.
    fn closest(&self, trigrams: &[u64]) -> Option<(&Wording, f32)> {
        let mut met: Vec<u32> =
            trigrams.iter().filter_map(|trigram| self.postings.get(trigram)).flatten().copied().collect();
        met.sort_unstable();
        let jaccard =
            |shared: usize, other: &Wording| shared as f32 / (trigrams.len() + other.trigrams.len() - shared) as f32;
        let at_least = |run: &[u32]| (jaccard(run.len(), &self.wordings[run[0] as usize]), run[0] as usize);
        let mut candidates: Vec<(f32, usize)> = met.chunk_by(|a, b| a == b).map(at_least).collect();
        let order = |a: &(f32, usize), b: &(f32, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        candidates.sort_unstable_by(order);
        let exactly = |&(_, place): &(f32, usize)| {
            let other = &self.wordings[place];
            (
                jaccard(trigrams.iter().filter(|trigram| other.trigrams.binary_search(trigram).is_ok()).count(), other),
                place,
            )
        };
        let (similarity, place) = candidates.iter().rev().take(MOST_TRIED).map(exactly).max_by(order)?;
        (similarity >= THRESHOLD).then(|| (&self.wordings[place], similarity))
    }
}

/// Of words, with their case and without punctuation, in order of hash. Fewer than three words make one.
fn trigrams(sentence: &str) -> Vec<u64> {
    let words = tokens(sentence).filter(|token| token.starts_with(char::is_alphanumeric));
    let words: Vec<u64> = words.map(|word| xxh3_64(word.as_bytes())).collect();
    let mut trigrams: Vec<u64> = words.windows(words.len().clamp(1, 3)).map(hash).collect();
    trigrams.sort_unstable();
    trigrams.dedup();
    trigrams
}

fn hash(units: &[u64]) -> u64 {
    xxh3_64(bytemuck::cast_slice(units))
}
