//! Nothing leaves the page, nothing is kept, and it needs no network.

use std::path::Path;

use serde_json::json;

use crate::browser::{Chromium, Driver, Firefox, Host, Page};
use crate::command::{name, root};
use crate::texts::{example, form};
use crate::tiny;

/// A word of the letter that every form holds, so that even a PDF has a marker.
const IN_LETTER: &str = "beanbags";
const MARKER: &str = "zqmarkerzq";

/// One file of every kind, each with the marker in its name.
fn marked_files(folder: &Path) -> Vec<String> {
    let row = |author: &str, text: &str| json!({"author": format!("{author} {MARKER}"), "text": format!("{} {MARKER}.", example(text))});
    let forms = [
        "letter.txt",
        "letter.md",
        "letter.html",
        "letter.docx",
        "letter.odt",
        "letter-latex.pdf",
        "letter-outlook.eml",
        "locked.pdf",
    ];
    let mut files: Vec<(&str, Vec<u8>)> = forms.iter().map(|&own| (own, std::fs::read(form(own)).unwrap())).collect();
    files.push((
        "table.csv",
        format!("author,text\nBlogger {MARKER},\"{}\"", example("blogger/bread").replace('"', "\"\"")).into(),
    ));
    files.push((
        "lines.jsonl",
        format!("{}\n{}", row("Columnist", "columnist/trains"), row("Inspector", "inspector/pool")).into(),
    ));
    let write = |(own, bytes): (&str, Vec<u8>)| {
        let path = folder.join(format!("{MARKER}-{own}"));
        std::fs::write(&path, bytes).map(|()| name(&path).to_owned()).unwrap()
    };
    files.into_iter().map(write).collect()
}

/// Every export of a job, joined. Their names must not tell anything either.
fn exports<D: Driver>(page: &Page<D>, job: &str) -> String {
    let buttons = 1..=page.texts(&format!("#{job} [data-file]")).len();
    let files: Vec<(String, String)> =
        buttons.map(|place| page.download(&format!("#{job} [data-file]:nth-child({place})"))).collect();
    assert!(files.len() >= 2 && files.iter().all(|(name, _)| name.starts_with("inkprint-")), "{job}");
    files.into_iter().map(|(_, text)| text).collect()
}

fn use_everything<D: Driver>(page: &Page<D>, files: &[&str]) {
    let run = |job: &str| {
        page.click(&format!("#{job} .run"));
        page.text(&format!("#{job} .caveat"));
        page.wait("evidence", || page.texts(&format!("#{job} .waiting")).is_empty().then_some(()));
    };
    let is_marked = |text: String| text.contains(MARKER) || text.contains(IN_LETTER);
    page.paste("#compare .samples textarea", &format!("{} So {MARKER} it is.", example("columnist/trains")));
    page.click("#compare .references .add-text");
    page.paste("#compare .references textarea", &format!("{} {MARKER}", example("blogger/moving")));
    page.choose_files("#compare .questioned input", &files[5..6]);
    page.click("#compare .questioned .review");
    page.click("#compare [data-paragraph]");
    page.wait_for_words("#compare .passages", "Excluded by you");
    page.click("#compare dialog .close");
    run("compare");
    page.click("#compare .habit summary");
    assert!(!is_marked(exports(page, "compare")));
    page.click("#compare .with-text");
    let whole = exports(page, "compare");
    assert!(
        whole.contains(IN_LETTER) && whole.contains(&format!("{MARKER}-letter-latex.pdf")) && whole.contains("TeX")
    );

    for job in ["lineup", "highlight"] {
        page.click(&format!("#open-{job}"));
        page.choose_files(&format!("#{job} .people input"), &files[8..]);
        page.choose_files(&format!("#{job} .questioned input"), &files[if job == "lineup" { 2..3 } else { 6..7 }]);
        page.paste(&format!("#{job} .name input"), MARKER);
        run(job);
        if job == "highlight" {
            page.click("#highlight .sentence");
            page.paste("#highlight .pinning input", MARKER);
            page.click("#highlight .pin-sentence");
            page.text("#highlight .pinned");
        }
        page.click(&format!("#{job} .masked"));
        let masked = exports(page, job);
        assert!(masked.contains("Person 2") && !is_marked(masked), "{job}");
    }
    page.click("#open-map");
    page.choose_files("#map .links input", files);
    run("map");
    assert!(page.text("#map .unread").contains("locked with a password") && !is_marked(exports(page, "map")));

    page.click("#save-case");
    let case = page.folder.path().join("case.json");
    std::fs::write(&case, page.download("#write-case").1).unwrap();
    page.choose_files("#open-case", &[name(&case)]);
    page.wait_for_words("#map .rerun", "These are the figures");
    page.choose_files("#export", &files[..1]);
    page.wait_for_words("#highlight .problem", "not a MediaWiki export");
}

fn the_marker_stays_in_the_page<D: Driver>() {
    let folder = tempfile::tempdir().unwrap();
    let (page, files) = (Page::<D>::visit(Host::start(None), ""), marked_files(folder.path()));
    page.text("#status .offline");
    use_everything(&page, &files.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(page.complaints(), [""; 0]);

    let kept = "[localStorage.length, sessionStorage.length, document.cookie, await indexedDB.databases(), history.state, name,
        await Array.fromAsync((await navigator.storage.getDirectory()).keys()), location.href, document.title]";
    assert_eq!(
        page.evaluate(kept),
        json!([0, 0, "", [], null, "", [], page.host.address, "Inkprint: who wrote this?"])
    );
    let cached = "Promise.all((await caches.keys()).map(async name => {
        const cache = await caches.open(name);
        return Promise.all((await cache.keys()).map(async key => [key.url, (await (await cache.match(key)).blob()).size]));
    }))";
    let cached: Vec<Vec<(String, u64)>> = serde_json::from_value(page.evaluate(cached)).unwrap();
    let file = |address: &str| {
        let path = address.strip_prefix(&page.host.address)?;
        page.host.site.path().join(if path.is_empty() { "index.html" } else { path }).metadata().ok()
    };
    assert!(cached.len() == 1 && cached[0].iter().all(|(address, size)| file(address).unwrap().len() == *size));

    let requests = page.host.requests.lock().unwrap();
    assert!(
        requests.iter().any(|request| request[1].ends_with(".safetensors.zlib")),
        "the worker's requests were not seen"
    );
    for request @ [method, address, headers, body] in requests.iter() {
        assert!([MARKER, IN_LETTER].iter().all(|marker| !request.concat().contains(marker)), "{address} carried text");
        match address.starts_with(&page.host.origin) {
            true => assert!(method == "GET" && body.is_empty() && file(address).is_some(), "{method} {address}"),
            // The browser's own services, which get no further than this server.
            false => assert!(!headers.contains(&page.host.origin), "the page asked for {address}"),
        }
    }
}

/// A probe is planted in both workers' code. The other origin is this same server, under another name.
fn the_policy_binds_the_workers<D: Driver>() {
    let host = Host::start(None);
    let code = std::fs::read_dir(host.site.path())
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|path| name(path).contains("/app-"))
        .unwrap();
    let workers = ["inkprint-worker", "inkprint-file-worker"];
    for worker in workers {
        let (script, other) = (code.join(format!("{worker}.js")), host.origin.replace("127.0.0.1", "localhost"));
        let probe = format!(
            "fetch('{other}/other-{worker}', {{ mode: 'no-cors' }}).catch(() => fetch('{}/refused-{worker}'));",
            host.origin
        );
        std::fs::write(&script, probe + &std::fs::read_to_string(&script).unwrap()).unwrap();
    }
    let page = Page::<D>::visit(host, "");
    page.choose_files("#compare .samples input", &[name(&form("letter-latex.pdf"))]);
    let was_asked = |end: String| page.host.requests.lock().unwrap().iter().any(|request| request[1].ends_with(&end));
    for worker in workers {
        page.wait("refusal", || was_asked(format!("/refused-{worker}")).then_some(()));
        assert!(!was_asked(format!("/other-{worker}")));
    }
}

fn it_works_offline<D: Driver>() {
    let page = Page::<D>::visit(Host::start(None), "");
    page.text("#status .offline");
    page.host.set_down(true);
    page.load("?processor=cpu");
    page.choose_files(
        "#compare .samples input",
        &["trains", "allotments"]
            .map(|own| root().join(format!("examples/columnist/{own}.txt")))
            .each_ref()
            .map(|path| name(path)),
    );
    page.choose_files("#compare .questioned input", &[name(&form("letter-latex.pdf"))]);
    page.click("#compare .run");
    assert!(page.text("#compare .verdict h2").ends_with("the same writer"));
    page.text("#status .offline");
}

macro_rules! in_both_browsers {
    ($($test:ident),*) => {
        mod chromium { $(#[test] fn $test() { super::$test::<super::Chromium>() })* }
        mod firefox { $(#[test] fn $test() { super::$test::<super::Firefox>() })* }
    };
}

in_both_browsers!(the_marker_stays_in_the_page, the_policy_binds_the_workers, it_works_offline);

#[test]
fn it_can_be_installed() {
    let page = Page::open("", None);
    page.text("#status .offline");
    let errors = page.driver.call::<headless_chrome::protocol::cdp::Page::GetInstallabilityErrors>(json!(null));
    assert_eq!(errors.installability_errors, []);
}

#[test]
fn an_update_never_mixes_two_releases() {
    let folder = tempfile::tempdir().unwrap();
    let (page, newer) = (Page::open("", None), tiny::model(folder.path()));
    let ratio = || {
        page.click("#compare .example");
        page.text("#compare .ratio")
    };
    page.text("#status .offline");
    let old = ratio();
    page.host.publish(Some(&newer));
    // The open page goes on with its own release, of which the host has only a part left.
    page.choose_files("#own-model", &[name(&newer.join("manifest.json"))]);
    // The message moves the button, so a click must not race it.
    page.text("#status .failed");
    page.click(".shipped-model");
    assert_eq!(ratio(), old);

    // A release that the host serves in part is never kept.
    let privacy = page.host.site.path().join("privacy.html");
    std::fs::write(&privacy, "Not found").unwrap();
    let install = "navigator.serviceWorker.ready.then(own => own.update()).then(({ installing }) => new Promise(done => installing.onstatechange = () => done(installing.state)))";
    assert_eq!(page.evaluate(install), "redundant");
    page.host.set_down(true);
    page.load("");
    assert_eq!(ratio(), old);

    page.host.set_down(false);
    page.host.publish(Some(&newer));
    page.load("");
    assert_ne!(ratio(), old);
}
