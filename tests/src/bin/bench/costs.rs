//! What a visit downloads and waits for, and what long or many runs take of memory and of the main thread.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use inkprint_tests::browser::Page;
use inkprint_tests::command::{name, number};

use crate::stopwatch::{answer, compare, evidence, warm};
use crate::{Corpus, Peer, median, row};

pub fn visits(peer: Option<&Peer>) {
    let page = Page::open("", None);
    page.text("#status .offline");
    let mut files: Vec<String> = page.host.requests.lock().unwrap().iter().map(|request| request[1].clone()).collect();
    files.sort();
    files.dedup();
    let megabytes = |left_out: &[&str]| {
        let paths = files.iter().filter_map(|address| address.strip_prefix(&page.host.address));
        let paths = paths.filter(|path| !left_out.iter().any(|part| path.contains(part)));
        paths
            .map(|path| {
                zipped(
                    &std::fs::read(page.host.site.path().join(if path.is_empty() { "index.html" } else { path }))
                        .unwrap(),
                )
            })
            .sum::<f64>()
    };
    let theirs = peer.map(|peer| ("the peer", peer.megabytes()));
    row(
        "First visit, gzipped, until typing",
        "kB",
        1000.0 * megabytes(&["worker", "helper", "model-", "privacy"]),
        None,
    );
    row("First visit, gzipped, until ready", "MB", megabytes(&["file-worker", "service-worker", "privacy"]), theirs);
    row("First visit, gzipped, until it works offline", "MB", megabytes(&[]), theirs);

    let visit = |_| {
        page.load("");
        number(&page.evaluate("(async () => { while (!document.querySelector('.ready')) await new Promise(done => setTimeout(done, 2)); return performance.now() })()"))
    };
    let ours = median((0..5).map(visit));
    drop(page);
    row("Second visit, until ready", "ms", ours, peer.map(|peer| ("the peer", peer.second_visit())));
}

fn zipped(bytes: &[u8]) -> f64 {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes).and_then(|()| packer.finish()).unwrap().len() as f64 / 1e6
}

pub fn memory(corpus: &mut Corpus) {
    for job in ["compare", "highlight"] {
        let page = warm("");
        page.click(&format!("#open-{job}"));
        let mut timed = |words: usize| match (job, corpus.take(words)) {
            ("compare", text) => (compare(&page, &text), evidence(&page)).0,
            (_, text) => answer(&page, job, &[("questioned", &text)]),
        };
        let small = timed(10_000);
        page.evaluate("new PerformanceObserver(list => list.getEntries().forEach(task => self.longest = Math.max(self.longest ?? 0, task.duration))).observe({ type: 'longtask' })");
        row(&format!("100000 words, {job}"), "ms", timed(100_000), Some(("10000 words", small)));
        row(
            &format!("100000 words, {job}: longest main-thread task"),
            "ms",
            number(&page.evaluate("self.longest ?? 0")),
            None,
        );
        resident(&page, "VmHWM")
            .into_iter()
            .for_each(|peak| row(&format!("100000 words, {job}: peak memory of the tab"), "MB", peak, None));
    }
    let (page, text) = (warm(""), corpus.take(400));
    let after = |runs: usize| {
        for _ in 0..runs {
            compare(&page, &text);
            evidence(&page);
        }
        page.driver.call::<headless_chrome::protocol::cdp::HeapProfiler::CollectGarbage>(serde_json::Value::Null);
        resident(&page, "VmRSS")
    };
    if let Some((before, later)) = after(50).zip(after(500)) {
        row("The tab's memory after 500 more runs", "MB", later, Some(("after 50", before)));
    }
}

/// Of the browser's largest renderer, which holds the page and its workers. Only Linux tells.
fn resident(page: &Page, field: &str) -> Option<f64> {
    let megabytes = |process: std::fs::DirEntry| {
        let [command, status] =
            ["cmdline", "status"].map(|file| std::fs::read_to_string(process.path().join(file)).ok());
        command.filter(|own| own.contains("--type=renderer") && own.contains(name(page.folder.path())))?;
        let kilobytes = status?.lines().find(|line| line.starts_with(field))?.split_whitespace().nth(1)?.parse::<f64>();
        Some(kilobytes.ok()? * 1.024e-3)
    };
    std::fs::read_dir("/proc").ok()?.flatten().filter_map(megabytes).reduce(f64::max)
}
