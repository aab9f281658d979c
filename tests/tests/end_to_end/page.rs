use serde_json::json;

use crate::browser::{Chromium, Driver, Firefox, Host, Page};
use crate::command::{batch, json_lines, list, name, number, succeed};
use crate::texts::{example, real};
use crate::tiny;

/// The page shows two decimals.
const ROUNDING: f64 = 0.006;

fn compare<D: Driver>(page: &Page<D>, known: &str, questioned: &str) -> f64 {
    page.paste("#compare .samples textarea", known);
    page.paste("#compare .questioned textarea", questioned);
    page.click("#compare .run");
    page.text("#compare .ratio").parse().unwrap()
}

#[test]
fn the_three_jobs_give_the_command_lines_figures_in_chromium() {
    three_jobs::<Chromium>();
}

#[test]
fn the_three_jobs_give_the_command_lines_figures_in_firefox() {
    three_jobs::<Firefox>();
}

fn three_jobs<D: Driver>() {
    let [known, other, questioned] = match real("guardian") {
        Some(authors) => [(0, 0), (1, 0), (0, 1)].map(|(author, text)| authors[author][text].clone()),
        None => ["columnist/trains", "blogger/bread", "unsigned-letter"].map(example),
    };
    let authors = json!({"Candidate 1": [known], "Candidate 2": [other]});
    let replies = batch(&[
        json!({"op": "compare", "known": [known], "questioned": questioned}),
        json!({"op": "attribute", "authors": authors, "questioned": [questioned]}),
        json!({"op": "highlight", "text": questioned, "authors": {"Candidate 1": [known]}}),
    ]);
    let page = Page::<D>::visit(Host::start(None), "");
    assert!(page.text("#status .ready").contains("CPU"), "a software adapter was chosen");
    assert!((compare(&page, &known, &questioned) - number(&replies[0]["log10_lr"])).abs() < ROUNDING);

    page.click("#open-lineup");
    page.paste("#lineup .writer:nth-of-type(1) textarea", &known);
    page.paste("#lineup .writer:nth-of-type(2) textarea", &other);
    page.paste("#lineup .questioned textarea", &questioned);
    page.click("#lineup .run");
    page.text("#lineup .bars");
    for (shown, expected) in page.texts("#lineup .figure").iter().zip(["Candidate 1", "Candidate 2"]) {
        let shown: f64 = shown.trim_matches(['<', '>', '%']).parse().unwrap();
        assert!((shown - 100.0 * number(&replies[1]["results"][0]["probabilities"][expected])).abs() <= 1.0);
    }

    page.click("#open-highlight");
    page.click("#highlight .add-writer");
    page.paste("#highlight .samples textarea", &known);
    page.paste("#highlight .questioned textarea", &questioned);
    page.click("#highlight .run");
    assert_eq!(page.text("#highlight .document"), questioned.trim());
    assert_eq!(page.texts("#highlight .sentence").len(), list(&replies[2]["sentences"]).len());

    assert_eq!(page.complaints(), [""; 0]);
}

#[test]
fn each_example_gives_its_verdict_and_costs_no_typed_text() {
    let page = Page::open("", None);
    page.paste("#compare .questioned textarea", "My own notes");
    for (job, verdict) in [
        ("map", "2 groups each seem to share a writer"),
        ("highlight", "Columnist, Blogger and Inspector"),
        ("lineup", "points to Columnist"),
        ("compare", "the same writer"),
    ] {
        page.click(&format!("#open-{job}"));
        page.click(&format!("#{job} .example"));
        assert!(page.text(&format!("#{job} .verdict h2")).ends_with(verdict), "{:?}", page.texts(".verdict h2"));
    }
    page.click("#compare .undo");
    assert_eq!(page.texts("#compare textarea"), ["", "My own notes"]);
    assert_eq!(page.texts("#compare .verdict"), [""; 0], "a verdict outlived its texts");
    page.click("#compare .run");
    assert!(page.text("#compare .detail").contains("At least 40"));
    assert_eq!(page.complaints(), [""; 0]);
}

#[test]
fn markup_in_a_text_or_a_name_stays_text() {
    let (page, markup) = (Page::open("", None), "<img src=x> <b>bold</b>");
    page.click("#open-highlight");
    page.click("#highlight .add-writer");
    page.paste("#highlight .name input", markup);
    page.paste("#highlight .samples textarea", &example("columnist/trains"));
    page.paste("#highlight .questioned textarea", &(example("unsigned-letter") + markup));
    page.click("#highlight .run");
    assert!(page.text("#highlight .document").ends_with(markup));
    assert_eq!(page.text("#highlight .who"), markup);
    assert_eq!(page.texts(".answer img, .answer b"), [""; 0]);
}

#[test]
fn webgpu_agrees_with_the_cpu_on_a_tiny_model() {
    let folder = tempfile::tempdir().unwrap();
    let model = tiny::model(folder.path());
    // Sentences of many lengths, so that rows are shared, padded and split.
    let (known, questioned) = (example("columnist/trains"), example("blogger/bread"));
    let [known, questioned] = [(known, 0), (questioned, 1)].map(|(text, number)| tiny::text(3, number) + &text[..500]);
    let request = json!({"op": "compare", "known": [known], "questioned": questioned});
    let expected =
        number(&json_lines(&succeed(&["batch", "--model", name(&model)], request.to_string()).0)[0]["log10_lr"]);
    assert!((0.05..2.9).contains(&expected.abs()), "{expected} would hide a difference");

    let page = Page::open("?processor=gpu", Some(&model));
    // The CPU rounds its states to bytes, and the GPU does not.
    assert!((compare(&page, &known, &questioned) - expected).abs() < 0.03);
    // The engine drops a GPU whose vectors differ from the CPU's, so this is the test of the vectors.
    assert!(page.text("#status .ready").contains("WebGPU"), "{:?}", page.complaints());
}

#[test]
fn a_browser_that_refuses_the_faster_helper_gives_the_same_figure() {
    let (known, questioned) = (example("columnist/trains"), example("unsigned-letter"));
    let expected =
        number(&batch(&[json!({"op": "compare", "known": [known], "questioned": questioned})])[0]["log10_lr"]);
    let host = Host::start(None);
    let folders = std::fs::read_dir(host.site.path()).unwrap().map(|entry| entry.unwrap().path());
    let helper = folders.map(|folder| folder.join("inkprint-helper_bg.wasm")).find(|file| file.is_file()).unwrap();
    std::fs::write(helper, "not a program").unwrap();
    let page = Page::<Chromium>::visit(host, "?workers=3");
    assert!((compare(&page, &known, &questioned) - expected).abs() < ROUNDING);
}

#[test]
fn a_long_paste_is_folded_and_highlighted_whole_and_can_be_edited() {
    let text: String = (0..90).map(|number| tiny::text(200, number) + "\n").collect::<String>().repeat(2);
    let folder = tempfile::tempdir().unwrap();
    let page = Page::open("", Some(&tiny::model(folder.path())));
    page.click("#open-highlight");
    page.paste("#highlight .questioned textarea", "Typed first. ");
    page.evaluate(&format!(
        "(clipboardData => {{
            clipboardData.setData('text/plain', {});
            document.activeElement.dispatchEvent(new ClipboardEvent('paste', {{ clipboardData, bubbles: true, cancelable: true }}));
        }})(new DataTransfer())",
        json!(text)
    ));
    let whole = format!("Typed first. {text}");
    assert!(whole.starts_with(&page.text("#highlight .excerpt")));
    page.click("#highlight .run");
    let letters = |text: &str| text.split_whitespace().collect::<String>();
    page.wait("whole document", || (letters(&page.texts(".part .sentence").concat()) == letters(&whole)).then_some(()));
    assert!(page.texts(".part").len() > 1);
    page.click("#highlight .unfold");
    assert_eq!(page.text("#highlight .questioned textarea"), whole);
    assert_eq!(page.complaints(), [""; 0]);
}

#[test]
fn a_damaged_model_is_reported_and_gives_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let model = tiny::model(folder.path());
    std::fs::write(model.join("weights-1.safetensors.zlib"), "<html>Not found</html>").unwrap();
    let page = Page::open("", Some(&model));
    assert!(page.text("#status .failed").contains("the model is damaged: weights-1.safetensors"));
    page.click("#compare .example");
    assert!(page.text("#compare .problem").contains("damaged"));
}

#[test]
fn a_model_of_the_users_own_is_loaded_from_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let model = tiny::model(folder.path());
    let files: Vec<_> = std::fs::read_dir(&model).unwrap().map(|file| file.unwrap().path()).collect();
    let page = Page::open("", None);
    let shipped = compare(&page, &tiny::text(200, 0), &tiny::text(201, 1));

    page.choose_files("#own-model", &[name(&model.join("manifest.json"))]);
    assert!(page.text("#status .failed").contains("is not among those that you chose"));
    assert_eq!(page.texts("#compare .verdict"), [""; 0], "a verdict outlived its model");
    page.choose_files("#own-model", &files.iter().map(|file| name(file)).collect::<Vec<_>>());
    assert!(page.text("#status .ready").starts_with("Your own model"));
    let ratio = || {
        page.click("#compare .run");
        page.text("#compare .ratio").parse::<f64>().unwrap()
    };
    assert!((ratio() - tiny::ratio(&model, 201)).abs() < ROUNDING);
    page.click(".shipped-model");
    assert_eq!(ratio(), shipped);
    assert_eq!(page.complaints(), [""; 0]);
}

#[test]
fn references_doubts_and_what_was_set_aside_are_on_the_page() {
    let (page, quotation) = (Page::open("", None), "\"It is <b>not</b> what we were promised at all.\"");
    page.click("#compare .references .add-text");
    page.paste("#compare .references textarea", &example("inspector/footbridge"));
    compare(&page, &example("blogger/bread"), &format!("{}\n{quotation}", example("inspector/pool")));
    assert_eq!(page.text("#compare .used"), "1 of 1 used");
    assert!(page.text("#compare .warning strong").starts_with("Different kinds of text"));
    assert!(page.text("#compare .remarks").contains("How often it errs"));
    page.click("#compare .set-aside summary");
    assert_eq!(page.text("#compare blockquote"), quotation);
}

#[test]
fn a_sentence_shows_its_evidence_and_can_be_pinned_and_unpinned() {
    let page = Page::open("", None);
    page.click("#open-highlight");
    page.paste(
        "#highlight .questioned textarea",
        &format!("{}\n{}", example("inspector/pool"), example("blogger/bread")),
    );
    page.click("#highlight .run");
    assert_eq!(page.text("#highlight .strip .who"), "Writer 1");
    page.click("#highlight .sentence[data-place='1']");
    assert!(page.text("#highlight .cues").starts_with("Weighed most for Writer 1"));
    page.paste("#highlight .pinning input", "Clerk");
    page.click("#highlight .pin-sentence");
    page.text("#highlight .sentence.pinned");
    assert_eq!(page.texts("#highlight .strip .who"), ["Clerk", "Writer 1", "Someone else"]);
    page.click("#highlight .unpin");
    page.text("#highlight .sentence[data-name='Writer 2']");
    assert_eq!(page.complaints(), [""; 0]);
}
