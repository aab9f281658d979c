//! The web worker: it loads the model, and answers the page's questions one at a time.

mod adapter;
mod chosen;
mod download;
mod history;

use futures::StreamExt;
use futures::channel::mpsc;
use inkprint_engine::Engine;
use inkprint_engine::encode::Gpu;
use inkprint_engine::model::Manifest;
use inkprint_protocol::worker::{Processor, Question, Report, Setup, Status};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    std::panic::set_hook(Box::new(|panic| report(&Report::Crashed(panic.to_string()))));
    wasm_bindgen_futures::spawn_local(async {
        let (sender, mut messages) = mpsc::unbounded();
        let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            sender.unbounded_send(event.data()).ok();
        });
        scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
        report(&Report::Started);
        let Some(parts) = messages.next().await.map(js_sys::Array::unchecked_from_js) else { return };
        let setup = serde_wasm_bindgen::from_value(parts.get(0)).expect("the page sends a setup first");
        match start(setup, &parts.get(1).unchecked_into()).await {
            Ok(engine) => serve(engine, messages).await,
            Err(cause) => report(&Report::Status(Status::Failed(cause))),
        }
    });
}

async fn start(setup: Setup, chosen: &js_sys::Array) -> Result<Engine, String> {
    let files = match chosen.length() {
        0 => download::model(&setup.model, |done| report(&Report::Status(Status::Loading(done)))).await?,
        _ => chosen::model(chosen).await?,
    };
    let mut engine = Engine::from_bytes(&files).map_err(|error| error.to_string())?;
    let wants_gpu = match setup.processor {
        Some(Processor::Cpu) => false,
        Some(Processor::Gpu) => adapter::find().await.is_some(),
        None => adapter::find().await == Some(adapter::Kind::Hardware),
    };
    if wants_gpu {
        let start_gpu = async {
            let manifest = Manifest::of(&files)?;
            engine.encoder.use_gpu(Gpu::new(&manifest.shape, &manifest.weights(&files)?).await?).await
        };
        if let Err(error) = start_gpu.await {
            web_sys::console::warn_1(&format!("Inkprint goes on with the CPU: {error}").into());
        }
    }
    Ok(engine)
}

async fn serve(mut engine: Engine, mut questions: mpsc::UnboundedReceiver<JsValue>) {
    loop {
        // Again after each answer, for the engine drops a GPU that fails.
        let processor = if engine.encoder.is_on_gpu() { Processor::Gpu } else { Processor::Cpu };
        report(&Report::Status(Status::Ready(processor, engine.model.clone())));
        let Some(question) = questions.next().await else { return };
        if let Some(parts) = question.dyn_ref::<js_sys::Array>() {
            let id = parts.get(0).unchecked_into_f64() as u32;
            let history =
                history::trace(&parts.get(1).unchecked_into(), &|done| report(&Report::Progress { id, done }));
            report(&Report::Traced(history.map(Box::new)));
            continue;
        }
        let Question { id, request } = serde_wasm_bindgen::from_value(question).expect("the page sends only questions");
        let reply = engine.answer(&request, &|done| report(&Report::Progress { id, done })).await;
        report(&Report::Answer(Box::new(reply)));
    }
}

fn report(report: &Report) {
    let message = serde_wasm_bindgen::to_value(report).expect("a report is plain data");
    scope().post_message(&message).expect("plain data can be posted");
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
