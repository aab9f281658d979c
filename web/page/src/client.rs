//! The page's end of the engine's worker.

use std::sync::Arc;

use inkprint_protocol::worker::{Order, Processor, Report, Setup, Status};
use inkprint_protocol::{History, Reply, Request, Text};
use inkprint_spawn::Worker;
use js_sys::{Array, Date};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::File;

use crate::browser::{folder, setting};

/// Work that nobody waits for is stopped if it would outlast a fresh start of the worker, in milliseconds.
const WORTH_STOPPING: f64 = 6000.0;
/// An engine that keeps dying with nothing asked of it is not started for ever.
const MOST_DEATHS: u32 = 5;
const DIED: &str = "the engine stopped twice, perhaps for want of memory. Your texts are still here: try with fewer";

/// Where one question stands.
#[derive(Clone, Default)]
pub enum Outcome {
    #[default]
    Unasked,
    Waiting {
        id: u32,
        done: f32,
    },
    Answered(Arc<Reply>),
    Traced(Arc<History>),
    Failed(String),
}

pub enum Task {
    Ask(Request),
    /// A wiki export.
    Trace(File),
}

#[derive(Clone, Copy)]
pub struct Client {
    pub status: RwSignal<Status>,
    /// It is set whenever the model changes.
    pub has_own_model: RwSignal<bool>,
    state: StoredValue<State, LocalStorage>,
}

#[derive(Default)]
struct State {
    worker: Option<Worker>,
    processor: Option<Processor>,
    /// The files of the user's model, or none.
    model: Array,
    /// The worker has the first of these, if it is busy.
    queue: Vec<(u32, JsValue, RwSignal<Outcome>)>,
    busy_since: Option<f64>,
    /// Since the last answer.
    deaths: u32,
    next_id: u32,
}

impl Outcome {
    pub fn is_waiting(&self) -> bool {
        matches!(self, Self::Waiting { .. })
    }
}

impl Client {
    pub fn start() -> Self {
        let client = Self {
            status: RwSignal::new(Status::Loading(0.0)),
            has_own_model: RwSignal::new(false),
            state: StoredValue::new_local(State::default()),
        };
        client.use_model(Array::new());
        client
    }

    /// With no files, the shipped model.
    pub fn use_model(self, files: Array) {
        self.has_own_model.set(files.length() > 0);
        let processor = setting("processor").and_then(|name| Processor::named(&name));
        self.state.update_value(|state| (state.model, state.processor, state.deaths) = (files, processor, 0));
        self.launch();
    }

    /// The hash of the model that is running.
    pub fn model(self) -> String {
        if let Status::Ready(_, hash) = self.status.get_untracked() { hash } else { String::new() }
    }

    pub fn send(self, task: Task, outcome: RwSignal<Outcome>) {
        self.state.update_value(|state| {
            state.next_id += 1;
            let id = state.next_id;
            let message = match task {
                Task::Ask(request) => {
                    serde_wasm_bindgen::to_value(&Order::Answer { id, request }).expect("it is plain data")
                }
                Task::Trace(file) => Array::of2(&id.into(), &file).into(),
            };
            outcome.set(Outcome::Waiting { id, done: 0.0 });
            state.queue.push((id, message, outcome));
        });
        self.advance();
    }

    /// Has these encoded whenever nothing is asked, in place of any expected before.
    pub fn expect(self, texts: Vec<Text>) {
        let message = serde_wasm_bindgen::to_value(&Order::Expect(texts)).expect("it is plain data");
        if matches!(self.status.get_untracked(), Status::Ready(..)) {
            self.state.with_value(|state| state.worker.iter().for_each(|worker| worker.post(&message)));
        }
    }

    /// The worker hears nothing while it works, so stopping it means starting it again.
    pub fn stop_unwanted_work(self) {
        let is_unwanted = |state: &State| state.busy_since.is_some() && !awaits(&state.queue[0].2, state.queue[0].0);
        if self.state.with_value(is_unwanted) {
            self.launch();
        }
    }

    fn launch(self) {
        let hear = move |message: Option<JsValue>| {
            let report = message.map(|message| serde_wasm_bindgen::from_value(message).expect("it sends only reports"));
            self.hear(report.unwrap_or_else(|| Report::Crashed("the engine could not run in this browser".to_owned())));
        };
        let worker = Worker::start(&(folder("code") + "inkprint-worker"), hear).ok();
        let failure = || Status::Failed("this browser does not allow web workers".to_owned());
        self.status.set(worker.as_ref().map_or_else(failure, |_| Status::Loading(0.0)));
        self.state.update_value(|state| (state.worker, state.busy_since) = (worker, None));
    }

    fn hear(self, report: Report) {
        match report {
            Report::Started => self.state.with_value(|state| {
                let workers = setting("workers").and_then(|count| count.parse().ok());
                let setup = serde_wasm_bindgen::to_value(&Setup {
                    model: folder("model"),
                    processor: state.processor,
                    workers,
                });
                let message = Array::of2(&setup.expect("it is plain data"), &state.model);
                state.worker.iter().for_each(|worker| worker.post(&message));
            }),
            Report::Status(status) => self.status.set(status),
            Report::Progress { id, done } => {
                let (outcome, since) = self.state.with_value(|state| (state.queue[0].2, state.busy_since));
                tell(&outcome, id, Outcome::Waiting { id, done });
                let spent = since.map_or(0.0, |since| Date::now() - since);
                if spent > WORTH_STOPPING / 4.0 && spent * f64::from((1.0 - done) / done) > WORTH_STOPPING {
                    self.stop_unwanted_work();
                }
            }
            Report::Answer(reply) => self.finish(match reply {
                Reply::Error { error } => Outcome::Failed(error),
                reply => Outcome::Answered(reply.into()),
            }),
            Report::Traced(history) => {
                self.finish(history.map_or_else(Outcome::Failed, |history| Outcome::Traced(history.into())))
            }
            Report::Crashed(cause) => self.recover(cause),
        }
        self.advance();
    }

    /// The work gets a second try, without a GPU in case its driver was the cause. It does not get a third.
    fn recover(self, cause: String) {
        self.state.update_value(|state| (state.deaths, state.processor) = (state.deaths + 1, Some(Processor::Cpu)));
        match self.state.with_value(|state| (state.deaths, state.busy_since)) {
            (1, _) => {}
            (_, Some(_)) => self.finish(Outcome::Failed(DIED.to_owned())),
            (..MOST_DEATHS, _) if matches!(self.status.get_untracked(), Status::Ready(..)) => {}
            _ => {
                self.state.update_value(|state| state.worker = None);
                return self.status.set(Status::Failed(cause));
            }
        }
        self.launch();
    }

    fn finish(self, news: Outcome) {
        self.state.update_value(|state| {
            let (id, _, outcome) = state.queue.remove(0);
            (state.busy_since, state.deaths) = (None, 0);
            tell(&outcome, id, news);
        });
    }

    /// Sends the next question that someone still waits for.
    fn advance(self) {
        self.state.update_value(|state| match self.status.get_untracked() {
            Status::Failed(cause) => {
                state.queue.drain(..).for_each(|(id, _, outcome)| tell(&outcome, id, Outcome::Failed(cause.clone())))
            }
            Status::Ready(..) if state.busy_since.is_none() => {
                state.queue.retain(|(id, _, outcome)| awaits(outcome, *id));
                if let Some(((_, message, _), worker)) = state.queue.first().zip(state.worker.as_ref()) {
                    worker.post(message);
                    state.busy_since = Some(Date::now());
                }
            }
            _ => {}
        });
    }
}

fn awaits(outcome: &RwSignal<Outcome>, id: u32) -> bool {
    let is_awaited = |outcome: &Outcome| matches!(outcome, Outcome::Waiting { id: awaited, .. } if *awaited == id);
    outcome.try_with_untracked(is_awaited).unwrap_or(false)
}

/// News of a question is dropped once its texts have been edited.
fn tell(outcome: &RwSignal<Outcome>, id: u32, news: Outcome) {
    if awaits(outcome, id) {
        outcome.set(news);
    }
}
