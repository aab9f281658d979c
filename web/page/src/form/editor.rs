//! Every change to a draft goes through here, so that no answer outlives its texts and no click loses one.

use inkprint_protocol::Pin;
use leptos::prelude::*;
use web_sys::File;

use crate::client::{Client, Outcome, Task};
use crate::draft::Draft;
use crate::job::Job;

#[derive(Clone, Copy)]
pub struct Editor {
    pub draft: ReadSignal<Draft>,
    pub outcome: RwSignal<Outcome>,
    /// The place of the sentence that the reader last went to.
    pub chosen: RwSignal<Option<usize>>,
    /// The question with other pins. The document stays in view until that is answered.
    repinned: RwSignal<Outcome>,
    job: Job,
    client: Client,
    set_draft: WriteSignal<Draft>,
    earlier: RwSignal<Vec<Draft>>,
    /// Whether the draft holds typing that `earlier` does not.
    is_typed: StoredValue<bool>,
}

impl Editor {
    pub fn new(job: Job, client: Client) -> Self {
        let (draft, set_draft) = signal(Draft::empty(job));
        let [outcome, repinned] = [(); 2].map(|()| RwSignal::new(Outcome::Unasked));
        let (chosen, earlier, is_typed) = (RwSignal::default(), RwSignal::default(), StoredValue::new(false));
        let editor = Self { draft, outcome, chosen, repinned, job, client, set_draft, earlier, is_typed };
        // No answer outlives the model that gave it.
        Effect::watch(move || client.has_own_model.track(), move |_, _, _| editor.forget_answer(), false);
        Effect::new(move || {
            if let news @ (Outcome::Answered(_) | Outcome::Failed(_)) = repinned.get() {
                outcome.set(news);
            }
        });
        Effect::new(move || {
            if let Outcome::Traced(history) = outcome.get() {
                editor.edit_undoably(|draft| *draft = Draft::of_history((*history).clone()));
                editor.ask();
            }
        });
        editor
    }

    pub fn ask(self) {
        self.forget_answer();
        self.send(self.outcome);
    }

    pub fn trace(self, export: File) {
        self.forget_answer();
        self.client.send(Task::Trace(export), self.outcome);
    }

    pub fn repin(self, change: impl FnOnce(&mut Vec<Pin>)) {
        self.set_draft.update(|draft| change(&mut draft.pins));
        self.is_typed.set_value(true);
        self.send(self.repinned);
    }

    pub fn is_repinning(self) -> bool {
        matches!(*self.repinned.read(), Outcome::Waiting { .. })
    }

    fn send(self, outcome: RwSignal<Outcome>) {
        match self.draft.with_untracked(|draft| draft.request(self.job)) {
            Ok(request) => self.client.send(Task::Ask(request), outcome),
            Err(missing) => outcome.set(Outcome::Failed(missing.to_owned())),
        }
    }

    fn forget_answer(self) {
        self.outcome.set(Outcome::Unasked);
        self.repinned.set(Outcome::Unasked);
        self.chosen.set(None);
    }

    pub fn edit(self, change: impl FnOnce(&mut Draft)) {
        self.set_draft.update(change);
        self.is_typed.set_value(true);
        self.forget_answer();
    }

    /// For changes that throw text away.
    pub fn edit_undoably(self, change: impl FnOnce(&mut Draft)) {
        let before = self.draft.get_untracked();
        if !before.is_blank() {
            self.earlier.write().push(before);
        }
        self.edit(change);
        self.is_typed.set_value(false);
    }

    pub fn can_undo(self) -> bool {
        !self.earlier.read().is_empty()
    }

    /// What was typed since is kept too: going back far enough comes round to it.
    pub fn undo(self) {
        let Some(before) = self.earlier.write().pop() else { return };
        if self.is_typed.get_value() {
            self.earlier.write().insert(0, self.draft.get_untracked());
        }
        self.edit(|draft| *draft = before);
        self.is_typed.set_value(false);
    }
}
