//! The built page in Chromium, behind a server that is also the browser's proxy and so sees every request.

use std::ffi::OsStr;
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use headless_chrome::protocol::cdp::types::Event;
use headless_chrome::{Browser, LaunchOptions, Tab};
use serde_json::{Value, json};

use crate::command::root;

const PATIENCE: Duration = Duration::from_secs(300);

pub struct Page {
    tab: Arc<Tab>,
    pub origin: String,
    /// Each request's method, address, headers and body.
    pub requests: Arc<Mutex<Vec<[String; 4]>>>,
    complaints: Arc<Mutex<Vec<String>>>,
    _browser: Browser,
}

impl Page {
    /// With WebGPU on a software adapter, which the page should use only if `query` asks for it.
    pub fn open(query: &str, model: Option<&Path>) -> Self {
        let requests: Arc<Mutex<Vec<[String; 4]>>> = Arc::default();
        let log = requests.clone();
        let record = from_fn(move |request: Request, next: Next| {
            let log = log.clone();
            async move {
                let (head, body) = request.into_parts();
                let body = axum::body::to_bytes(body, usize::MAX).await.unwrap();
                log.lock().unwrap().push([
                    head.method.to_string(),
                    head.uri.to_string(),
                    format!("{:?}", head.headers),
                    String::from_utf8_lossy(&body).into_owned(),
                ]);
                next.run(Request::from_parts(head, body.into())).await
            }
        });
        let mut site = xtask::site(&root().join("dist"));
        if let Some(model) = model {
            site = site.nest_service("/model", xtask::site(model));
        }
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || xtask::serve(listener, site.layer(record)));

        let flags = [
            "--proxy-bypass-list=<-loopback>",
            "--disable-quic",
            "--disable-component-update",
            "--enable-unsafe-webgpu",
            "--use-webgpu-adapter=swiftshader",
        ];
        let options = LaunchOptions {
            sandbox: !is_root(),
            enable_gpu: true,
            window_size: Some((1280, 1000)),
            proxy_server: Some(&origin),
            args: flags.map(OsStr::new).into(),
            idle_browser_timeout: PATIENCE,
            ..LaunchOptions::default()
        };
        let browser = Browser::new(options).unwrap();
        let (tab, complaints) = (browser.new_tab().unwrap(), Arc::<Mutex<Vec<String>>>::default());
        let heard = complaints.clone();
        let listener = move |event: &Event| match event {
            Event::LogEntryAdded(added) if json!(added.params.entry.level) == "error" => {
                heard.lock().unwrap().push(added.params.entry.text.clone())
            }
            Event::RuntimeExceptionThrown(thrown) => heard.lock().unwrap().push(format!("{thrown:?}")),
            _ => {}
        };
        tab.enable_log().unwrap().enable_runtime().unwrap().add_event_listener(Arc::new(listener)).unwrap();
        tab.navigate_to(&format!("{origin}/{query}")).unwrap();
        let page = Self { tab, origin, requests, complaints, _browser: browser };
        page.text("#status");
        page
    }

    pub fn evaluate(&self, script: &str) -> Value {
        let result = self.tab.evaluate(&format!("JSON.stringify({script})"), false).unwrap();
        result.value.and_then(|value| serde_json::from_str(value.as_str()?).ok()).unwrap_or_default()
    }

    /// The text of every match, without waiting.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.evaluate(&format!(
            "[...document.querySelectorAll({selector:?})].map(node => node.value ?? node.textContent)"
        )))
        .unwrap_or_default()
    }

    /// The text of the first match, once there is one.
    pub fn text(&self, selector: &str) -> String {
        let start = Instant::now();
        loop {
            if let Some(text) = self.texts(selector).into_iter().next() {
                return text;
            }
            assert!(
                start.elapsed() < PATIENCE,
                "no {selector} in {:?}: {:?}",
                self.texts("#status, .answer"),
                self.complaints
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn click(&self, selector: &str) {
        self.tab.find_element(selector).unwrap().click().unwrap();
    }

    pub fn paste(&self, selector: &str, text: &str) {
        self.click(selector);
        self.tab.send_character(text).unwrap();
    }

    pub fn choose_files(&self, selector: &str, files: &[&str]) {
        self.tab.find_element(selector).unwrap().set_input_files(files).unwrap();
    }

    /// Errors in the console, breaches of the Content-Security-Policy among them.
    pub fn complaints(&self) -> Vec<String> {
        self.complaints.lock().unwrap().clone()
    }
}

/// Chromium's sandbox refuses to start for root.
fn is_root() -> bool {
    std::process::Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n")
}
