//! The built binary and the built page, used as a person would use them. `cargo xtask test` builds both first.

mod access;
mod accuracy;
mod checks;
mod command_line;
mod evidence;
mod highlight;
mod newsroom;
mod page;
mod papers;
mod privacy;
mod protocol;
mod story;
mod texts;
mod tiny;
mod training;
mod upgrade;
mod wiki;

use inkprint_tests::{browser, command};
