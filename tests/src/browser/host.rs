//! The plainest static host, with the site under a sub-path. It is the browser's proxy too, and so sees every request.

use std::net::TcpListener;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use tempfile::TempDir;

use crate::command::root;

const SUB_PATH: &str = "/tools/inkprint/";

pub struct Host {
    pub origin: String,
    /// Of the page.
    pub address: String,
    pub site: TempDir,
    /// Each request's method, address, headers and body.
    pub requests: Arc<Mutex<Vec<[String; 4]>>>,
    is_down: Arc<AtomicBool>,
}

impl Host {
    pub fn start(model: Option<&Path>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let (address, site) = (format!("{origin}{SUB_PATH}"), tempfile::tempdir().unwrap());
        let host = Self { origin, address, site, requests: Arc::default(), is_down: Arc::default() };
        host.publish(model);
        let (log, is_down) = (host.requests.clone(), host.is_down.clone());
        let record = from_fn(move |request: Request, next: Next| {
            let (log, is_down) = (log.clone(), is_down.clone());
            async move {
                if is_down.load(Ordering::Relaxed) {
                    // This ends the connection without an answer.
                    std::panic::resume_unwind(Box::new(()));
                }
                let (head, body) = request.into_parts();
                let body = axum::body::to_bytes(body, usize::MAX).await.unwrap();
                let text = String::from_utf8_lossy(&body).into_owned();
                log.lock().unwrap().push([
                    head.method.to_string(),
                    head.uri.to_string(),
                    format!("{:?}", head.headers),
                    text,
                ]);
                next.run(Request::from_parts(head, body.into())).await
            }
        });
        let router = Router::new().nest_service(SUB_PATH, xtask::files(host.site.path())).layer(record);
        std::thread::spawn(move || xtask::serve(listener, router));
        host
    }

    /// In place of the release that is there.
    pub fn publish(&self, model: Option<&Path>) {
        let shipped = root().join("models/inkprint");
        xtask::site::assemble(&root().join(xtask::site::BUILT), model.unwrap_or(&shipped), self.site.path()).unwrap();
    }

    pub fn set_down(&self, is_down: bool) {
        self.is_down.store(is_down, Ordering::Relaxed);
    }
}
