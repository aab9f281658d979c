//! Every change to a draft goes through here, so that no answer outlives its texts and no click loses one.

mod asking;
mod intake;

use std::sync::Arc;

use inkprint_protocol::case::{Desk, Draft, Figures, Job, Shelf};
use inkprint_protocol::{Passage, Pin};
use leptos::prelude::*;

use crate::client::{Client, Outcome};
pub use asking::Asking;
pub use intake::{Destination, Intake};

#[derive(Clone, Copy)]
pub struct Editor {
    pub job: Job,
    pub client: Client,
    pub draft: ReadSignal<Draft>,
    pub asking: Asking,
    pub intake: Intake,
    /// The place of the sentence that the reader last went to.
    pub chosen: RwSignal<Option<usize>>,
    /// The document whose passages are being looked through.
    pub reviewed: RwSignal<Option<(Shelf, usize)>>,
    /// Those of the case that was opened, until its texts change.
    pub saved_figures: RwSignal<Option<Figures>>,
    set_draft: WriteSignal<Draft>,
    /// The last draft that can be had again after the page is closed.
    kept: StoredValue<Draft>,
    earlier: RwSignal<Vec<Draft>>,
    /// Whether the draft holds typing that `earlier` does not.
    is_typed: StoredValue<bool>,
}

impl Editor {
    pub fn new(job: Job, client: Client) -> Self {
        let (draft, set_draft) = signal(Draft::empty(job));
        let editor = Self {
            job,
            client,
            draft,
            asking: Asking::new(job, draft, client),
            intake: Intake::default(),
            chosen: RwSignal::default(),
            reviewed: RwSignal::default(),
            saved_figures: RwSignal::default(),
            set_draft,
            kept: StoredValue::default(),
            earlier: RwSignal::default(),
            is_typed: StoredValue::default(),
        };
        // No answer outlives the model that gave it.
        Effect::watch(move || client.has_own_model.track(), move |_, _, _| editor.forget_answer(), false);
        Effect::new(move || {
            if let Outcome::Traced(history) = editor.asking.outcome.get() {
                editor.edit_undoably(|draft| *draft = Draft::of_history((*history).clone()));
                editor.ask();
            }
        });
        editor
    }

    pub fn ask(self) {
        self.forget_answer();
        self.asking.ask();
    }

    pub fn repin(self, change: impl FnOnce(&mut Vec<Pin>)) {
        self.set_draft.update(|draft| change(&mut draft.pins));
        self.is_typed.set_value(true);
        self.saved_figures.set(None);
        self.asking.ask_again();
    }

    fn forget_answer(self) {
        self.asking.forget();
        self.chosen.set(None);
    }

    pub fn edit(self, change: impl FnOnce(&mut Draft)) {
        self.set_draft.update(change);
        self.is_typed.set_value(true);
        self.saved_figures.set(None);
        self.forget_answer();
    }

    pub fn toggle(self, (shelf, place): (Shelf, usize), passages: impl IntoIterator<Item = Passage>) {
        self.edit(|draft| {
            let text = &mut Arc::make_mut(&mut draft.shelf_mut(shelf)[place]).text;
            passages.into_iter().for_each(|passage| text.toggle(passage));
        });
    }

    /// For changes that throw text away.
    pub fn edit_undoably(self, change: impl FnOnce(&mut Draft)) {
        let before = self.draft.get_untracked();
        if !before.is_blank() {
            self.earlier.write().push(before);
        }
        self.rearrange(change);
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
        self.rearrange(|draft| *draft = before);
    }

    /// Places may change, so files on their way to one could reach the wrong person.
    fn rearrange(self, change: impl FnOnce(&mut Draft)) {
        self.intake.stop();
        self.edit(change);
        self.is_typed.set_value(false);
    }

    /// A saved desk or an example.
    pub fn open(self, Desk { draft, figures, .. }: Desk) {
        self.intake.problems.set(Vec::new());
        self.edit_undoably(|own| *own = draft);
        self.note_as_kept();
        if figures.is_some() {
            self.saved_figures.set(figures);
            self.ask();
        }
    }

    pub fn desk(self) -> Desk {
        let figures = self.asking.answer.get_untracked().map(|answer| answer.figures());
        Desk {
            job: self.job,
            draft: self.draft.get_untracked(),
            figures: figures.or(self.saved_figures.get_untracked()),
        }
    }

    pub fn note_as_kept(self) {
        self.kept.set_value(self.draft.get_untracked());
    }

    pub fn is_unsaved(self) -> bool {
        self.draft.with_untracked(|draft| !draft.is_blank() && *draft != *self.kept.read_value())
    }
}
