//! The one-click examples. All of their texts are made up.

use crate::draft::{Draft, Writer};
use crate::job::Job;

macro_rules! text {
    ($name:expr) => {
        include_str!(concat!("../../../examples/", $name, ".txt")).trim_end().to_owned()
    };
}

pub fn example(job: Job) -> Draft {
    let mut writers = vec![
        Writer { name: "Columnist".to_owned(), texts: vec![text!("columnist/allotments"), text!("columnist/trains")] },
        Writer { name: "Blogger".to_owned(), texts: vec![text!("blogger/bread"), text!("blogger/moving")] },
        Writer { name: "Inspector".to_owned(), texts: vec![text!("inspector/footbridge"), text!("inspector/pool")] },
    ];
    if job == Job::Compare {
        writers.truncate(1);
    }
    let questioned = if job == Job::Highlight { text!("joint-appeal") } else { text!("unsigned-letter") };
    Draft { writers, questioned, ..Draft::default() }
}
