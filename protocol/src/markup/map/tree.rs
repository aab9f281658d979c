//! The documents as the leaves of a tree.

use maud::html;

use super::{colour, ending, names};
use crate::case::Answer;
use crate::markup::{Picture, share};
use crate::{Join, Reply};

const ROW: f32 = 18.0;
/// The share of the tree's width that its branches have. The names have the rest.
const BRANCHES: f32 = 0.5;
const LONGEST_LABEL: usize = 44;

pub fn tree(answer: &Answer) -> Option<Picture> {
    let Reply::Map(map) = &answer.reply else { return None };
    let (names, mut groups) = (names(answer, map), map.membership());
    let (closest, furthest) = (map.tree.first()?.score, map.tree.last()?.score);
    let mut ends = vec![(BRANCHES, 0.0); names.len()];
    for (row, leaf) in map.leaves().into_iter().enumerate() {
        ends[leaf].1 = (row as f32 + 0.5) * ROW;
    }
    let mut fork = |&Join { branches, score }: &Join| {
        let x = BRANCHES * (0.02 + 0.94 * (score - furthest) / (closest - furthest).max(1e-6));
        let [a, b] = branches.map(|branch| ends[branch]);
        let group = groups[branches[0]].filter(|&group| groups[branches[1]] == Some(group));
        ends.push((x, ((a.1 + b.1) / 2.0).round()));
        groups.push(group);
        html! {
            g stroke=(colour(group)) stroke-width=(if group.is_some() { 2 } else { 1 }) {
                line x1=(share(x)) x2=(share(x)) y1=(a.1) y2=(b.1) {}
                @for (to, y) in [a, b] { line x1=(share(x)) x2=(share(to)) y1=(y) y2=(y) {} }
            }
        }
    };
    let forks = html! { @for join in &map.tree { (fork(join)) } };
    let body = html! {
        (forks)
        @for (leaf, name) in names.iter().enumerate() {
            text x=(share(BRANCHES)) dx="6" y=(ends[leaf].1 + 4.0) {
                (ending(name, LONGEST_LABEL)) @if let Some(group) = groups[leaf] { " (group " (group + 1) ")" }
            }
        }
    };
    let label =
        "The further to the right two documents join, the more alike their style. Coloured branches are groups.";
    Some(Picture { height: names.len() as f32 * ROW, label: label.to_owned(), body })
}
