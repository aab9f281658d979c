//! The page's end of the worker.

use std::sync::Arc;

use inkprint_protocol::worker::{Processor, Question, Report, Status};
use inkprint_protocol::{History, Reply, Request};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{File, MessageEvent, Worker};

/// Where one desk's question stands.
#[derive(Clone)]
pub enum Outcome {
    Unasked,
    Waiting { id: u32, done: f32 },
    Answered(Arc<(Request, Reply)>),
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
    is_cpu_only: bool,
    /// The files of the user's model, or none.
    model: js_sys::Array,
    /// The worker has the first of these, if it is ready.
    queue: Vec<(u32, Task, RwSignal<Outcome>)>,
    is_busy: bool,
    next_id: u32,
}

impl Client {
    pub fn start() -> Self {
        let client = Self {
            status: RwSignal::new(Status::Loading(0.0)),
            has_own_model: RwSignal::new(false),
            state: StoredValue::new_local(State::default()),
        };
        client.use_model(js_sys::Array::new());
        client
    }

    /// With no files, the shipped model.
    pub fn use_model(self, files: js_sys::Array) {
        self.has_own_model.set(files.length() > 0);
        self.state.update_value(|state| state.model = files);
        self.launch(Processor::asked_in(&window().location().search().unwrap_or_default()));
    }

    pub fn send(self, task: Task, outcome: RwSignal<Outcome>) {
        self.state.update_value(|state| {
            state.next_id += 1;
            outcome.set(Outcome::Waiting { id: state.next_id, done: 0.0 });
            state.queue.push((state.next_id, task, outcome));
        });
        self.advance();
    }

    fn launch(self, processor: Option<Processor>) {
        self.status.set(Status::Loading(0.0));
        let Ok(worker) = Worker::new(&format!("start-worker.js{}", processor.map_or("", Processor::query))) else {
            return self.hear(Report::Status(Status::Failed("this browser does not allow web workers".to_owned())));
        };
        let on_message = move |event: MessageEvent| {
            self.hear(serde_wasm_bindgen::from_value(event.data()).expect("the worker sends only reports"))
        };
        let on_error = move || self.hear(Report::Crashed("the engine could not run in this browser".to_owned()));
        worker.set_onmessage(Some(Closure::<dyn Fn(MessageEvent)>::new(on_message).into_js_value().unchecked_ref()));
        worker.set_onerror(Some(Closure::<dyn Fn()>::new(on_error).into_js_value().unchecked_ref()));
        self.state.update_value(|state| {
            state.worker.replace(worker).inspect(|old| old.terminate());
            (state.is_cpu_only, state.is_busy) = (processor == Some(Processor::Cpu), false);
        });
    }

    fn hear(self, report: Report) {
        match report {
            Report::Started => self.state.with_value(|state| {
                state.worker.iter().for_each(|worker| worker.post_message(&state.model).expect("files can be posted"))
            }),
            Report::Status(status) => self.status.set(status),
            Report::Progress { id, done } => {
                self.state.with_value(|state| tell(&state.queue[0].2, id, Outcome::Waiting { id, done }))
            }
            Report::Answer { id, reply } => self.finish(id, |task| match (task, *reply) {
                (_, Reply::Error { error }) => Outcome::Failed(error),
                (Task::Ask(request), reply) => Outcome::Answered(Arc::new((request, reply))),
                (Task::Trace(_), _) => unreachable!("the worker answers in order"),
            }),
            Report::Traced { id, history } => {
                self.finish(id, |_| history.map_or_else(Outcome::Failed, |history| Outcome::Traced(history.into())))
            }
            Report::Crashed(cause) if self.state.with_value(|state| state.is_cpu_only) => {
                self.status.set(Status::Failed(cause))
            }
            // A GPU driver is the likeliest cause, so the questions get a second try without one.
            Report::Crashed(_) => self.launch(Some(Processor::Cpu)),
        }
        self.advance();
    }

    fn finish(self, id: u32, news: impl FnOnce(Task) -> Outcome) {
        self.state.update_value(|state| {
            let (_, task, outcome) = state.queue.remove(0);
            state.is_busy = false;
            tell(&outcome, id, news(task));
        });
    }

    /// Sends the next question that someone still waits for.
    fn advance(self) {
        self.state.update_value(|state| match self.status.get_untracked() {
            Status::Failed(cause) => {
                state.queue.drain(..).for_each(|(id, _, outcome)| tell(&outcome, id, Outcome::Failed(cause.clone())))
            }
            Status::Ready(_) if !state.is_busy => {
                state.queue.retain(|(id, _, outcome)| awaits(outcome, *id));
                if let Some((&(id, ref task, _), worker)) = state.queue.first().zip(state.worker.as_ref()) {
                    let message = match task {
                        Task::Ask(request) => serde_wasm_bindgen::to_value(&Question { id, request: request.clone() }),
                        Task::Trace(file) => Ok(js_sys::Array::of2(&id.into(), file).into()),
                    };
                    worker.post_message(&message.expect("a question is plain data")).expect("it can be posted");
                    state.is_busy = true;
                }
            }
            _ => {}
        });
    }
}

fn awaits(outcome: &RwSignal<Outcome>, id: u32) -> bool {
    outcome.with_untracked(|outcome| matches!(outcome, Outcome::Waiting { id: awaited, .. } if *awaited == id))
}

/// News of a question is dropped once its texts have been edited.
fn tell(outcome: &RwSignal<Outcome>, id: u32, news: Outcome) {
    if awaits(outcome, id) {
        outcome.set(news);
    }
}
