//! Groups passages by average linkage.

/// The log odds of a pair that must stay apart. No mean with it comes near that of any other pairs.
pub const FORBIDDEN: f32 = -1e9;
/// Groups with these mean log odds are one writer's.
pub const JOINED_FROM: f32 = 0.25;
/// A group with less of a document is more likely an odd passage than a writer.
const LEAST_SHARE: f32 = 0.07;
const MOST_WRITERS: usize = 8;

pub struct Links {
    /// That each passage shares a writer with each anchor.
    pub log_odds: Vec<Vec<f32>>,
    /// Of each passage.
    pub weights: Vec<f32>,
    /// The place of each anchor among the passages.
    pub anchors: Vec<usize>,
}

impl Links {
    /// The mean log odds between some passages and some anchors, if they make any pair of two.
    pub fn mean(&self, passages: &[usize], anchors: &[usize]) -> Option<f32> {
        let (mut sum, mut total) = (0.0, 0.0);
        for &passage in passages {
            for &anchor in anchors.iter().filter(|&&anchor| self.anchors[anchor] != passage) {
                let weight = self.weights[passage] * self.weights[self.anchors[anchor]];
                (sum, total) = (sum + weight * self.log_odds[passage][anchor], total + weight);
            }
        }
        (total > 0.0).then(|| sum / total)
    }

    /// Groups of anchors, in order of their first. One with a passage that `is_kept` may be of any size.
    pub fn groups(&self, fewest: usize, is_kept: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = (0..self.anchors.len()).map(|anchor| vec![anchor]).collect();
        let total: f32 = self.anchors.iter().map(|&passage| self.weights[passage]).sum();
        loop {
            let passages: Vec<Vec<usize>> =
                groups.iter().map(|group| group.iter().map(|&anchor| self.anchors[anchor]).collect()).collect();
            let is_slight = |group: usize| {
                let weight: f32 = passages[group].iter().map(|&passage| self.weights[passage]).sum();
                weight < LEAST_SHARE * total && !passages[group].iter().any(|&passage| is_kept(passage))
            };
            let is_due = |&(link, a, b): &(f32, usize, usize)| {
                let is_wanted = link >= JOINED_FROM || groups.len() > MOST_WRITERS || is_slight(a) || is_slight(b);
                link > 100.0 || link > -100.0 && is_wanted && groups.len() > fewest
            };
            let pairs = (0..groups.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
            let joins = pairs.filter_map(|(a, b)| Some((self.mean(&passages[a], &groups[b])?, a, b)));
            let Some((_, a, b)) = joins.filter(is_due).max_by(|a, b| a.0.total_cmp(&b.0)) else { return groups };
            let joined = groups.remove(b);
            groups[a].extend(joined);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links(writers: &[usize], apart: f32) -> Links {
        let row = |a: &usize| writers.iter().map(|b| if a == b { 2.0 } else { apart }).collect();
        Links {
            log_odds: writers.iter().map(row).collect(),
            weights: vec![1.0; writers.len()],
            anchors: (0..writers.len()).collect(),
        }
    }

    #[test]
    fn finds_as_many_groups_as_there_are_but_no_fewer_than_asked_for() {
        assert_eq!(links(&[0, 1, 0, 2, 1], -1.0).groups(1, |_| false), [vec![0, 2], vec![1, 4], vec![3]]);
        assert_eq!(links(&[0, 1, 0], 1.0).groups(1, |_| false).len(), 1);
        assert_eq!(links(&[0, 1, 0], 1.0).groups(2, |_| false), [vec![0, 2], vec![1]]);
    }

    #[test]
    fn a_slight_group_is_absorbed_unless_it_is_kept_or_forbidden() {
        let writers = [vec![0; 19], vec![1]].concat();
        assert_eq!(links(&writers, -1.0).groups(1, |_| false).len(), 1);
        assert_eq!(links(&writers, -1.0).groups(1, |passage| passage == 19).len(), 2);
        assert_eq!(links(&writers, FORBIDDEN).groups(1, |_| false).len(), 2);
    }
}
