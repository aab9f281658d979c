//! The paper's tables, and the report that holds them.

use anyhow::Result;
use maud::{Markup, html};

use super::brackets::f1;
use super::parser::Parser;
use super::picture;
use super::sentences::Corpus;
use super::tree::Tree;
use super::treebank::Treebank;
use crate::metrics::Confusion;
use crate::naive_bayes::words;
use crate::report::Table;
use crate::reproduce::words::commonest;

const WORDS_SHOWN: usize = 8;
const COMMON_WORDS: usize = 100;

/// Every system on the sentences of some of a corpus's authors.
pub struct Contest {
    pub title: String,
    pub systems: Vec<(String, Confusion)>,
}

impl Contest {
    pub fn table(&self) -> Table {
        let row =
            |(name, confusion): &(String, Confusion)| Table::row(name, [confusion.accuracy(), confusion.macro_f1()]);
        Table::new([&self.title, "accuracy", "macro F1"], self.systems.iter().map(row))
    }
}

pub fn parsing(parser: &Parser, treebanks: &[Treebank]) -> Result<Table> {
    let row = |Treebank { name, held_out, .. }: &Treebank| {
        let parsed = parser.parse(&held_out.iter().map(|tree| &tree.words[..]).collect::<Vec<_>>())?;
        let parsed: Vec<(&Tree, Tree)> = held_out.iter().zip(parsed).collect();
        let branching: Vec<_> = held_out.iter().map(|tree| (tree, Tree::right_branching(tree.words.clone()))).collect();
        Ok(Table::row(
            &format!("{name}, {} trees", held_out.len()),
            [f1(&parsed, true), f1(&parsed, false), f1(&branching, false)],
        ))
    };
    let rows: Vec<Vec<String>> = treebanks.iter().map(row).collect::<Result<_>>()?;
    Ok(Table::new(["Bracket F1", "parser, labelled", "parser, unlabelled", "right-branching"], rows))
}

pub fn frequent_words(corpus: &Corpus) -> Table {
    let of_authors = |is_wanted: &dyn Fn(usize) -> bool| {
        let theirs = corpus.sentences.iter().filter(|sentence| is_wanted(sentence.author));
        commonest(
            theirs.flat_map(|sentence| words(&sentence.text)).filter(|word| word.starts_with(char::is_alphabetic)),
        )
    };
    let everyones = of_authors(&|_| true);
    let row = |(author, name): (usize, &String)| {
        let own = of_authors(&|other| other == author);
        let beyond = |rank: usize| {
            let rarer = own.keys().filter(|word| everyones.get_index_of(*word) >= Some(rank));
            rarer.take(WORDS_SHOWN).cloned().collect::<Vec<String>>().join(" ")
        };
        vec![format!("{}. {name}", author + 1), beyond(0), beyond(COMMON_WORDS)]
    };
    let headings =
        [corpus.name.clone(), "most frequent words".to_owned(), format!("beyond everyone's top {COMMON_WORDS}")];
    Table::new(headings, corpus.authors.iter().enumerate().map(row))
}

pub fn body(recipe: &str, parsing: Option<&Table>, corpora: &[(Table, Vec<Contest>)]) -> Markup {
    html! {
        p { "These figures are from " (recipe) ". Each quarter of an author's texts is judged, a sentence at a time, by systems that learned from the other three." }
        @if let Some(parsing) = parsing {
            h2 { "The parser" }
            p { "It is scored on the tenth of each treebank that it did not learn from." }
            (parsing)
        }
        @for (words, contests) in corpora {
            @for contest in contests {
                h2 { (contest.title) }
                (contest.table())
                figure { (picture::confusions(&contest.systems)) }
            }
            h2 { "These authors' words" }
            (words)
        }
    }
}
