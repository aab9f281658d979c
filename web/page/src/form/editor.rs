//! Every change to a draft goes through here, so that no answer outlives its texts and no click loses one.

use leptos::prelude::*;

use crate::client::Outcome;
use crate::draft::Draft;

#[derive(Clone, Copy)]
pub struct Editor {
    pub draft: ReadSignal<Draft>,
    pub outcome: RwSignal<Outcome>,
    set_draft: WriteSignal<Draft>,
    earlier: RwSignal<Vec<Draft>>,
    /// Whether the draft holds typing that `earlier` does not.
    is_typed: StoredValue<bool>,
}

impl Editor {
    pub fn new(draft: Draft) -> Self {
        let (draft, set_draft) = signal(draft);
        Self {
            draft,
            set_draft,
            outcome: RwSignal::new(Outcome::Unasked),
            earlier: RwSignal::default(),
            is_typed: StoredValue::new(false),
        }
    }

    pub fn edit(self, change: impl FnOnce(&mut Draft)) {
        self.set_draft.update(change);
        self.is_typed.set_value(true);
        self.outcome.set(Outcome::Unasked);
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
