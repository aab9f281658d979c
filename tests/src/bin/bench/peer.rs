//! transformers.js with MiniLM-L6 in int8, in the same browser.

use std::path::PathBuf;
use std::process::Command;

use inkprint_tests::browser::{Chromium, Host, Page};
use inkprint_tests::command::{number, root};
use serde_json::Value;

use crate::median;
use crate::runtime::{RUNS, SIZES};

const MODEL: &str = "Xenova/all-MiniLM-L6-v2";
const RUNTIME: &str = "ort-wasm-simd-threaded.asyncify";

pub struct Peer {
    folder: PathBuf,
    cache: PathBuf,
}

impl Peer {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder: std::path::absolute(folder).unwrap(), cache: root().join("target/peer") }
    }

    /// Its own script, which also downloads its model.
    fn run(&self, threads: &str, runs: usize, text: &str) -> Value {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut command = Command::new("node");
        command.arg(self.folder.join("bench.mjs")).arg(file.path()).env("PEER_CACHE", &self.cache);
        command
            .envs([("DTYPES", "q8"), ("THREADS", threads), ("RUNS", &runs.to_string())])
            .envs(std::env::var_os("CHROME").map(|path| ("CHROMIUM", path)));
        let output = command.output().expect("the peer needs Node.js");
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("the peer failed: {}", String::from_utf8_lossy(&output.stderr)))
    }

    /// Milliseconds for each of the sizes, on one thread.
    pub fn runtime(&self) -> [f64; 2] {
        let result = &self.run("1", RUNS, "")["results"][0];
        SIZES.map(|[windows, length]| number(&result[format!("{windows}x{length}")]["median_ms"]))
    }

    /// Milliseconds to tokenise and embed, on one thread and on two.
    pub fn embeds(&self, text: &str) -> [f64; 2] {
        let results = &self.run("1,2", 1, text)["results"];
        [0, 1].map(|place| ["tokenize_ms", "embed_ms"].iter().map(|part| number(&results[place]["text"][part])).sum())
    }

    pub fn megabytes(&self) -> f64 {
        self.run("1", 1, "")["bytes"].as_object().unwrap().values().map(|sizes| number(&sizes["gzip"])).sum::<f64>()
            / 1e6
    }

    /// Milliseconds from navigation until its model and tokenizer are loaded, with its caches on.
    pub fn second_visit(&self) -> f64 {
        let (host, modules) = (Host::start(None), self.folder.join("node_modules"));
        let site = host.site.path().join("peer");
        let model = ["config.json", "tokenizer.json", "tokenizer_config.json", "onnx/model_quantized.onnx"];
        let model = model.map(|file| (self.cache.join(MODEL).join(file), format!("models/{MODEL}/{file}")));
        let runtime = ["mjs", "wasm"]
            .map(|end| (modules.join(format!("onnxruntime-web/dist/{RUNTIME}.{end}")), format!("ort.{end}")));
        let library =
            (modules.join("@huggingface/transformers/dist/transformers.min.js"), "transformers.js".to_owned());
        for (from, to) in model.into_iter().chain(runtime).chain([library]) {
            std::fs::create_dir_all(site.join(&to).parent().unwrap())
                .and_then(|()| std::fs::copy(from, site.join(to)))
                .unwrap();
        }
        let page = format!(
            "<!doctype html><main></main><script type=module>
            import {{ env, AutoModel, AutoTokenizer }} from './transformers.js';
            Object.assign(env, {{ allowRemoteModels: false, allowLocalModels: true, localModelPath: './models/' }});
            env.backends.onnx.wasm.wasmPaths = {{ mjs: new URL('ort.mjs', location).href, wasm: new URL('ort.wasm', location).href }};
            await Promise.all([AutoModel.from_pretrained('{MODEL}', {{ dtype: 'q8', device: 'wasm' }}), AutoTokenizer.from_pretrained('{MODEL}')]);
            document.body.append(Object.assign(document.createElement('p'), {{ textContent: performance.now() }}));
            </script>"
        );
        std::fs::write(site.join("index.html"), page).unwrap();
        let page = Page::<Chromium>::visit(host, "peer/");
        page.text("p");
        median((0..5).map(|_| (page.load("peer/"), page.text("p").parse().unwrap()).1))
    }
}
