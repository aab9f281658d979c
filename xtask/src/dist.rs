//! Builds the page as a folder of static files.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

pub fn build(shell: &Shell, model: Option<&Path>) -> Result<PathBuf> {
    let model = model.map_or_else(|| Ok(shell.current_dir().join("models/inkprint")), std::path::absolute)?;
    ensure!(model.join("manifest.json").is_file(), "{} is not a model: it has no manifest.json", model.display());
    tools::for_page(shell)?;
    // Trunk reads NO_COLOR as true or false, and refuses the usual 1.
    cmd!(shell, "trunk build --skip-version-check").env_remove("NO_COLOR").run()?;

    let dist = shell.current_dir().join("dist");
    xtask::site::assemble(&shell.current_dir().join(xtask::site::BUILT), &model, &dist)?;
    Ok(dist)
}
