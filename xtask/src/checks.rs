//! Everything that has to pass, with the quickest checks first.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::dist;
use crate::tools::{self, WASM};

/// The crates that run only in a browser.
const WEB: [&str; 5] =
    ["inkprint-page", "inkprint-gpu-worker", "inkprint-worker", "inkprint-file-worker", "inkprint-spawn"];

pub fn run(shell: &Shell) -> Result<()> {
    let [chromium, firefox] = [tools::program(shell, &tools::CHROMIUM)?, tools::program(shell, &tools::FIREFOX)?];
    let npm = tools::program(shell, &tools::NPM)?;
    tools::for_lints(shell)?;
    tools::for_page(shell)?;

    {
        let _in_web = shell.push_dir("web");
        cmd!(shell, "{npm} ci --no-audit --no-fund").run()?;
        cmd!(shell, "{npm} exec -- biome lint --error-on-warnings").run()?;
        cmd!(shell, "{npm} exec -- tsc").run()?;
    }
    cmd!(shell, "cargo fmt --all --check").run()?;
    let [web, excluded] = ["package", "exclude"].map(|option| WEB.map(|name| format!("--{option}={name}")));
    cmd!(shell, "cargo clippy --locked --workspace {excluded...} --all-targets --all-features -- -D warnings").run()?;
    // In the page's own profile, so that its build reuses the macros.
    cmd!(shell, "cargo clippy --locked {web...} --all-targets --profile web --target {WASM} -- -D warnings").run()?;

    // Built together, the binary and the unit tests share one build of Burn.
    let native = &["inkprint", "inkprint-engine", "inkprint-protocol", "inkprint-reader"]
        .map(|name| format!("--package={name}"));
    cmd!(shell, "cargo build --locked --release {native...} --bins --tests").run()?;
    cmd!(shell, "cargo test --locked --release {native...}").run()?;
    dist::build(shell, None)?;
    Ok(cmd!(shell, "cargo test --locked -p inkprint-tests -p xtask")
        .env("INKPRINT", tools::binary(shell)?)
        .env("CHROME", chromium)
        .env("FIREFOX", firefox)
        .run()?)
}
