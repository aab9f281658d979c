//! Which of a text's passages would be judged? The network is not needed for that.

use std::sync::Arc;

use inkprint_protocol::{Passage, Screening, Text};

use super::Engine;
use crate::encode::Encoded;
use crate::prepare::{Sentence, oddities};
use crate::screen::Body;

impl Engine {
    pub(super) fn screening(&self, text: &Text, sentences: Vec<Sentence>) -> Screening {
        let blank = Arc::default();
        let texts =
            [sentences.into_iter().map(|sentence| Encoded { sentence, encoding: Arc::clone(&blank) }).collect()];
        let extent = Body::alone(&texts, &self.profiler.lexicon).extent;
        let mut passages = Vec::new();
        let mut add = |start: usize, end: usize, why| {
            let passage = text[start..end].trim_start();
            passages.extend((!passage.is_empty()).then(|| Passage {
                start: end - passage.len(),
                end: end - passage.len() + passage.trim_end().len(),
                why,
            }));
        };
        for Encoded { sentence: Sentence { span, .. }, .. } in &texts[0] {
            let (asides, mut done) = (&extent.set_aside, span.start);
            let later = &asides[asides.partition_point(|aside| aside.end <= span.start)..];
            for aside in later.iter().take_while(|aside| aside.start < span.end) {
                add(done, aside.start.max(done), None);
                add(aside.start.max(done), aside.end.min(span.end), Some(aside.why));
                done = aside.end.min(span.end);
            }
            add(done, span.end, None);
        }
        Screening { passages, extent, oddities: oddities::find(text) }
    }
}
