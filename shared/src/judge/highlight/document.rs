//! A document's sentences, and how it falls into passages.

use std::ops::Range;

use inkprint_protocol::Kind;

use crate::encode::Encoded;
use crate::judge::best;

/// A cut needs this much probability of a seam at it, or twice as much next to it.
const CUT_AT: f32 = 0.4;
/// The writer may change where no seam shows, so no passage has more sentences than this.
const LONGEST: usize = 14;
const SHORTEST_FORCED: usize = 4;
/// A document whose sentences are less likely than this to follow a seam reads as one piece.
const FLOWING_BELOW: f32 = 0.06;

pub struct Document {
    pub sentences: Vec<Encoded>,
    /// Before each sentence.
    pub seams: Vec<f32>,
    /// For each sentence, the place of the name that the user gave it.
    pub pins: Vec<Option<usize>>,
    pub kind: Kind,
}

impl Document {
    pub fn new(sentences: Vec<Encoded>, seams: Vec<f32>, kind: Kind) -> Self {
        Self { pins: vec![None; sentences.len()], sentences, seams, kind }
    }

    pub fn is_flowing(&self) -> bool {
        self.seams.iter().sum::<f32>() < FLOWING_BELOW * self.seams.len() as f32
    }

    pub fn passages(&self) -> Vec<Range<usize>> {
        cut(&self.seams, &self.pins, self.kind)
    }
}

/// Runs of sentences that probably have one writer each, and never have two pinned names.
fn cut(seams: &[f32], pins: &[Option<usize>], kind: Kind) -> Vec<Range<usize>> {
    let count = seams.len();
    let mut is_cut: Vec<bool> = (0..=count).map(|place| place == 0 || place == count).collect();
    let mut places: Vec<usize> = (1..count).collect();
    places.sort_by(|&a, &b| seams[b].total_cmp(&seams[a]));
    for place in places {
        is_cut[place] = match kind {
            Kind::Thread => seams[place] >= 0.5,
            Kind::Article if is_cut[place - 1] || is_cut[place + 1] => false,
            Kind::Article => seams[place] + (seams[place - 1] + seams[place + 1]) / 2.0 > CUT_AT,
        };
    }
    let likeliest = |places: Range<usize>| places.start + best(&seams[places]);
    let pinned: Vec<usize> = (0..count).filter(|&place| pins[place].is_some()).collect();
    for pair in pinned.windows(2).filter(|pair| pins[pair[0]] != pins[pair[1]]) {
        is_cut[likeliest(pair[0] + 1..pair[1] + 1)] = true;
    }
    let (mut passages, mut start) = (Vec::new(), 0);
    for end in (1..=count).filter(|&end| is_cut[end]) {
        while kind == Kind::Article && end - start > LONGEST {
            let middle = likeliest(start + SHORTEST_FORCED + 1..(start + LONGEST).min(end - SHORTEST_FORCED) + 1);
            passages.push(std::mem::replace(&mut start, middle)..middle);
        }
        passages.push(std::mem::replace(&mut start, end)..end);
    }
    passages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_fall_at_seams_within_long_runs_and_between_names() {
        let (mut seams, mut pins) = (vec![0.01; 30], vec![None; 30]);
        (seams[4], seams[5], seams[15], seams[25]) = (0.6, 0.7, 0.1, 0.05);
        assert_eq!(cut(&seams, &pins, Kind::Article), [0..5, 5..15, 15..25, 25..30]);
        assert_eq!(cut(&seams, &pins, Kind::Thread), [0..4, 4..5, 5..30]);
        (pins[0], pins[1]) = (Some(0), Some(1));
        assert_eq!(cut(&seams, &pins, Kind::Thread)[..2], [0..1, 1..4]);
        assert!(cut(&[], &[], Kind::Article).is_empty());
    }
}
