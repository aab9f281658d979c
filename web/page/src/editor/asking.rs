//! One desk's question, its answer, and then the answer's evidence.

use std::sync::Arc;
use std::time::Duration;

use inkprint_protocol::Reply;
use inkprint_protocol::case::{Answer, Draft, Job};
use inkprint_protocol::worker::Status;
use leptos::prelude::*;
use web_sys::File;

use crate::client::{Client, Outcome, Task};

const TYPING_PAUSE: Duration = Duration::from_millis(100);
/// The engine's cache holds the sentences of more text than this.
const MOST_BYTES_AHEAD: usize = 1_500_000;

#[derive(Clone, Copy)]
pub struct Asking {
    pub outcome: RwSignal<Outcome>,
    pub answer: RwSignal<Option<Arc<Answer>>>,
    /// The question with other pins. The document stays in view until that is answered.
    pub repinned: RwSignal<Outcome>,
    /// Evidence takes longer than a verdict, so it is asked for once that is shown.
    pub explained: RwSignal<Outcome>,
    job: Job,
    draft: ReadSignal<Draft>,
    client: Client,
}

impl Asking {
    pub fn new(job: Job, draft: ReadSignal<Draft>, client: Client) -> Self {
        let [outcome, repinned, explained] = [(); 3].map(|()| RwSignal::default());
        let asking = Self { outcome, answer: RwSignal::default(), repinned, explained, job, draft, client };
        Effect::new(move || {
            if let news @ (Outcome::Answered(_) | Outcome::Failed(_)) = repinned.get() {
                outcome.set(news);
            }
        });
        let show = move || {
            if let Outcome::Answered(reply) = outcome.get_untracked() {
                let (draft, reply, model) = (draft.get_untracked(), (*reply).clone(), client.model());
                let answer = Answer { job, draft, reply, evidence: None, model };
                answer.explanation().into_iter().for_each(|request| client.send(Task::Ask(request), explained));
                asking.answer.set(Some(answer.into()));
            }
        };
        // In a task of its own, for a long reply has taken a while to arrive.
        Effect::new(move || {
            if matches!(*outcome.read(), Outcome::Answered(_)) {
                set_timeout(show, Duration::ZERO);
            }
        });
        // It stays true, so that work which was cancelled does not start again with the worker.
        let is_ready = Memo::new(move |was| was == Some(&true) || matches!(*client.status.read(), Status::Ready(..)));
        Effect::new(move |timer: Option<Option<TimeoutHandle>>| {
            timer.flatten().inspect(|timer| timer.clear());
            let is_due = !draft.read().is_blank() && is_ready.get();
            is_due.then(|| set_timeout_with_handle(move || asking.work_ahead(), TYPING_PAUSE).ok()).flatten()
        });
        asking
    }

    /// Starts on the texts before they are asked about.
    fn work_ahead(self) {
        let draft = self.draft.read_untracked();
        if draft.documents().map(|document| document.text.len()).sum::<usize>() <= MOST_BYTES_AHEAD {
            self.client.expect(draft.documents().map(|document| document.text.clone()).collect());
        }
    }

    pub fn ask(self) {
        self.send(self.outcome);
    }

    pub fn ask_again(self) {
        self.send(self.repinned);
    }

    pub fn trace(self, export: File) {
        self.forget();
        self.client.send(Task::Trace(export), self.outcome);
    }

    fn send(self, outcome: RwSignal<Outcome>) {
        match self.draft.with_untracked(|draft| draft.request(self.job)) {
            Ok(request) => self.client.send(Task::Ask(request), outcome),
            Err(missing) => outcome.set(Outcome::Failed(missing)),
        }
    }

    pub fn forget(self) {
        [self.outcome, self.repinned, self.explained].iter().for_each(|outcome| outcome.set(Outcome::Unasked));
        self.answer.set(None);
    }

    /// With its evidence, if that has come.
    pub fn whole_answer(self) -> Option<Answer> {
        let mut answer = Answer::clone(&*self.answer.get()?);
        if let Outcome::Answered(reply) = self.explained.get()
            && let Reply::Evidence(evidence) = &*reply
        {
            answer.evidence = Some(evidence.clone());
        }
        Some(answer)
    }
}
