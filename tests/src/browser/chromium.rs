//! Chromium, through its DevTools protocol.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::{Arc, Mutex};

use headless_chrome::browser::tab::point::Point;
use headless_chrome::protocol::cdp::types::{Event, Method};
use headless_chrome::protocol::cdp::{Browser::SetDownloadBehavior, Input::DispatchDragEvent};
use headless_chrome::{Browser, LaunchOptions, Tab};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Driver, PATIENCE, downloads};

pub struct Chromium {
    pub tab: Arc<Tab>,
    complaints: Arc<Mutex<Vec<String>>>,
    _browser: Browser,
}

impl Chromium {
    pub fn call<M: Method + serde::Serialize + DeserializeOwned + std::fmt::Debug>(
        &self,
        parameters: Value,
    ) -> M::ReturnObject {
        self.tab.call_method(serde_json::from_value::<M>(parameters).unwrap()).unwrap()
    }

    /// Files or folders, as if from the desktop.
    pub fn drop_at(&self, [x, y]: [f64; 2], files: &[&str]) {
        for step in ["dragEnter", "dragOver", "drop"] {
            let data = json!({"items": [], "files": files, "dragOperationsMask": 1});
            self.call::<DispatchDragEvent>(json!({"type": step, "x": x, "y": y, "data": data}));
        }
    }
}

impl Driver for Chromium {
    /// With WebGPU on a software adapter, which the page should use only if its address asks for it.
    fn launch(proxy: &str, folder: &Path) -> Self {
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
            proxy_server: Some(proxy),
            user_data_dir: Some(folder.join("profile")),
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
        let chromium = Self { tab, complaints, _browser: browser };
        chromium.call::<SetDownloadBehavior>(json!({"behavior": "allow", "downloadPath": downloads(folder)}));
        chromium
    }

    fn navigate(&self, address: &str) {
        self.tab.navigate_to(address).unwrap();
    }

    fn run(&self, script: &str) -> Option<String> {
        Some(self.tab.evaluate(script, true).ok()?.value?.as_str()?.to_owned())
    }

    fn click_at(&self, x: f64, y: f64) {
        self.tab.click_point(Point { x, y }).unwrap();
    }

    fn insert(&self, text: &str) {
        self.tab.send_character(text).unwrap();
    }

    fn choose(&self, selector: &str, files: &[&str]) {
        self.tab.find_element(selector).unwrap().set_input_files(files).unwrap();
    }

    fn complaints(&self) -> Vec<String> {
        self.complaints.lock().unwrap().clone()
    }
}

/// Chromium's sandbox refuses to start for root.
fn is_root() -> bool {
    std::process::Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n")
}
