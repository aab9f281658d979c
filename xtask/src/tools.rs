//! Finds the tools that the chores need, and installs those that are missing.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub const WASM: &str = "wasm32-unknown-unknown";
/// The latest that conda-forge has ready-built, which saves a cold run of the tests several minutes.
const TRUNK_VERSION: &str = "0.21.14";

/// A program that the tests need.
pub struct Program {
    /// The variable that may give its path.
    variable: &'static str,
    debian_package: &'static str,
    usual_places: &'static [&'static str],
}

pub const CHROMIUM: Program = Program {
    variable: "CHROME",
    debian_package: "chromium",
    usual_places: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ],
};
pub const FIREFOX: Program = Program {
    variable: "FIREFOX",
    debian_package: "firefox-esr",
    usual_places: &[
        "firefox",
        "firefox-esr",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ],
};
pub const NPM: Program = Program { variable: "NPM", debian_package: "npm", usual_places: &["npm"] };

/// Where a release build puts the command.
pub fn binary(shell: &Shell) -> Result<PathBuf> {
    Ok(target_folder(shell)?.join(format!("release/inkprint{}", env::consts::EXE_SUFFIX)))
}

pub fn target_folder(shell: &Shell) -> Result<PathBuf> {
    let metadata: serde_json::Value =
        serde_json::from_str(&cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?)?;
    Ok(metadata["target_directory"].as_str().context("Cargo names no target folder")?.into())
}

/// The wasm target, Trunk, and the wasm-bindgen that matches the lock file.
pub fn for_page(shell: &Shell) -> Result<()> {
    if !shell.path_exists(cmd!(shell, "rustc --print target-libdir --target {WASM}").read()?) {
        cmd!(shell, "rustup target add {WASM}")
            .run()
            .with_context(|| format!("install Rust's standard library for {WASM}"))?;
    }
    let lock: toml::Table = shell.read_file("Cargo.lock")?.parse()?;
    let bindgen = lock["package"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|package| package["name"].as_str() == Some("wasm-bindgen"));
    let bindgen_version =
        bindgen.and_then(|package| package["version"].as_str()).context("Cargo.lock has no wasm-bindgen")?;

    let root = target_folder(shell)?.join("tools");
    let path = shell.var_os("PATH").unwrap_or_default();
    shell.set_var("PATH", env::join_paths([root.join("bin")].into_iter().chain(env::split_paths(&path)))?);
    for (program, package, version) in
        [("trunk", "trunk", TRUNK_VERSION), ("wasm-bindgen", "wasm-bindgen-cli", bindgen_version)]
    {
        if !cmd!(shell, "{program} --version")
            .ignore_stderr()
            .read()
            .is_ok_and(|found| found.split_whitespace().any(|word| word == version))
        {
            eprintln!("Installing {package} {version} into {}. This takes a few minutes, once.", root.display());
            // Unoptimised, they build several times sooner and are still quick enough.
            let install = cmd!(
                shell,
                "cargo install {package} --version {version} --bin {program} --locked --debug --config profile.dev.debug=false --root {root}"
            );
            install.run().with_context(|| format!("install {package} {version}, and put {program} on the PATH"))?;
        }
    }
    Ok(())
}

pub fn for_lints(shell: &Shell) -> Result<()> {
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if cmd!(shell, "cargo {command} --version").ignore_stderr().read().is_err() {
            cmd!(shell, "rustup component add {component}")
                .run()
                .with_context(|| format!("install Rust's {component}"))?;
        }
    }
    Ok(())
}

/// Only root can install it; anyone else is told how.
pub fn program(shell: &Shell, &Program { variable, debian_package, usual_places }: &Program) -> Result<PathBuf> {
    let find = || {
        env::var_os(variable)
            .map(PathBuf::from)
            .or_else(|| usual_places.iter().find_map(|name| which::which(name).ok()))
    };
    if find().is_none() && which::which("apt-get").is_ok() && cmd!(shell, "id -u").read()? == "0" {
        cmd!(shell, "apt-get update").run()?;
        cmd!(shell, "apt-get install --yes --no-install-recommends {debian_package}")
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
    }
    find().with_context(|| {
        let name = usual_places[0];
        format!("the tests need {name}: install it (on Debian, `sudo apt-get install {debian_package}`), or set {variable} to its path")
    })
}
