//! The page's end of the worker that reads files.

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use inkprint_protocol::{Haul, Load};
use inkprint_spawn::Worker;
use js_sys::Array;
use wasm_bindgen::JsValue;

use crate::browser::files::Files;
use crate::browser::folder;

type Link = (Worker, UnboundedReceiver<Option<JsValue>>);

/// A file that cannot be read costs only itself. Past the limits, nothing is taken. Dropping the future stops the work.
pub async fn read(files: Files, mut load: Load, progress: impl Fn(f32)) -> Result<Haul, String> {
    load.admits(files.len())?;
    let (mut all, mut link) = (Haul::default(), None);
    for (done, (path, file)) in files.iter().enumerate() {
        progress(done as f32 / files.len() as f32);
        let (worker, messages) = match &mut link {
            Some(link) => link,
            None => {
                link.insert(start().await.ok_or("the reader could not start: reload the page once you are online")?)
            }
        };
        worker.post(&Array::of2(&path.into(), file));
        let Some(message) = messages.next().await.flatten() else {
            all.problems.push(format!("cannot read {path}: it is damaged, or too large for this browser"));
            link = None;
            continue;
        };
        let Haul { documents, problems } =
            serde_wasm_bindgen::from_value(message).expect("the reader sends only hauls");
        load.add(&documents)?;
        all.documents.extend(documents);
        all.problems.extend(problems);
    }
    Ok(all)
}

async fn start() -> Option<Link> {
    let (sender, mut messages) = unbounded();
    let worker =
        Worker::start(&(folder("code") + "inkprint-file-worker"), move |message| drop(sender.unbounded_send(message)))
            .ok()?;
    messages.next().await??;
    Some((worker, messages))
}
