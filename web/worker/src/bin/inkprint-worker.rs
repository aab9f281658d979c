//! The engine's worker: it loads the model, and answers the page's questions one at a time. It can be a helper too.

use std::collections::VecDeque;

use futures::StreamExt;
use futures::future::join;
use inkprint_engine::Engine;
use inkprint_engine::model::{Files, Manifest};
use inkprint_engine::prepare::{Sentence, prepare_marked};
use inkprint_protocol::Text;
use inkprint_protocol::worker::{Order, Processor, Report, Setup, Status};
use inkprint_workers::crew::{self, Workers};
use inkprint_workers::parcel::Parcel;
use inkprint_workers::{Messages, adapter, chosen, download, helper, history, listen, pause, report, scope};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

/// Each holds a copy of the network.
const MOST_WORKERS: usize = 4;
/// A question waits for no more sentences than this to be encoded ahead of it, for each worker.
const SENTENCES_AHEAD: usize = 12;

fn main() {
    spawn_local(async {
        let mut messages = listen();
        let Some(first) = messages.next().await else { return };
        if let Some(network) = Parcel::receive(&first) {
            return helper::serve_on_cpu(messages, network).await;
        }
        let parts: Array = first.unchecked_into();
        let setup: Setup = serde_wasm_bindgen::from_value(parts.get(0)).expect("the page sends a setup first");
        match start(&setup, &parts.get(1).unchecked_into()).await {
            Ok((engine, workers)) => serve(engine, workers, messages).await,
            Err(cause) => report(&Report::Status(Status::Failed(cause))),
        }
    });
}

/// The engine is ready before its GPU is, unless the GPU is asked for.
async fn start(setup: &Setup, chosen: &Array) -> Result<(Engine, Workers), String> {
    let files = async {
        match chosen.length() {
            0 => download::model(&setup.model, |done| report(&Report::Status(Status::Loading(done)))).await,
            _ => chosen::model(chosen).await,
        }
    };
    let count = setup.workers.unwrap_or(scope().navigator().hardware_concurrency() as usize).min(MOST_WORKERS);
    let (files, helpers) = join(files, crew::hire(count)).await;
    let load = |files: Files| {
        let manifest = Manifest::of(&files)?;
        let weights = manifest.weights(&files)?;
        let network = Parcel::new(&manifest.shape, &weights);
        let workers = Workers::new(helpers, &network);
        Engine::new(&manifest, &weights, &files).map(|engine| (engine, workers, network))
    };
    let (engine, workers, network) = load(files?).map_err(|error| error.to_string())?;
    let (workers, is_forced) = (workers.await, setup.processor == Some(Processor::Gpu));
    if setup.processor != Some(Processor::Cpu) {
        let (trial, model) = (workers.clone().try_gpu(network, &engine.encoder, is_forced), engine.model.clone());
        let announce = async move {
            if adapter::find().await.is_some_and(|kind| is_forced || kind == adapter::Kind::Hardware) && trial.await {
                report(&Report::Status(Status::Ready(Processor::Gpu, model)));
            }
        };
        if is_forced { announce.await } else { spawn_local(announce) }
    }
    Ok((engine, workers))
}

async fn serve(mut engine: Engine, workers: Workers, mut messages: Messages) {
    let (mut texts, mut sentences) = (VecDeque::<Text>::new(), VecDeque::<Sentence>::new());
    loop {
        // Again after each answer, for a GPU that fails is dropped.
        report(&Report::Status(Status::Ready(workers.processor(), engine.model.clone())));
        let message = loop {
            if let Ok(message) = messages.try_recv() {
                break message;
            } else if !sentences.is_empty() {
                let next = sentences.drain(..sentences.len().min(SENTENCES_AHEAD * workers.count())).collect();
                engine.encoder.encode_with(&workers, vec![next], &|_| ()).await.ok();
            } else if let Some(text) = texts.pop_front() {
                sentences.extend(prepare_marked(&text, &text.marks));
            } else {
                break messages.next().await.expect("the listener lasts as long as the worker");
            }
            pause().await;
        };
        if let Some(parts) = message.dyn_ref::<Array>() {
            let id = parts.get(0).unchecked_into_f64() as u32;
            let history =
                history::trace(&parts.get(1).unchecked_into(), &|done| report(&Report::Progress { id, done }));
            report(&Report::Traced(history.map(Box::new)));
            continue;
        }
        match serde_wasm_bindgen::from_value(message).expect("the page sends only orders") {
            Order::Answer { id, request } => {
                let reply =
                    engine.answer_with(&workers, &request, &|done| report(&Report::Progress { id, done })).await;
                report(&Report::Answer(reply));
            }
            Order::Expect(own) => (texts, sentences) = (own.into(), VecDeque::new()),
        }
    }
}
