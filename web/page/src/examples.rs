//! The one-click examples. All of their texts are made up.

use std::sync::Arc;

use inkprint_protocol::case::{Draft, Job, Writer};
use inkprint_protocol::{Document, Source};

macro_rules! text {
    ($name:expr) => {
        ($name, include_str!(concat!("../../../examples/", $name, ".txt")))
    };
}

const WRITERS: [(&str, [(&str, &str); 2]); 3] = [
    ("Columnist", [text!("columnist/allotments"), text!("columnist/trains")]),
    ("Blogger", [text!("blogger/bread"), text!("blogger/moving")]),
    ("Inspector", [text!("inspector/footbridge"), text!("inspector/pool")]),
];
const LETTER: (&str, &str) = text!("unsigned-letter");
const APPEAL: (&str, &str) = text!("joint-appeal");

pub fn example(job: Job) -> Draft {
    let document = |(name, text): (&str, &str)| {
        let source = (job == Job::Map).then(|| Source { name: format!("{name}.txt"), ..Source::default() });
        Arc::new(Document { text: text.trim_end().to_owned().into(), source })
    };
    let (writers, questioned) = match job {
        Job::Compare => (&WRITERS[..1], vec![LETTER]),
        Job::Lineup => (&WRITERS[..], vec![LETTER]),
        Job::Highlight => (&WRITERS[..], vec![APPEAL]),
        Job::Map => (&WRITERS[..0], WRITERS.iter().flat_map(|(_, texts)| *texts).chain([LETTER]).collect()),
    };
    let writer =
        |&(name, texts): &(&str, [_; 2])| Writer { name: name.to_owned(), documents: texts.map(document).into() };
    let questioned = questioned.into_iter().map(document).collect();
    Draft { writers: writers.iter().map(writer).collect(), questioned, ..Draft::default() }
}
