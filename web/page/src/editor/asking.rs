//! One desk's question, its answer, and then the answer's evidence.

use std::sync::Arc;

use inkprint_protocol::Reply;
use inkprint_protocol::case::{Answer, Draft, Job};
use leptos::prelude::*;
use web_sys::File;

use crate::client::{Client, Outcome, Task};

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
        Effect::new(move || {
            if let Outcome::Answered(reply) = outcome.get() {
                let (draft, reply, model) = (draft.get_untracked(), (*reply).clone(), client.model());
                let answer = Answer { job, draft, reply, evidence: None, model };
                answer.explanation().into_iter().for_each(|request| client.send(Task::Ask(request), explained));
                asking.answer.set(Some(answer.into()));
            }
        });
        asking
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
