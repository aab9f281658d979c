//! The page by keyboard and screen reader, in light and dark, and on a narrow screen.

use headless_chrome::protocol::cdp::Emulation::{SetDeviceMetricsOverride, SetEmulatedMedia};
use serde_json::json;

use crate::browser::{Driver, Page};
use crate::command::{name, root};
use crate::texts::form;

fn check(page: &Page, state: &str) {
    if page.evaluate("typeof axe") == "undefined" {
        page.driver.run(&std::fs::read_to_string(root().join("web/node_modules/axe-core/axe.min.js")).unwrap());
    }
    for (scheme, width) in [("light", 1280), ("dark", 360)] {
        page.driver.call::<SetEmulatedMedia>(json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}));
        page.driver.call::<SetDeviceMetricsOverride>(
            json!({"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false}),
        );
        let violations = "(await axe.run({ preload: false })).violations.map(own => [own.id, own.nodes[0].html, own.nodes[0].failureSummary])";
        assert_eq!(page.evaluate(violations), json!([]), "{state}, {scheme}");
        let overflows = "[document.documentElement, ...document.querySelectorAll('dialog[open]')].some(own => own.scrollWidth > own.clientWidth)";
        assert_eq!(page.evaluate(overflows), false, "{state} at {width} pixels");
    }
}

#[test]
fn axe_finds_no_violation_and_nothing_is_too_wide() {
    let page = Page::open("", None);
    page.text("#status .offline");
    check(&page, "the first screen");
    for job in ["map", "highlight", "lineup", "compare"] {
        page.click(&format!("#open-{job}"));
        page.click(&format!("#{job} .example"));
        page.text(&format!("#{job} {}", if ["lineup", "compare"].contains(&job) { ".habit" } else { ".verdict" }));
        page.evaluate(&format!(
            "document.querySelectorAll('#{job} :is(summary, .masked)').forEach(own => own.click())"
        ));
        page.evaluate(&format!("document.querySelector('#{job} .sentence')?.focus()"));
        check(&page, job);
    }
    let report = page.download("#compare [data-file$='.html']").1;
    page.choose_files("#compare .samples input", &[name(&form("half-scanned.pdf")), name(&form("locked.pdf"))]);
    page.choose_files("#compare .questioned input", &[name(&form("letter.docx"))]);
    check(&page, "files");
    page.click("#compare .questioned .review");
    page.text("#compare .passage");
    check(&page, "the review");
    page.click("#compare .close");
    page.click("#save-case");
    check(&page, "saving");
    page.download("#write-case");

    std::fs::write(page.host.site.path().join("report.html"), report).unwrap();
    for other in ["report.html", "privacy.html"] {
        page.load(other);
        check(&page, other);
    }
}

#[test]
fn the_keyboard_alone_reaches_a_verdict_its_passages_and_the_report() {
    let page = Page::open("", None);
    let press = |key: &str| page.driver.tab.press_key(key).map(|_| ()).unwrap();
    let tab_to = |selector: &str| {
        let is_there = |_: &usize| {
            press("Tab");
            page.evaluate(&format!("document.activeElement.matches({selector:?})")) == true
        };
        assert!((0..80).any(|step| is_there(&step)), "{selector} cannot be reached");
    };
    tab_to("#compare .example");
    press("Enter");
    page.text("#compare .habit");
    assert!(page.text("#compare .unseen[role=status]").starts_with("The style points to the same writer"));
    tab_to(".habit summary");
    press("Enter");
    page.text(".habit[open] mark");
    tab_to("[data-file]");
    tab_to(".review");
    press("Enter");
    page.text(".passage");
    tab_to(".passage");
    press("Escape");
    page.wait("return of the focus", || {
        (page.evaluate("document.activeElement.matches('.review')") == true).then_some(())
    });
    tab_to(".chooser input");
}
