//! Fetches the model from the page's own origin.

use std::cell::Cell;

use futures::future::try_join_all;
use inkprint_engine::model::{Files, MANIFEST, Manifest};
use js_sys::{Error, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, RequestInit, Response};

pub async fn model(folder: &str, progress: impl Fn(f32)) -> Result<Files, String> {
    let mut files = Files::from([(MANIFEST.to_owned(), file(folder, MANIFEST, |_| ()).await?)]);
    let manifest = Manifest::of(&files).map_err(|error| error.to_string())?;
    let total: usize = manifest.files.values().map(|fingerprint| fingerprint.bytes).sum();
    let done = Cell::new(0);
    let arrived = |bytes: usize| progress((done.replace(done.get() + bytes) + bytes) as f32 / total as f32);
    let named = async |name: String| file(folder, &name, arrived).await.map(|bytes| (name, bytes));
    files.extend(try_join_all(manifest.files.into_keys().map(named)).await?);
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
        let (chunk, before) = (read.get_value().unchecked_into::<Uint8Array>(), bytes.len());
        bytes.resize(before + chunk.length() as usize, 0);
        chunk.copy_to(&mut bytes[before..]);
        arrived(bytes.len() - before);
    }
}
