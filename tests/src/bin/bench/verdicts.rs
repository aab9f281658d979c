//! From paste to verdict.

use crate::stopwatch::{compare, evidence, warm};
use crate::{Corpus, Peer, median, row};

const RUNS: usize = 3;

pub fn time(corpus: &mut Corpus, peer: Option<&Peer>) {
    let texts = [1000, 10_000].map(|words| (words, [(); RUNS].map(|()| corpus.take(words))));
    let ours = [1, 2].map(|workers| {
        let page = warm(&format!("?workers={workers}"));
        let timed = |text: &String| (compare(&page, text), evidence(&page)).0;
        texts.each_ref().map(|(_, texts)| median(texts.iter().map(timed)))
    });
    for (size, (words, texts)) in texts.iter().enumerate() {
        let theirs = peer.map(|peer| texts.each_ref().map(|text| peer.embeds(text)));
        for (place, workers) in ["one worker", "two workers"].iter().enumerate() {
            let theirs = theirs.map(|runs| ("the peer, only embedding", median(runs.map(|run| run[place]))));
            row(&format!("Paste to verdict, {words} words, {workers}"), "ms", ours[place][size], theirs);
        }
    }
    row("One worker, 10000 words", "ms", ours[0][1], Some(("two workers", ours[1][1])));

    let page = warm("");
    let twice = |_| {
        let text = corpus.take(5000);
        let (first, habits) = (compare(&page, &text), evidence(&page));
        let again = (compare(&page, &text.replacen(" the ", " our ", 1)), evidence(&page)).0;
        [first, habits, again]
    };
    let runs: Vec<[f64; 3]> = (0..RUNS).map(twice).collect();
    let [first, habits, again] = [0, 1, 2].map(|part| median(runs.iter().map(|run| run[part])));
    row("Again after an edit, 5000 words", "ms", again, Some(("the first run", first)));
    row("Habits and a second opinion, 5000 words", "ms", habits, Some(("the verdict", first)));
}
