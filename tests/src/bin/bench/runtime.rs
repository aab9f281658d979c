//! The runtime alone, on a network of the peer's shape.

use inkprint_tests::browser::{Chromium, Host, Page};
use inkprint_tests::command::{list, number, root};

use crate::{Peer, median, row};

/// Windows, and tokens in each.
pub const SIZES: [[usize; 2]; 2] = [[1, 256], [16, 32]];
pub const RUNS: usize = 15;
const WARM_UPS: usize = 3;

pub fn time(peer: Option<&Peer>) {
    let host = Host::start(None);
    for file in ["runtime.js", "runtime_bg.wasm"] {
        std::fs::copy(root().join("target/runtime").join(file), host.site.path().join(file)).unwrap();
    }
    std::fs::write(host.site.path().join("runtime.html"), "<!doctype html><main></main>").unwrap();
    let (page, theirs) = (Page::<Chromium>::visit(host, "runtime.html"), peer.map(Peer::runtime));
    for (is_relaxed, kind) in [(false, " without relaxed SIMD"), (true, "")] {
        for (size, [windows, length]) in SIZES.into_iter().enumerate() {
            let times = page.evaluate(&format!(
                "(async () => {{
                    const module = await import('./runtime.js');
                    await module.default();
                    const runtime = module.Runtime.load({is_relaxed});
                    return Array.from({{ length: {WARM_UPS} + {RUNS} }}, () => {{
                        const start = performance.now();
                        return Number.isFinite(runtime.run({windows}, {length})) && performance.now() - start;
                    }});
                }})()"
            ));
            let ours = median(list(&times)[WARM_UPS..].iter().map(number));
            let what = format!("MiniLM-L6{kind}, {windows} × {length} tokens");
            row(&what, "ms", ours, theirs.map(|times| ("the peer", times[size])));
        }
    }
}
