//! Builds the page as a folder of static files.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

/// The page's script and the worker's. `reportError` lets the page hear that the worker could not start.
const START_SCRIPTS: [(&str, &str); 2] = [
    ("start.js", "import init from './inkprint-page.js';\ninit();\n"),
    (
        "start-worker.js",
        "importScripts('inkprint-worker.js');\n\
         wasm_bindgen({ module_or_path: 'inkprint-worker_bg.wasm' }).catch(reportError);\n",
    ),
];

pub fn build(shell: &Shell, model: Option<&Path>) -> Result<PathBuf> {
    let model = model.map_or_else(|| Ok(shell.current_dir().join("models/inkprint")), std::path::absolute)?;
    ensure!(model.join("manifest.json").is_file(), "{} is not a model: it has no manifest.json", model.display());
    tools::for_page(shell)?;
    // Trunk reads NO_COLOR as true or false, and refuses the usual 1.
    cmd!(shell, "trunk build --skip-version-check").env_remove("NO_COLOR").run()?;

    let dist = shell.current_dir().join("dist");
    START_SCRIPTS.iter().try_for_each(|(name, script)| shell.write_file(dist.join(name), script))?;
    let headers = xtask::headers().map(|(name, value)| format!("  {name}: {value}\n"));
    shell.write_file(dist.join("_headers"), format!("/*\n{}", headers.concat()))?;
    let copy = shell.create_dir(dist.join("model"))?;
    // Only the model's own files: whatever else is in its folder is not for publishing.
    let manifest: serde_json::Value = serde_json::from_str(&shell.read_file(model.join("manifest.json"))?)?;
    for name in manifest["files"]
        .as_object()
        .into_iter()
        .flat_map(|files| files.keys())
        .map(String::as_str)
        .chain(["manifest.json"])
    {
        shell.copy_file(model.join(name), &copy)?;
    }
    Ok(dist)
}
