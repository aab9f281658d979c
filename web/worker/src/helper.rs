//! A worker that only runs the network, and the engine's end of one.
//!
//! It gets a [`Parcel`]. Then it answers each batch of windows, in order, with their vectors.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::oneshot::{self, Receiver, Sender};
use inkprint_engine::encode::Cpu;
use inkprint_engine::network::Window;
use inkprint_spawn::Worker;
use js_sys::Float32Array;
use wasm_bindgen::prelude::*;

use crate::parcel::Parcel;
use crate::{Messages, scope};

pub struct Helper {
    worker: Worker,
    /// Those who wait for a message, or nothing once it has died.
    waiting: Rc<RefCell<Option<VecDeque<Sender<JsValue>>>>>,
}

pub async fn serve_on_cpu(batches: Messages, network: Parcel) {
    let cpu = Cpu::new(&network.shape, &network).expect("the network is sound");
    drop(network);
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
    pub fn load(self, network: &Parcel) -> impl Future<Output = Option<Self>> + use<> {
        network.send(&self.worker);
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
