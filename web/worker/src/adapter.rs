//! Whether the browser offers WebGPU, and on what.

use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[derive(PartialEq)]
pub enum Kind {
    Hardware,
    /// An emulation, hundreds of times slower than wasm SIMD.
    Software,
}

/// By reflection, because web-sys has WebGPU only behind an unstable flag.
pub async fn find() -> Option<Kind> {
    let gpu = property(&crate::scope().navigator(), "gpu")?;
    let request: Promise =
        property(&gpu, "requestAdapter")?.unchecked_into::<Function>().call0(&gpu).ok()?.unchecked_into();
    let adapter = JsFuture::from(request).await.ok().filter(JsValue::is_truthy)?;
    // The flag moved from the adapter to its info, and browsers of both ages are in use.
    let is_software = property(&adapter, "info")
        .iter()
        .chain([&adapter])
        .any(|holder| property(holder, "isFallbackAdapter").is_some());
    Some(if is_software { Kind::Software } else { Kind::Hardware })
}

fn property(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok().filter(JsValue::is_truthy)
}
