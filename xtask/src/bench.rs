//! Builds what is to be timed, and runs the benchmark in `tests/`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{dist, tools};

pub fn run(shell: &Shell, arguments: &[String]) -> Result<()> {
    let chromium = tools::program(shell, &tools::CHROMIUM)?;
    cmd!(shell, "cargo build --locked --release -p inkprint").run()?;
    dist::build(shell, None)?;
    let (target, wasm) = (tools::target_folder(shell)?, tools::WASM);
    cmd!(shell, "cargo build --locked -p inkprint-worker --example runtime --profile web --target {wasm}").run()?;
    let runtime = target.join(wasm).join("web/examples/runtime.wasm");
    cmd!(shell, "wasm-bindgen --target web --no-typescript --out-dir target/runtime {runtime}").run()?;
    // The paths start from where the user is.
    let (here, manifest) = (Shell::new()?, shell.current_dir().join("Cargo.toml"));
    let bench = cmd!(here, "cargo run --quiet --locked --manifest-path {manifest} -p inkprint-tests -- {arguments...}");
    Ok(bench.env("INKPRINT", tools::binary(shell)?).env("CHROME", chromium).run()?)
}
