//! Reads a model from files that the user chose.

use inkprint_engine::model::{Files, MANIFEST, Manifest};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

/// Only the files that the manifest names are read.
pub async fn model(chosen: &Array) -> Result<Files, String> {
    let mut files = Files::from([(MANIFEST.to_owned(), read(chosen, MANIFEST).await?)]);
    for name in Manifest::of(&files).map_err(|error| error.to_string())?.files.into_keys() {
        let bytes = read(chosen, &name).await?;
        files.insert(name, bytes);
    }
    Ok(files)
}

async fn read(chosen: &Array, name: &str) -> Result<Vec<u8>, String> {
    let file = chosen.iter().map(JsCast::unchecked_into::<File>).find(|file| file.name() == name);
    let file = file.ok_or_else(|| format!("the model's file {name} is not among those that you chose"))?;
    let buffer = JsFuture::from(file.array_buffer())
        .await
        .map_err(|_| format!("{name} cannot be read: choose the files again"))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
