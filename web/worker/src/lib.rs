//! What the engine's worker and its helpers are made of.

pub mod adapter;
pub mod chosen;
pub mod crew;
pub mod download;
pub mod helper;
pub mod history;
pub mod parcel;

use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use inkprint_protocol::worker::Report;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent};

pub type Messages = UnboundedReceiver<JsValue>;

/// Tells whoever started this worker that it listens, and later if it panics.
pub fn listen() -> Messages {
    std::panic::set_hook(Box::new(|panic| report(&Report::Crashed(panic.to_string()))));
    let (sender, messages) = unbounded();
    let listener =
        Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| drop(sender.unbounded_send(event.data())));
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    report(&Report::Started);
    messages
}

pub fn report(report: &Report) {
    let message = serde_wasm_bindgen::to_value(report).expect("a report is plain data");
    scope().post_message(&message).expect("plain data can be posted");
}

/// Lets waiting messages in. A timer would add 4 ms each time.
pub async fn pause() {
    thread_local!(static CHANNEL: MessageChannel = MessageChannel::new().expect("workers have channels"));
    let turn = Promise::new(&mut |resume, _| {
        CHANNEL.with(|channel| {
            channel.port1().set_onmessage(Some(&resume));
            channel.port2().post_message(&JsValue::NULL).expect("nothing can be posted");
        })
    });
    JsFuture::from(turn).await.ok();
}

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
