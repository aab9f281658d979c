//! The files that an answer can be handed on as.

mod disclosure;
mod report;
mod tables;

pub use disclosure::Disclosure;

use crate::case::{Answer, Job};
use crate::markup;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Export {
    Report,
    Plot,
    Map,
    Tree,
    Scores,
    Vectors,
}

impl Export {
    pub fn of(job: Job) -> &'static [Self] {
        match job {
            Job::Compare | Job::Lineup => &[Self::Report, Self::Plot, Self::Scores],
            Job::Highlight => &[Self::Report, Self::Scores],
            Job::Map => &[Self::Report, Self::Map, Self::Tree, Self::Scores, Self::Vectors],
        }
    }

    /// The same for every case, so that it gives nothing away.
    pub fn file_name(self) -> String {
        let names = ["report.html", "plot.svg", "map.svg", "tree.svg", "scores.csv", "vectors.csv"];
        format!("inkprint-{}", names[self as usize])
    }

    pub fn title(self) -> &'static str {
        ["Report", "Plot (SVG)", "Map (SVG)", "Tree (SVG)", "Scores (CSV)", "Vectors (CSV)"][self as usize]
    }

    /// Texts that could not be judged have a report, and no figures.
    pub fn is_possible(self, answer: &Answer) -> bool {
        self == Self::Report || answer.is_judged()
    }

    pub fn write(self, answer: &Answer, disclosure: &Disclosure) -> String {
        let answer = &answer.disclosed(disclosure);
        let picture = match self {
            Self::Report => return report::report(answer, disclosure.questioned).into_string(),
            Self::Scores => return tables::scores(answer),
            Self::Vectors => return tables::vectors(answer),
            Self::Plot => markup::plot(answer),
            Self::Map => markup::scatter(answer),
            Self::Tree => markup::tree(answer),
        };
        picture.map(|picture| picture.file().into_string()).unwrap_or_default()
    }
}
