//! Fetches the model from the page's own origin. These are the only requests that the worker makes.

use inkprint_engine::model::{Files, MANIFEST, Manifest};
use js_sys::{Error, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, RequestInit, Response};

pub async fn model(folder: &str, progress: impl Fn(f32)) -> Result<Files, String> {
    let mut files = Files::from([(MANIFEST.to_owned(), file(folder, MANIFEST, |_| ()).await?)]);
    let manifest = Manifest::of(&files).map_err(|error| error.to_string())?;
    let total: usize = manifest.files.values().map(|fingerprint| fingerprint.bytes).sum();
    let mut done = 0;
    for name in manifest.files.into_keys() {
        let arrived = |bytes: usize| {
            done += bytes;
            progress(done as f32 / total as f32);
        };
        let bytes = file(folder, &name, arrived).await?;
        files.insert(name, bytes);
    }
    Ok(files)
}

async fn file(folder: &str, name: &str, arrived: impl FnMut(usize)) -> Result<Vec<u8>, String> {
    let failure = |cause: JsValue| {
        format!("the model's file {name} could not be downloaded: {}", cause.unchecked_into::<Error>().message())
    };
    fetch(&format!("{folder}{name}"), arrived).await.map_err(failure)
}

async fn fetch(address: &str, mut arrived: impl FnMut(usize)) -> Result<Vec<u8>, JsValue> {
    // A cached copy is used only if the host confirms it, so a damaged one does not stay.
    let options = RequestInit::new();
    options.set_cache(RequestCache::NoCache);
    let response: Response =
        JsFuture::from(crate::scope().fetch_with_str_and_init(address, &options)).await?.unchecked_into();
    let body = response
        .body()
        .filter(|_| response.ok())
        .ok_or_else(|| Error::new(&format!("the host answered {}", response.status())))?;
    let (reader, mut bytes) = (ReadableStreamDefaultReader::new(&body)?, Vec::new());
    loop {
        let read: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
        if read.get_done() == Some(true) {
            return Ok(bytes);
        }
        let chunk = read.get_value().unchecked_into::<Uint8Array>().to_vec();
        arrived(chunk.len());
        bytes.extend(chunk);
    }
}
