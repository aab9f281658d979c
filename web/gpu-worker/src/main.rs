//! The helper that runs the network on WebGPU. It is a program of its own, so that only those who have a GPU download it.

use futures::StreamExt;
use inkprint_engine::encode::Gpu;
use inkprint_workers::parcel::Parcel;
use inkprint_workers::{helper, listen};

fn main() {
    wasm_bindgen_futures::spawn_local(async {
        let mut messages = listen();
        let network = messages.next().await.as_ref().and_then(Parcel::receive).expect("the engine sends a network");
        let gpu = Gpu::new(&network.shape, &network).await.expect("the engine has run this network");
        drop(network);
        helper::serve(messages, async |windows| gpu.run(windows).await.unwrap_or_default()).await;
    });
}
