//! A reporter's whole job in the page: files, evidence, a saved case, and what may go wrong on the way.

use std::path::{Path, PathBuf};

use crate::browser::Page;
use crate::command::{assert_fails, json_lines, name, number, root, succeed};
use crate::texts::{example, form};
use crate::{tiny, upgrade};

/// A folder for each of three people, with a scan among the files.
pub fn staff(folder: &Path) -> PathBuf {
    let texts = [
        "blogger/bread",
        "blogger/moving",
        "columnist/allotments",
        "columnist/trains",
        "inspector/footbridge",
        "inspector/pool",
    ];
    for text in texts {
        let path = folder.join(format!("staff/{text}.txt"));
        std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, example(text))).unwrap();
    }
    std::fs::copy(form("scanned.pdf"), folder.join("staff/blogger/cutting.pdf")).unwrap();
    std::fs::write(folder.join("staff/.DS_Store"), [0; 8]).unwrap();
    folder.join("staff")
}

#[test]
fn a_dropped_folder_and_a_pdf_give_a_case_that_reopens_and_reruns() {
    let (page, memo) = (Page::open("", None), form("letter-latex.pdf"));
    let staff = staff(page.folder.path());
    assert!(!page.holds_on());
    page.click("#open-lineup");
    page.driver.drop_at(page.point("#lineup .samples h2"), &[name(&staff)]);
    assert!(page.text("#lineup .unread p").starts_with("Cannot read staff/blogger/cutting.pdf: it has no text"));
    assert_eq!(page.texts("#lineup .name input"), ["blogger", "columnist", "inspector"]);
    page.driver.drop_at(page.point("#lineup .questioned textarea"), &[name(&memo)]);
    page.text("#lineup .excerpt");
    page.click("#lineup .run");
    assert_eq!(page.text("#lineup .verdict h2"), "The style points to columnist");
    let reply = &json_lines(&succeed(&["attribute", "--json", "-A", name(&staff), name(&memo)], "").0)[0]["results"][0];
    let scores = page.download("#lineup [data-file$='.csv']").1;
    let shown: f64 = scores.lines().find_map(|line| line.strip_prefix("columnist,")).unwrap().parse().unwrap();
    assert!((shown - number(&reply["probabilities"]["columnist"])).abs() < 0.001);

    page.click("#lineup .habit summary");
    assert!(
        !page.text("#lineup .habit[open] mark").is_empty() && page.text("#lineup .opinions").contains("Cosine Delta")
    );
    page.click("#lineup .set-aside summary");
    page.click("#lineup .restore");
    page.wait_for_words("#lineup .warning", "Restored passages");
    page.click("#lineup .remove-writer");
    page.click("#lineup .undo");
    page.click("#lineup .run");
    let (figures, texts) = (page.text("#lineup .bars"), page.texts("#lineup .text-box"));

    assert!(page.holds_on());
    page.click("#save-case");
    assert!(page.text("dialog[open]").contains("holds every text"));
    let case = page.folder.path().join("case.json");
    std::fs::write(&case, page.download("#write-case").1).unwrap();
    assert!(!page.holds_on());
    page.load("");
    page.choose_files("#open-case", &[name(&case)]);
    page.wait_for_words("#lineup .rerun", "These are the figures");
    assert_eq!((page.text("#lineup .bars"), page.texts("#lineup .text-box")), (figures, texts));
    let (printed, said) = succeed(&["rerun", name(&case)], "");
    assert!(printed.contains("Restored passages") && said.contains("These are the figures"), "{printed}{said}");
    assert_eq!(page.complaints(), [""; 0]);
}

#[test]
fn a_case_of_the_first_format_reruns_and_a_changed_one_is_told() {
    let folder = tempfile::tempdir().unwrap();
    upgrade::unpack(2, folder.path());
    let (case, model) = (root().join("tests/fixtures/case-1.json"), name(folder.path()));
    assert_eq!(succeed(&["rerun", name(&case), "--model", model], "").1.matches("These are the figures").count(), 4);
    assert_fails(&["rerun", name(&case)], b"", "It was run with another model");

    let (saved, copy) = (std::fs::read_to_string(case).unwrap(), folder.path().join("copy.json"));
    for (text, cause) in [
        (saved.replace("\"inkprint_case\":1", "\"inkprint_case\":99"), "update Inkprint"),
        (saved.replace("\"end\":", "\"end\":9999"), "do not fit together"),
        (saved[..100].to_owned(), "it is damaged"),
        ("{}".to_owned(), "it is not a case"),
    ] {
        std::fs::write(&copy, text).unwrap();
        assert_fails(&["rerun", name(&copy)], b"", cause);
    }
}

#[test]
fn hidden_characters_are_pointed_out_and_a_passage_can_be_excluded_and_restored() {
    let page = Page::open("", None);
    page.paste(
        "#compare .questioned textarea",
        &example("unsigned-letter").replacen("library", "libr\u{430}\u{200b}ry", 1),
    );
    assert!(page.text("#compare .watermark").contains("1 × U+0430 posing as “a” and 1 × invisible U+200B"));
    page.click("#compare .questioned .review");
    assert_eq!(page.text("#compare .extent"), "296 words judged.");
    assert_eq!(page.texts("#compare .oddity"), ["a", "⌖"]);
    page.click("#compare .passage");
    page.wait_for_words("#compare .extent", "267 words judged");
    page.wait("focus", || (page.evaluate("document.activeElement.dataset.passage") == "0").then_some(()));
    page.driver.tab.press_key("Enter").unwrap();
    page.wait_for_words("#compare .extent", "296 words judged");
}

#[test]
fn too_much_is_refused_and_what_was_there_stays() {
    let page = Page::open("", None);
    let (many, two) = (page.folder.path().join("many.csv"), page.folder.path().join("two.csv"));
    std::fs::write(&many, format!("text\n{}", "word\n".repeat(12_001))).unwrap();
    std::fs::write(&two, "author,text\nDesk,One\nSport,Two").unwrap();
    page.paste("#compare .samples textarea", "My own notes");
    for (side, file, cause) in [
        ("samples", &many, "more than 12,000 documents"),
        ("samples", &two, "by 2 people"),
        ("questioned", &two, "these are 2 texts"),
    ] {
        page.choose_files(&format!("#compare .{side} input"), &[name(file)]);
        page.wait_for_words("#compare .unread", cause);
    }
    assert_eq!(page.texts("#compare textarea"), ["My own notes", ""]);
}

#[test]
fn long_work_is_cancelled_and_a_dead_worker_starts_again() {
    let page = Page::open("", None);
    let long = page.folder.path().join("long.txt");
    std::fs::write(&long, (0..5000).map(|number| tiny::text(number, 0)).collect::<String>()).unwrap();
    page.choose_files("#compare .samples input", &[name(&long)]);
    page.click("#compare .run");
    page.wait("progress", || {
        (number(&page.evaluate("document.querySelector('.answer progress')?.value ?? 0")) > 0.0
            && !page.texts(".ready").is_empty())
        .then_some(())
    });
    page.click("#compare .cancel");
    assert_eq!((page.texts(".waiting").len(), page.text("#compare .file-name")), (0, "long.txt".to_owned()));

    // What it cannot read makes it panic.
    page.text("#status .ready");
    let poison = |times: usize| {
        page.evaluate(&format!(
            "(post => {{ let left = {times}; Worker.prototype.postMessage = function (message) {{
                post.call(this, message.Answer?.request.op == 'compare' && left-- > 0 ? 'nonsense' : message);
            }} }})(Worker.prototype.postMessage)"
        ))
    };
    poison(1);
    page.click("#compare .example");
    assert!(page.text("#compare .verdict h2").ends_with("the same writer"));
    page.text("#compare .habit");
    poison(2);
    page.click("#compare .run");
    assert!(page.text("#compare .problem").contains("Your texts are still here"));
    page.click("#compare .run");
    assert!(page.text("#compare .verdict h2").ends_with("the same writer"));
    assert_eq!(page.texts("#compare textarea").len(), 3);
}
