//! A floor under the shipped model on real articles. The full figures come from far more trials.

use serde_json::json;

use crate::command::{batch, number};
use crate::texts::real;

#[test]
fn real_writers_are_matched_and_colleagues_are_not_accused() {
    for corpus in ["guardian", "student-paper"] {
        let Some(authors) = real(corpus) else { return eprintln!("skipped: set INKPRINT_DATA to test on real text") };
        let trial = |known: usize, writer: usize| json!({"op": "compare", "known": authors[known][..3], "questioned": authors[writer][3]});
        let replies =
            batch(&(0..30).flat_map(|author| [trial(author, author), trial(author, author + 1)]).collect::<Vec<_>>());
        let ranked =
            replies.chunks(2).filter(|pair| number(&pair[0]["log10_lr"]) > number(&pair[1]["log10_lr"])).count();
        let wrong =
            replies.chunks(2).filter(|pair| pair[0]["verdict"] == "different" || pair[1]["verdict"] == "same").count();
        assert!(ranked >= 24 && wrong <= 2, "{corpus}: of 30, {ranked} ranked rightly and {wrong} got a wrong verdict");
    }
}
