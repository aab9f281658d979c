//! A pile of documents as a tree by likeness, and the branches that the likelihood ratio vouches for.

pub mod plane;

use std::collections::HashSet;

use inkprint_protocol::Join;
use kodama::Method;
use rayon::prelude::*;

use super::{Calibration, pair, similarity};
use crate::profile::Profile;

const MOST_NEAREST: usize = 100;
/// A join is tested with so many texts of the larger branch, of the smaller, and of the rest of the pile.
const KNOWN: usize = 6;
const QUESTIONED: usize = 3;
const REFERENCES: usize = 10;
/// Fewer may well all be by the same writer.
const FEWEST_REFERENCES: usize = 4;
/// The `log10_lr` that a join needs, and how that moves with the size of the pile and with the join's score.
const JOINED_FROM: f32 = 1.3;
const CHOICE_WEIGHT: f32 = 0.5;
const SCORE_WEIGHT: f32 = 0.15;
/// What two documents need beyond that, if no third bears them out.
const PAIR_MARGIN: f32 = 0.4;

pub struct Pile<'a> {
    profiles: &'a [Profile],
    calibration: &'a Calibration,
    pub tree: Vec<Join>,
    /// Each document's most alike, with their scores.
    pub nearest: Vec<Vec<(usize, f32)>>,
}

impl<'a> Pile<'a> {
    pub fn new(profiles: &'a [Profile], calibration: &'a Calibration) -> Self {
        let scores = similarity::scores(profiles);
        let nearest = |(own, row): (usize, &Vec<f32>)| {
            let mut others: Vec<(usize, f32)> =
                row.iter().copied().enumerate().filter(|(other, _)| *other != own).collect();
            others.sort_by(|a, b| b.1.total_cmp(&a.1));
            others[..MOST_NEAREST.min(others.len())].to_vec()
        };
        let nearest = scores.par_iter().enumerate().map(nearest).collect();
        let pairs = scores.into_iter().enumerate().flat_map(|(own, row)| row.into_iter().skip(own + 1));
        let tree = kodama::linkage(&mut pairs.map(|score| -score).collect::<Vec<_>>(), profiles.len(), Method::Average);
        let join =
            |step: &kodama::Step<f32>| Join { branches: [step.cluster1, step.cluster2], score: -step.dissimilarity };
        Self { profiles, calibration, tree: tree.steps().iter().map(join).collect(), nearest }
    }

    /// The largest first. A branch is a group if both of its halves are, and its join is vouched for.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut branches: Vec<Vec<usize>> = (0..self.profiles.len()).map(|document| vec![document]).collect();
        let mut margins = vec![0.0; branches.len()];
        for &Join { branches: [a, b], score } in &self.tree {
            // The closest of many looks alike by chance, and small branches have the most to choose from.
            let choice = self.profiles.len() as f32 / (branches[a].len() * branches[b].len()) as f32;
            let least = JOINED_FROM + CHOICE_WEIGHT * choice.log10().max(-1.0) - SCORE_WEIGHT * score;
            let margin = if choice.is_finite() { self.ratio([&branches[a], &branches[b]]) - least } else { 0.0 };
            let joined =
                if margin > 0.0 { [a, b].map(|half| std::mem::take(&mut branches[half])).concat() } else { Vec::new() };
            branches.push(joined);
            margins.push(margin);
        }
        let is_group =
            |(members, margin): &(Vec<usize>, f32)| members.len() > 2 || members.len() == 2 && *margin > PAIR_MARGIN;
        let mut branches: Vec<Vec<usize>> =
            branches.into_iter().zip(margins).filter(is_group).map(|own| own.0).collect();
        branches.iter_mut().for_each(|members| members.sort_unstable());
        branches.sort_by_key(|members| (std::cmp::Reverse(members.len()), members[0]));
        branches
    }

    /// Those in no group, for which even the most alike is likelier another writer's.
    pub fn outliers(&self, groups: &[Vec<usize>]) -> Vec<usize> {
        let grouped: HashSet<&usize> = groups.iter().flatten().collect();
        let is_outlier =
            |own: &usize| !grouped.contains(own) && self.ratio([&[*own], &[self.nearest[*own][0].0]]) < 0.0;
        (0..self.profiles.len()).into_par_iter().filter(is_outlier).collect()
    }

    /// The mean `log10_lr` that one writer wrote both branches.
    fn ratio(&self, mut branches: [&[usize]; 2]) -> f32 {
        branches.sort_by_key(|branch| branch.len());
        let some = |places: &[usize], count: usize| -> Vec<&Profile> {
            let count = count.min(places.len());
            (0..count).map(|step| &self.profiles[places[step * places.len() / count]]).collect()
        };
        let (questioned, known) = (some(branches[0], QUESTIONED), some(branches[1], KNOWN));
        let mut is_outside = vec![true; self.profiles.len()];
        branches.concat().into_iter().for_each(|place| is_outside[place] = false);
        let is_peer =
            |place: &usize| is_outside[*place] && !self.calibration.kinds_differ(&self.profiles[*place], questioned[0]);
        let peers: Vec<usize> = (0..self.profiles.len()).filter(is_peer).collect();
        let references: Vec<Profile> =
            some(&peers, if peers.len() < FEWEST_REFERENCES { 0 } else { REFERENCES }).into_iter().cloned().collect();
        let ratio = |text: &&Profile| pair::judge_beside(&known, text, &references, self.calibration).log10_lr;
        questioned.par_iter().map(ratio).collect::<Vec<_>>().iter().sum::<f32>() / questioned.len() as f32
    }
}
