//! A worker that only runs the network, and the engine's end of one.
//!
//! It gets an array of the shape and the weights. Then it answers each batch of windows, in order, with their vectors.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::oneshot::{self, Receiver, Sender};
use inkprint_engine::encode::Cpu;
use inkprint_engine::model::Weights;
use inkprint_engine::network::{Shape, Window};
use inkprint_engine::profile::PREFIX;
use inkprint_engine::seams::FLOW_HEAD;
use inkprint_spawn::Worker;
use js_sys::{Array, ArrayBuffer, Float32Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

use crate::{Messages, scope};

pub struct Helper {
    worker: Worker,
    /// Those who wait for a message, or nothing once it has died.
    waiting: Rc<RefCell<Option<VecDeque<Sender<JsValue>>>>>,
}

/// What a helper is loaded with.
pub struct Network {
    shape: JsValue,
    weights: ArrayBuffer,
}

impl Network {
    /// A helper needs none of the profiles' tables, which are most of the rest.
    pub fn new(shape: &Shape, weights: &Weights) -> Self {
        let bytes = weights.write_some(|name| name == FLOW_HEAD || !name.starts_with(PREFIX), None);
        let shape = serde_wasm_bindgen::to_value(shape).expect("a shape is plain data");
        Self { shape, weights: Uint8Array::from(&bytes[..]).buffer() }
    }
}

/// A worker makes so little garbage that the browser would keep these bytes for good. Sent to nobody, they are freed.
impl Drop for Network {
    fn drop(&mut self) {
        if let Ok(channel) = MessageChannel::new() {
            channel.port1().post_message_with_transferable(&JsValue::NULL, &Array::of1(&self.weights)).ok();
            channel.port2().close();
        }
    }
}

/// Nothing if the message is for the engine instead.
pub fn unpack(message: &JsValue) -> Option<(Shape, Weights)> {
    let (parts, mut weights) = (message.unchecked_ref::<Array>(), Weights::default());
    let network = Network { shape: parts.get(0), weights: parts.get(1).dyn_into().ok()? };
    weights.read("the weights", &Uint8Array::new(&network.weights).to_vec()).ok()?;
    Some((serde_wasm_bindgen::from_value(network.shape.clone()).ok()?, weights))
}

pub async fn serve_on_cpu(batches: Messages, (shape, weights): (Shape, Weights)) {
    let cpu = Cpu::new(&shape, &weights).expect("the network is sound");
    drop(weights);
    serve(batches, async |windows| cpu.run(windows)).await;
}

pub async fn serve(mut batches: Messages, run: impl AsyncFn(&[Window]) -> Vec<f32>) {
    let answer = |vectors: &[f32]| scope().post_message(&Float32Array::from(vectors)).expect("numbers can be posted");
    answer(&[]);
    while let Some(batch) = batches.next().await {
        answer(
            &run(&serde_wasm_bindgen::from_value::<Vec<Window>>(batch).expect("the engine sends only windows")).await,
        );
    }
}

impl Helper {
    /// Once it listens. `program` stands beside this worker's own code.
    pub async fn start(program: &str) -> Option<Self> {
        let waiting = Rc::new(RefCell::new(Some(VecDeque::<Sender<JsValue>>::new())));
        let queue = waiting.clone();
        let hear = move |message: Option<JsValue>| match message {
            Some(message) => {
                drop(queue.borrow_mut().as_mut().and_then(VecDeque::pop_front).map(|first| first.send(message)))
            }
            None => drop(queue.take()),
        };
        let address = format!("{}/{program}", scope().name().rsplit_once('/')?.0);
        let helper = Self { worker: Worker::start(&address, hear).ok()?, waiting };
        helper.next_message().await.ok().map(|_| helper)
    }

    /// The network is on its way before this is awaited.
    pub fn load(self, network: &Network) -> impl Future<Output = Option<Self>> + use<> {
        let weights = network.weights.slice(0);
        self.worker.hand_over(&Array::of2(&network.shape, &weights), &weights);
        async { self.answer().await.map(|_| self) }
    }

    pub async fn run(&self, windows: &[Window]) -> Option<Vec<f32>> {
        self.worker.post(&serde_wasm_bindgen::to_value(windows).ok()?);
        self.answer().await
    }

    async fn answer(&self) -> Option<Vec<f32>> {
        let answer = self.next_message().await.ok()?.dyn_into::<Float32Array>();
        answer.inspect_err(|_| drop(self.waiting.take())).ok().map(|vectors| vectors.to_vec())
    }

    fn next_message(&self) -> Receiver<JsValue> {
        let (sender, receiver) = oneshot::channel();
        if let Some(waiting) = self.waiting.borrow_mut().as_mut() {
            waiting.push_back(sender);
        }
        receiver
    }
}
