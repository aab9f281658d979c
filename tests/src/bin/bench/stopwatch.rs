//! Timing inside the page, where the driver's own delays do not count.

use inkprint_tests::browser::Page;
use inkprint_tests::command::number;
use serde_json::json;

/// A page whose helpers have started, and whose code the browser has had time to optimise.
pub fn warm(query: &str) -> Page {
    let page = Page::open(query, None);
    page.text("#status .offline");
    page.click("#compare .example");
    page.text("#compare .opinions");
    page.click("#compare .clear");
    page
}

/// Milliseconds from pasting into some boxes and pressing the button, until the answer is painted.
pub fn answer(page: &Page, job: &str, pasted: &[(&str, &str)]) -> f64 {
    let script = format!(
        "(async () => {{
            const desk = document.querySelector('#{job}'), start = performance.now();
            for (const [side, text] of {}) {{
                const box = desk.querySelector(`.${{side}} textarea`);
                box.value = text;
                box.dispatchEvent(new InputEvent('input', {{ bubbles: true }}));
            }}
            desk.querySelector('.run').click();
            await new Promise(done => setTimeout(done));
            while (!desk.querySelector('.verdict, .answer .problem')) await new Promise(done => setTimeout(done, 2));
            await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
            return desk.querySelector('.verdict') && performance.now() - start;
        }})()",
        json!(pasted)
    );
    number(&page.evaluate(&script))
}

/// Milliseconds from now until the evidence has come.
pub fn evidence(page: &Page) -> f64 {
    number(&page.evaluate(
        "(async start => {
            while (document.querySelector('.answer .waiting')) await new Promise(done => setTimeout(done, 2));
            return performance.now() - start;
        })(performance.now())",
    ))
}

/// Half of the words in each box.
pub fn compare(page: &Page, text: &str) -> f64 {
    let (known, questioned) = text.split_at(text.floor_char_boundary(text.len() / 2));
    answer(page, "compare", &[("samples", known), ("questioned", questioned)])
}
