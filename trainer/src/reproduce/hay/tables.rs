//! The paper's tables: a row for each system, and a column for each test set and for their mean.

use maud::{Markup, html};

use super::data::Data;
use crate::evaluate::sets::{Set, Vectors, kernel};
use crate::metrics::clusters::{davies_bouldin, simrank};
use crate::metrics::mean;
use crate::progress;
use crate::report::Table;

const BEST_PAIRS: usize = 3;

/// A name, and something for each test set.
pub type Row<T> = (String, Vec<T>);

pub struct Tables {
    simrank: Table,
    davies_bouldin: Table,
    /// Each system alone, the best pairs of the paper's systems, and the best pair with Inkprint.
    attribution: Table,
    pairs: Table,
    focus: Option<Table>,
}

impl Tables {
    /// Inkprint is the last of `systems`.
    pub fn new(sets: &[Set], systems: &[Row<Vectors>], focus: Option<Vec<Row<f32>>>) -> Self {
        let clustering = |measure: fn(&[Vec<f32>], &[usize]) -> f32| {
            let figures = |vectors: &[Vectors]| {
                vectors.iter().zip(sets).map(|(vectors, set)| measure(vectors, &set.labels)).collect()
            };
            systems.iter().map(|(name, vectors)| (name.clone(), figures(vectors))).collect::<Vec<Row<f32>>>()
        };
        let (mut alone, mut pairs): (Vec<_>, Vec<_>) =
            accuracies(sets, systems).into_iter().partition(|([a, b], _)| a == b);
        let average = |(_, figures): &Row<f32>| mean(figures.iter().copied());
        pairs.sort_by(|a, b| average(&b.1).total_cmp(&average(&a.1)));
        let (ours, theirs): (Vec<_>, Vec<_>) = pairs.iter().cloned().partition(|([_, b], _)| b + 1 == systems.len());
        alone.extend(theirs.into_iter().take(BEST_PAIRS).chain(ours.into_iter().take(1)));
        Self {
            simrank: table("Table 1: SimRank", sets, clustering(simrank)),
            davies_bouldin: table("Table 1: Davies-Bouldin", sets, clustering(davies_bouldin)),
            attribution: table("Table 2: accuracy", sets, alone.into_iter().map(|(_, row)| row)),
            pairs: table("Every pair: accuracy", sets, pairs.into_iter().map(|(_, row)| row)),
            focus: focus.map(|rows| table("Table 3: TF-IDF focus", sets, rows)),
        }
    }

    pub fn print(&self) -> anyhow::Result<()> {
        [&self.simrank, &self.davies_bouldin, &self.attribution]
            .into_iter()
            .chain(&self.focus)
            .try_for_each(Table::print)
    }

    pub fn body(&self, Data { reference, sets, .. }: &Data, recipe: &str) -> Markup {
        html! {
            p { "These figures are from " (recipe) ". The networks learned from " (reference.texts.len()) " texts by " (reference.authors.len()) " reference authors. The test sets have none of those authors:" }
            ul { @for set in sets { li { (set.name) ": " (set.texts.len()) " texts by " (set.authors.len()) " authors" } } }
            h2 { "Clustering" }
            p { "SimRank is 1 if each text's nearest neighbours by cosine are its author's. The Davies-Bouldin index is lower the further authors lie apart." }
            (self.simrank) br; (self.davies_bouldin)
            h2 { "Attribution" }
            p { "A linear SVM is trained on 80% of a set and tested on the rest, five times over. The best pairs are chosen on these same sets." }
            (self.attribution) details { summary { "Every pair" } (self.pairs) }
            @if let Some(focus) = &self.focus {
                h2 { "Semantic undistinguishness" }
                p { "The dot product of the words' attention and their TF-IDF weights, in per cent. Lower is less about the subject. Inkprint has no attention over a text, so a word's weight is how far the text's vector moves without it." }
                (focus)
            }
        }
    }
}

/// Of each pair of systems, and of each with itself, which is as good as alone.
fn accuracies(sets: &[Set], systems: &[Row<Vectors>]) -> Vec<([usize; 2], Row<f32>)> {
    let name =
        |a: usize, b: usize| if a == b { systems[a].0.clone() } else { format!("{} + {}", systems[a].0, systems[b].0) };
    let pairs = (0..systems.len()).flat_map(|b| (0..=b).map(move |a| [a, b]));
    let mut rows: Vec<_> = pairs.map(|[a, b]| ([a, b], (name(a, b), Vec::new()))).collect();
    let bar = progress::bar("Training SVMs", sets.len() * rows.len());
    for (place, set) in sets.iter().enumerate() {
        let kernels: Vec<Vectors> = systems.iter().map(|(_, vectors)| kernel(&vectors[place])).collect();
        for (pair, (_, figures)) in &mut rows {
            figures.push(set.accuracy(&pair.map(|system| &kernels[system])));
            bar.inc(1);
        }
    }
    rows
}

fn table(title: &str, sets: &[Set], rows: impl IntoIterator<Item = Row<f32>>) -> Table {
    let row = |(name, figures): Row<f32>| Table::row(&name, [mean(figures.iter().copied())].into_iter().chain(figures));
    Table::new([title, "mean"].into_iter().chain(sets.iter().map(|set| set.name.as_str())), rows.into_iter().map(row))
}
