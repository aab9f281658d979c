//! Inkprint's engine. It touches no file, network or DOM, and builds natively and for wasm32.
//!
//! Text flows one way: [`prepare`] → [`encode`] → [`screen`] → [`profile`] → [`judge`] → [`explain`].

pub mod arithmetic;
pub mod encode;
mod engine;
mod error;
pub mod explain;
pub mod judge;
pub mod model;
pub mod network;
pub mod prepare;
pub mod profile;
pub mod screen;
pub mod seams;
pub mod vector;
pub mod wiki;

pub use engine::Engine;
pub use error::{Error, Result};
