//! Small controls that know nothing of authorship.

mod chooser;
mod dialog;
mod paged;
mod waiting;

pub use chooser::{Choice, Chooser};
pub use dialog::Dialog;
pub use paged::Paged;
pub use waiting::Waiting;
