//! The helper that runs the network with relaxed SIMD. It is a program of its own, because some browsers refuse that.

use futures::StreamExt;
use inkprint_workers::parcel::Parcel;
use inkprint_workers::{helper, listen};

fn main() {
    inkprint_engine::arithmetic::use_relaxed_simd();
    wasm_bindgen_futures::spawn_local(async {
        let mut messages = listen();
        let network = messages.next().await.as_ref().and_then(Parcel::receive).expect("the engine sends a network");
        helper::serve_on_cpu(messages, network).await;
    });
}
