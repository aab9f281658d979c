//! Lays the built page and a model out as a site.
//!
//! All but a few files stand in two folders that are named by their hashes, so a page only ever meets its own.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use xshell::Shell;

/// Where Trunk leaves its output, from the workspace's root.
pub const BUILT: &str = "target/page";
const INDEX: &str = "index.html";
const SERVICE_WORKER: &str = "service-worker.js";
/// Their addresses never change. In them, `_code_` and `_model_` stand for the two folders.
const AT_ROOT: [&str; 3] = [INDEX, "manifest.webmanifest", "privacy.html"];
/// Only a browser with a GPU downloads these. Offline it may have to go on with the CPU.
const OPTIONAL: &str = "inkprint-gpu-worker";

type Files = BTreeMap<String, Vec<u8>>;

/// Replaces whatever is in `into`.
pub fn assemble(built: &Path, model: &Path, into: &Path) -> Result<()> {
    let shell = Shell::new()?;
    let read = |folder: &Path, name: &str| anyhow::Ok((name.to_owned(), shell.read_binary_file(folder.join(name))?));
    let paths = shell.read_dir(built)?;
    let names = paths.iter().filter(|path| path.is_file()).filter_map(|path| path.file_name()?.to_str());
    let mut code: Files = names.map(|name| read(built, name)).collect::<Result<_>>()?;
    let mut text = |name: &str| {
        anyhow::Ok(String::from_utf8(code.remove(name).with_context(|| format!("{name} was not built"))?)?)
    };
    let (service_worker, pages) = (text(SERVICE_WORKER)?, AT_ROOT.map(text));

    // Only the model's own files: whatever else is in its folder is not for publishing.
    let manifest: serde_json::Value = serde_json::from_str(&shell.read_file(model.join("manifest.json"))?)?;
    let names = manifest["files"].as_object().into_iter().flat_map(|files| files.keys()).map(String::as_str);
    let model: Files = names.chain(["manifest.json"]).map(|name| read(model, name)).collect::<Result<_>>()?;

    let (code_folder, model_folder) = (format!("app-{}", hash(&code)), format!("model-{}", hash(&model)));
    let mut site = Files::new();
    for (name, page) in AT_ROOT.into_iter().zip(pages) {
        site.insert(name.to_owned(), page?.replace("_code_", &code_folder).replace("_model_", &model_folder).into());
    }
    for (folder, files) in [(code_folder, code), (model_folder, model)] {
        site.extend(files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
    }
    site.insert(SERVICE_WORKER.to_owned(), service_worker.replace("_release_", &release(&site)).into());
    let headers = crate::headers().map(|(name, value)| format!("  {name}: {value}\n"));
    site.insert("_headers".to_owned(), format!("/*\n{}", headers.concat()).into());

    shell.remove_path(into)?;
    site.iter().try_for_each(|(name, bytes)| Ok(shell.write_file(into.join(name), bytes)?))
}

/// What the service worker is to keep, as JSON.
fn release(site: &Files) -> String {
    let integrity = |(name, bytes): (&String, &Vec<u8>)| {
        let address = if name == INDEX { "./" } else { name };
        (address.to_owned(), format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes))))
    };
    let integrities: BTreeMap<String, String> =
        site.iter().filter(|(name, _)| !name.contains(OPTIONAL)).map(integrity).collect();
    format!("{:#}", serde_json::json!({"version": hash(site), "integrities": integrities}))
}

fn hash(files: &Files) -> String {
    let digest =
        files.iter().fold(Sha256::new(), |digest, (name, bytes)| digest.chain_update(name).chain_update(bytes));
    hex::encode(&digest.finalize()[..6])
}
