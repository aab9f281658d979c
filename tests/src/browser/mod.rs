//! The built page in a real browser.

mod chromium;
mod firefox;
mod host;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub use chromium::Chromium;
pub use firefox::Firefox;
pub use host::Host;

const PATIENCE: Duration = Duration::from_secs(180);

pub trait Driver {
    /// `folder` is for its profile and its downloads.
    fn launch(proxy: &str, folder: &Path) -> Self;
    fn navigate(&self, address: &str);
    /// The string that a promise gives.
    fn run(&self, script: &str) -> Option<String>;
    fn click_at(&self, x: f64, y: f64);
    fn insert(&self, text: &str);
    fn choose(&self, selector: &str, files: &[&str]);
    /// Errors in the console.
    fn complaints(&self) -> Vec<String>;
}

pub struct Page<D = Chromium> {
    pub driver: D,
    pub host: Host,
    pub folder: TempDir,
}

impl Page {
    pub fn open(query: &str, model: Option<&Path>) -> Self {
        Self::visit(Host::start(model), query)
    }
}

impl<D: Driver> Page<D> {
    pub fn visit(host: Host, query: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let page = Self { driver: D::launch(&host.origin, folder.path()), host, folder };
        page.load(query);
        page
    }

    pub fn load(&self, query: &str) {
        self.evaluate("document.body.replaceChildren()");
        self.driver.navigate(&format!("{}{query}", self.host.address));
        self.text("main");
    }

    /// What an expression gives, once that is ready.
    pub fn evaluate(&self, script: &str) -> Value {
        let result = self.driver.run(&format!("(async () => JSON.stringify(await ({script})))()"));
        result.and_then(|value| serde_json::from_str(&value).ok()).unwrap_or_default()
    }

    /// The text of every match, without waiting.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let script = format!(
            "[...document.querySelectorAll({selector:?})].map(node => node.matches('input, textarea') ? node.value : node.textContent)"
        );
        serde_json::from_value(self.evaluate(&script)).unwrap_or_default()
    }

    pub fn wait<T>(&self, what: &str, look: impl Fn() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(
                start.elapsed() < PATIENCE,
                "no {what} in {:?}: {:?}",
                self.texts("#status, .problem, h2"),
                self.complaints()
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// The text of the first match, once there is one.
    pub fn text(&self, selector: &str) -> String {
        self.wait(selector, || self.texts(selector).into_iter().next())
    }

    pub fn wait_for_words(&self, selector: &str, words: &str) {
        self.wait(words, || self.texts(selector).concat().contains(words).then_some(()));
    }

    /// The middle of an element's first line, once it is in view and nothing covers it.
    pub fn point(&self, selector: &str) -> [f64; 2] {
        let script = format!(
            "(async node => {{
                // Evidence that is still to come would move what stands below it, and the click would miss.
                if (document.querySelector('.answer:has(.verdict) .waiting')) return null;
                node.scrollIntoView({{ block: 'center' }});
                await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
                const box = node.getClientRects()[0], point = [box.x + box.width / 2, box.y + box.height / 2];
                return node.contains(document.elementFromPoint(...point)) ? point : null;
            }})(document.querySelector({selector:?}))"
        );
        self.wait(selector, || serde_json::from_value(self.evaluate(&script)).ok())
    }

    pub fn click(&self, selector: &str) {
        let [x, y] = self.point(selector);
        self.driver.click_at(x, y);
    }

    pub fn paste(&self, selector: &str, text: &str) {
        self.click(selector);
        self.driver.insert(text);
    }

    /// Returns once they are read.
    pub fn choose_files(&self, selector: &str, files: &[&str]) {
        self.driver.choose(selector, files);
        self.wait("end of reading", || self.texts(".file-news .waiting").is_empty().then_some(()));
    }

    /// The name and the contents of the file that a button saves.
    pub fn download(&self, selector: &str) -> (String, String) {
        self.click(selector);
        let finished = || {
            let files: Vec<PathBuf> =
                std::fs::read_dir(downloads(self.folder.path())).ok()?.map(|file| file.unwrap().path()).collect();
            let [file] = &files[..] else { return None };
            let (name, text) = (file.file_name()?.to_str()?, std::fs::read_to_string(file).ok()?);
            let is_whole = [".html", ".svg", ".csv", ".json"].iter().any(|end| name.ends_with(end)) && !text.is_empty();
            is_whole.then(|| std::fs::remove_file(file).map(|()| (name.to_owned(), text)).unwrap())
        };
        self.wait("download", finished)
    }

    /// Whether the page would ask before it is left.
    pub fn holds_on(&self) -> bool {
        self.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))") == true
    }

    pub fn complaints(&self) -> Vec<String> {
        self.driver.complaints()
    }
}

fn downloads(folder: &Path) -> PathBuf {
    folder.join("downloads")
}
