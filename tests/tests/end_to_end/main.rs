//! The built binary and the built page, used as a person would use them. `cargo xtask test` builds both first.

mod accuracy;
mod browser;
mod checks;
mod command;
mod command_line;
mod highlight;
mod newsroom;
mod page;
mod protocol;
mod texts;
mod tiny;
mod training;
mod upgrade;
mod wiki;
