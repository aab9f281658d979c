//! What is asked of the engine and what it answers, on the command line and in the page alike.

mod checks;
mod highlighting;
mod history;
pub mod markup;
mod reply;
mod request;
pub mod wording;
pub mod worker;

pub use checks::*;
pub use highlighting::*;
pub use history::*;
pub use reply::*;
pub use request::*;

/// The fewest words of a writer's own that get a verdict.
pub const FEWEST_WORDS: usize = 40;
