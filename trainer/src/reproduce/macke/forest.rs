//! Binarised trees, laid out so that all of their nodes of one height are computed at once.

use super::tree::Tree;

/// Phrases of any other type share the first place.
pub const PHRASE_TYPES: [&str; 8] = ["", "S", "NP", "VP", "PP", "SBAR", "ADJP", "ADVP"];

/// The nodes are numbered by height, so the words come first.
pub struct Forest {
    /// For each height above the words, each node's children and type of phrase.
    pub levels: Vec<Vec<([usize; 2], usize)>>,
    /// Each node's tree.
    pub owners: Vec<usize>,
    pub roots: Vec<usize>,
}

impl Forest {
    pub fn new(trees: &[&Tree]) -> Self {
        /// A height, and a place among the nodes of that height.
        type Place = (usize, usize);
        let mut owners: Vec<Vec<usize>> = vec![Vec::new()];
        let (mut joins, mut roots) = (Vec::<(usize, [Place; 2], usize)>::new(), Vec::new());
        for (owner, tree) in trees.iter().enumerate() {
            let mut add = |height: usize| {
                owners.resize(owners.len().max(height + 1), Vec::new());
                owners[height].push(owner);
                (height, owners[height].len() - 1)
            };
            let mut places: Vec<Place> = tree.words.iter().map(|_| add(0)).collect();
            for join in tree.binarised() {
                let [left, right] = join.children.map(|child| places[child]);
                let height = 1 + left.0.max(right.0);
                places.push(add(height));
                joins.push((
                    height,
                    [left, right],
                    PHRASE_TYPES.iter().position(|label| *label == join.label).unwrap_or(0),
                ));
            }
            roots.extend(places.last());
        }
        let number = |(height, place): Place| owners[..height].iter().map(Vec::len).sum::<usize>() + place;
        let mut levels = vec![Vec::new(); owners.len() - 1];
        joins.into_iter().for_each(|(height, children, kind)| levels[height - 1].push((children.map(number), kind)));
        Self { levels, roots: roots.into_iter().map(number).collect(), owners: owners.concat() }
    }
}

#[test]
fn each_node_comes_after_its_children() {
    let trees = super::brackets::read("(S (NP (D a) (N b)) (V c)) (X (N d)) (VP (V e) (N f))").unwrap();
    let forest = Forest::new(&trees.iter().collect::<Vec<_>>());
    assert_eq!(forest.levels, [vec![([0, 1], 2), ([4, 5], 3)], vec![([6, 2], 1)]]);
    assert_eq!((forest.roots, forest.owners), (vec![8, 3, 7], vec![0, 0, 0, 1, 2, 2, 0, 2, 0]));
}
