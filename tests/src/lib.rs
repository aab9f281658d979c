//! Drives the built binary and the built page, for the end-to-end tests and for the benchmark.

pub mod browser;
pub mod command;
