//! Everything that has to pass, with the quickest checks first.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::dist;
use crate::tools::{self, WASM};

pub fn run(shell: &Shell) -> Result<()> {
    let browser = tools::browser(shell)?;
    tools::for_lints(shell)?;
    tools::for_page(shell)?;

    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings").run()?;
    cmd!(shell, "cargo clippy --locked -p inkprint-page -p inkprint-worker --target {WASM} -- -D warnings").run()?;
    // The GPU trainers cannot run everywhere, but they must at least compile and link.
    cmd!(shell, "cargo build --locked -p inkprint --all-features").run()?;

    // Built together, the binary and the unit tests share one build of Burn.
    let native = ["--locked", "--release", "-p", "inkprint", "-p", "inkprint-engine", "-p", "inkprint-protocol"];
    cmd!(shell, "cargo build {native...} --bins --tests").run()?;
    cmd!(shell, "cargo test {native...}").run()?;
    dist::build(shell, None)?;
    Ok(cmd!(shell, "cargo test --locked -p inkprint-page -p inkprint-tests -p xtask")
        .env("INKPRINT", tools::binary(shell)?)
        .env("CHROME", browser)
        .run()?)
}
