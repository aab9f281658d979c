//! What is asked of the engine and what it answers, on the command line and in the page alike.

pub mod case;
mod checks;
mod document;
mod evidence;
pub mod export;
mod highlighting;
mod history;
mod map;
pub mod markup;
mod reply;
mod request;
mod text;
pub mod wording;
pub mod worker;

pub use checks::*;
pub use document::*;
pub use evidence::*;
pub use highlighting::*;
pub use history::*;
pub use map::*;
pub use reply::*;
pub use request::*;
pub use text::*;

/// The fewest words of a writer's own that get a verdict.
pub const FEWEST_WORDS: usize = 40;
