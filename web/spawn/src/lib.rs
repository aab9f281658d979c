//! Starts web workers, for the page and for the engine's worker alike.

use js_sys::{Array, ArrayBuffer};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, MessageEvent, Url, WorkerOptions};

/// A web worker under the page's own policy. It ends when this is dropped.
pub struct Worker {
    worker: web_sys::Worker,
    _listeners: [Closure<dyn Fn(MessageEvent)>; 2],
}

impl Worker {
    /// `program` is the address of its code, without an ending. `hear` gets each message, and nothing if the worker dies.
    pub fn start(program: &str, hear: impl Fn(Option<JsValue>) + Clone + 'static) -> Result<Self, JsValue> {
        let (script, kind, options) =
            (include_str!("../../scripts/start-worker.js"), BlobPropertyBag::new(), WorkerOptions::new());
        kind.set_type("text/javascript");
        options.set_name(program);
        let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&script.into()), &kind)?;
        let address = Url::create_object_url_with_blob(&blob)?;
        let worker = web_sys::Worker::new_with_options(&address, &options)?;
        Url::revoke_object_url(&address)?;

        let hear_death = hear.clone();
        let on_message = Closure::new(move |event: MessageEvent| hear(Some(event.data())));
        let on_error = Closure::new(move |event: MessageEvent| {
            // Or a helper's death would pass for that of the worker who started it.
            event.prevent_default();
            hear_death(None);
        });
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        Ok(Self { worker, _listeners: [on_message, on_error] })
    }

    pub fn post(&self, message: &JsValue) {
        self.worker.post_message(message).expect("plain data and files can be posted");
    }

    /// `buffer` is part of the message, and moves to the worker without being copied.
    pub fn hand_over(&self, message: &JsValue, buffer: &ArrayBuffer) {
        self.worker.post_message_with_transfer(message, &Array::of1(buffer)).expect("a buffer can be handed over");
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
