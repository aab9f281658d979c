//! Firefox, through WebDriver BiDi, which it speaks without a driver program.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::stream::MaybeTlsStream;

use super::{Driver, downloads};

pub struct Firefox {
    process: Child,
    socket: RefCell<WebSocket<MaybeTlsStream<TcpStream>>>,
    tab: Value,
    complaints: RefCell<Vec<String>>,
}

impl Firefox {
    fn call(&self, method: &str, parameters: Value) -> Value {
        let mut socket = self.socket.borrow_mut();
        socket.send(json!({"id": 1, "method": method, "params": parameters}).to_string().into()).unwrap();
        loop {
            let mut message: Value = serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap();
            match message["type"].as_str() {
                Some("event") if message["params"]["level"] == "error" => {
                    self.complaints.borrow_mut().push(message["params"]["text"].to_string())
                }
                Some("event") => {}
                Some("error") if method != "script.evaluate" => panic!("{method}: {message}"),
                _ => return message["result"].take(),
            }
        }
    }

    fn value(&self, script: &str) -> Value {
        self.call(
            "script.evaluate",
            json!({"expression": script, "target": {"context": self.tab}, "awaitPromise": true}),
        )["result"]
            .take()
    }
}

impl Driver for Firefox {
    fn launch(proxy: &str, folder: &Path) -> Self {
        let (profile, port) = (folder.join("profile"), proxy.rsplit(':').next().unwrap().parse::<u16>().unwrap());
        let preferences = json!({
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": port,
            "network.proxy.allow_hijacking_localhost": true,
            "network.proxy.testing_localhost_is_secure_when_hijacked": true,
            "network.proxy.failover_direct": false,
            "browser.download.folderList": 2,
            "browser.download.dir": downloads(folder),
            "browser.download.alwaysOpenPanel": false,
            "browser.download.viewableInternally.enabledTypes": "",
        });
        let lines =
            preferences.as_object().unwrap().iter().map(|(name, value)| format!("user_pref({name:?}, {value});\n"));
        [&profile, &downloads(folder)].iter().for_each(|folder| std::fs::create_dir(folder).unwrap());
        std::fs::write(profile.join("user.js"), lines.collect::<String>()).unwrap();

        let mut command = Command::new(std::env::var_os("FIREFOX").unwrap_or("firefox".into()));
        command.args([
            "--headless",
            "--no-remote",
            "--remote-debugging-port=0",
            "--width=1280",
            "--height=1000",
            "--profile",
        ]);
        let mut process = command.arg(profile).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let address =
            said.find_map(|line| Some(line.strip_prefix("WebDriver BiDi listening on ")?.to_owned())).unwrap();
        std::thread::spawn(move || said.count());
        let socket = tungstenite::connect(format!("{address}/session")).unwrap().0.into();
        let mut firefox = Self { process, socket, tab: Value::Null, complaints: RefCell::default() };
        firefox.call("session.new", json!({"capabilities": {}}));
        firefox.tab = firefox.call("browsingContext.create", json!({"type": "tab"}))["context"].take();
        firefox.call("session.subscribe", json!({"events": ["log.entryAdded"], "contexts": [firefox.tab]}));
        firefox
    }

    fn navigate(&self, address: &str) {
        self.call("browsingContext.navigate", json!({"context": self.tab, "url": address, "wait": "complete"}));
    }

    fn run(&self, script: &str) -> Option<String> {
        Some(self.value(script)["value"].as_str()?.to_owned())
    }

    fn click_at(&self, x: f64, y: f64) {
        let steps = json!([{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]);
        self.call(
            "input.performActions",
            json!({"context": self.tab, "actions": [{"type": "pointer", "id": "mouse", "actions": steps}]}),
        );
    }

    fn insert(&self, text: &str) {
        self.value(&format!("document.execCommand('insertText', false, {})", json!(text)));
    }

    fn choose(&self, selector: &str, files: &[&str]) {
        let element = json!({"sharedId": self.value(&format!("document.querySelector({selector:?})"))["sharedId"]});
        self.call("input.setFiles", json!({"context": self.tab, "element": element, "files": files}));
    }

    fn complaints(&self) -> Vec<String> {
        self.complaints.borrow().clone()
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
