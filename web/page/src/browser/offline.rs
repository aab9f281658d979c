//! Lets the service worker keep the site's files.

use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Whether all of them are kept. Without HTTPS, in some private windows and on a full disk, the page just goes without.
pub async fn prepare() -> bool {
    let workers = window().navigator().service_worker();
    if workers.is_undefined() {
        return false;
    }
    // Offline this may fail, and the worker of an earlier visit still serves.
    JsFuture::from(workers.register("service-worker.js")).await.ok();
    let Ok(ready) = workers.ready() else { return false };
    JsFuture::from(ready).await.is_ok()
}
