//! The web worker that reads files. It is not the engine's, so a damaged file cannot cost the model or its cache.
//!
//! It posts `null` when it listens, and answers each array of a path and a file with a `Haul`.

use inkprint_protocol::Haul;
use inkprint_reader::{admit, problem, read};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, File, FileReaderSync, MessageEvent};

fn main() {
    let listener = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
        let parts: Array = event.data().unchecked_into();
        let path = parts.get(0).as_string().unwrap_or_default();
        let haul = match bytes(&parts.get(1).unchecked_into()) {
            Ok(bytes) => read(&path, bytes),
            Err(cause) => Haul { documents: Vec::new(), problems: vec![problem(&path, cause)] },
        };
        post(&serde_wasm_bindgen::to_value(&haul).expect("a haul is plain data"));
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(&JsValue::NULL);
}

fn bytes(file: &File) -> Result<Vec<u8>, String> {
    admit(file.size() as u64).map_err(|cause| cause.to_string())?;
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file));
    Ok(Uint8Array::new(&buffer.map_err(|_| "it was moved or changed, or may not be opened")?.into()).to_vec())
}

fn post(message: &JsValue) {
    scope().post_message(message).expect("plain data can be posted");
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
