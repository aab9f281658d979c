//! Files of a base model, from a folder or from the Hugging Face Hub.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ureq::tls::{RootCerts, TlsConfig};

use crate::files::write_atomically;
use crate::progress;

/// `model` is a folder, absolute or below `data`, or else a name on the Hub.
pub fn file(model: &str, name: &str, data: &Path) -> Result<Vec<u8>> {
    let folder = data.join(model);
    let path = if folder.is_dir() { folder.join(name) } else { download(model, name)? };
    std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn download(model: &str, name: &str) -> Result<PathBuf> {
    let is_name = |part: &str| {
        part.starts_with(char::is_alphanumeric) && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    ensure!(
        model.split('/').all(is_name),
        "the base model {model} is neither a folder nor a name on the Hugging Face Hub"
    );
    let home = env::var_os("HF_HOME")
        .map(PathBuf::from)
        .or_else(dirs::cache_dir)
        .context("there is no cache folder: set HF_HOME")?;
    let path = home.join("inkprint").join(model).join(name);
    if path.is_file() {
        return Ok(path);
    }
    let offline = env::var("HF_HUB_OFFLINE")
        .is_ok_and(|value| ["1", "true", "yes", "on"].contains(&value.to_lowercase().as_str()));
    ensure!(!offline, "{model} has not been downloaded, and HF_HUB_OFFLINE is set");

    let endpoint = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
    let patience = env::var("HF_HUB_DOWNLOAD_TIMEOUT").ok().and_then(|seconds| seconds.parse().ok()).unwrap_or(60);
    let patience = Some(std::time::Duration::from_secs(patience));
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let agent = ureq::Agent::config_builder()
        .tls_config(tls)
        .timeout_connect(patience)
        .timeout_recv_response(patience)
        .build()
        .new_agent();
    let mut request = agent.get(format!("{}/{model}/resolve/main/{name}", endpoint.trim_end_matches('/')));
    if let Ok(token) = env::var("HF_TOKEN") {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    let body = request
        .call()
        .with_context(|| format!("{model} is not a folder, and its {name} cannot be downloaded from {endpoint}"))?
        .into_body();
    let bar = progress::bar(&format!("Downloading {name}"), body.content_length().unwrap_or(0) as usize);
    write_atomically(&path, bar.wrap_read(body.into_reader()))?;
    Ok(path)
}
