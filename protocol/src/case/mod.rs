//! The user's work: what they gathered, what came of it, and the file that keeps both.

mod answer;
mod draft;
mod file;
mod sorting;

pub use answer::Answer;
pub use draft::{Documents, Draft, Job, KNOWN_WRITER, Shelf, Writer, texts};
pub use file::{Case, Desk, Figures};
pub use sorting::{by_writer, of_one_writer};
