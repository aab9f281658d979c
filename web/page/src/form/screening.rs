//! Keeps track of what would be judged of one document.

use std::sync::Arc;
use std::time::Duration;

use inkprint_protocol::{Document, Reply, Request, Screening};
use leptos::prelude::*;

use crate::client::{Client, Outcome, Task};

/// Asks once the document has stood still for `pause`. The last screening stays while only marks change.
pub fn screen(
    client: Client,
    document: Memo<Option<Arc<Document>>>,
    pause: Duration,
) -> RwSignal<Option<Arc<Screening>>> {
    let (outcome, screening) = (RwSignal::new(Outcome::Unasked), RwSignal::new(None));
    let on_change = move |now: &Option<Arc<Document>>,
                          before: Option<&Option<Arc<Document>>>,
                          timer: Option<Option<TimeoutHandle>>| {
        timer.flatten().inspect(|timer| timer.clear());
        outcome.set(Outcome::Unasked);
        if now.as_ref().map(|own| &own.text.text) != before.and_then(Option::as_ref).map(|own| &own.text.text) {
            screening.set(None);
        }
        let document = now.clone().filter(|document| !document.text.is_blank())?;
        let ask = move || client.send(Task::Ask(Request::Screen { text: document.text.clone() }), outcome);
        set_timeout_with_handle(ask, pause).ok()
    };
    Effect::watch(move || document.get(), on_change, true);
    Effect::new(move || {
        if let Outcome::Answered(reply) = outcome.get()
            && let Reply::Screening(own) = &*reply
        {
            screening.set(Some(Arc::new(own.clone())));
        }
    });
    screening
}
