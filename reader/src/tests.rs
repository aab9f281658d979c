use std::io::{Cursor, Write};

use inkprint_protocol::{Document, MOST_DOCUMENTS, MOST_FILE_BYTES, MOST_WORDS, Why};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use zip::write::SimpleFileOptions;

use super::read;

const FORMS: [&str; 9] = [
    "letter.md",
    "letter.html",
    "letter.docx",
    "letter.odt",
    "letter.eml",
    "letter-outlook.eml",
    "letter-chromium.pdf",
    "letter-latex.pdf",
    "letter-libreoffice.pdf",
];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("../tests/fixtures/forms/{name}")).unwrap()
}

fn one(name: &str, bytes: impl Into<Vec<u8>>) -> Document {
    let mut haul = read(name, bytes.into());
    assert_eq!((haul.documents.len(), &haul.problems[..]), (1, &[][..]), "{name}");
    haul.documents.remove(0)
}

fn problem(name: &str, bytes: impl Into<Vec<u8>>) -> String {
    let haul = read(name, bytes.into());
    assert!(haul.documents.is_empty(), "{name} was read");
    haul.problems.concat()
}

/// The paragraphs that are not set aside, each on one line.
fn body(document: &Document) -> Vec<String> {
    let mut text = document.text.to_string();
    document.text.marks.iter().rev().for_each(|mark| text.replace_range(mark.start..mark.end, ""));
    let paragraphs =
        text.replace("-\n", "-").split("\n\n").map(|own| own.trim().replace('\n', " ")).collect::<Vec<_>>();
    paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect()
}

fn aside(document: &Document, why: Why) -> String {
    document
        .text
        .marks
        .iter()
        .filter(|mark| mark.why == Some(why))
        .map(|mark| &document.text[mark.start..mark.end])
        .collect()
}

fn zip<'a>(files: impl IntoIterator<Item = (impl ToString, &'a [u8])>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name.to_string(), SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_form_gives_the_same_paragraphs() {
    let expected = body(&one("letter.txt", fixture("letter.txt")));
    assert_eq!(expected.len(), 5);
    for name in FORMS {
        assert_eq!(body(&one(name, fixture(name))), expected, "{name}");
    }
    let scanned = body(&one("scan.pdf", fixture("letter-ocr.pdf")));
    assert_eq!((scanned.len(), &scanned[2]), (5, &expected[2]));
}

#[test]
fn what_surrounds_the_body_is_kept_apart() {
    let (note, gazette, question) = ("yet to confirm", "Made-up Gazette", "anything for Friday");
    let cases = [
        ("letter.md", Why::Footnote, note),
        ("letter.md", Why::Quotation, "beating heart"),
        ("letter.html", Why::Navigation, "News Sport"),
        ("letter.html", Why::Navigation, "well said"),
        ("letter.docx", Why::Comment, "stand this up"),
        ("letter.docx", Why::Footnote, note),
        ("letter.odt", Why::Comment, "stand this up"),
        ("letter.odt", Why::Header, gazette),
        ("letter.eml", Why::Signature, "Yours faithfully"),
        ("letter.eml", Why::EarlierMessage, question),
        ("letter-outlook.eml", Why::EarlierMessage, question),
        ("letter-latex.pdf", Why::Footnote, note),
        ("letter-libreoffice.pdf", Why::Header, gazette),
    ];
    for (name, why, passage) in cases {
        assert!(aside(&one(name, fixture(name)), why).contains(passage), "{name}: {why}");
    }
}

#[test]
fn a_deleted_break_joins_paragraphs_and_moved_or_hidden_text_counts_as_shown() {
    let xml = r#"<w:document xmlns:w="w"><w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>Fish &amp; </w:t></w:r></w:p>
        <w:p><w:moveFrom><w:r><w:t>gone</w:t></w:r></w:moveFrom><w:r><w:rPr><w:vanish/></w:rPr><w:t>unseen</w:t></w:r>
        <w:r><w:instrText>PAGE</w:instrText></w:r><w:moveTo><w:r><w:t>chips</w:t><w:tab/><w:t>too.</w:t></w:r></w:moveTo></w:p>
        <w:p><w:pPr><w:pStyle w:val="Quote"/></w:pPr><w:r><w:t>Said by another.</w:t></w:r></w:p></w:document>"#;
    let document = one("a.docx", zip([("[Content_Types].xml", &b""[..]), ("word/document.xml", xml.as_bytes())]));
    assert_eq!(body(&document), ["Fish & chips too."]);
    assert_eq!(aside(&document, Why::Quotation), "Said by another.");
}

#[test]
fn of_an_e_mail_only_the_senders_words_are_left() {
    let own = |text: &str| body(&one("a.eml", format!("From: a@example.org\r\n\r\n{}", text.replace('\n', "\r\n"))));
    assert_eq!(
        own("The desk wrote:\n> One?\nYes.\n\n> Two?\nNo.\n\nCheers,\nMe\n\nP.S. Maybe."),
        ["Yes.", "No.", "P.S. Maybe."]
    );
    assert_eq!(own("See below.\n\n---------- Forwarded message ---------\nTheirs."), ["See below."]);
    assert_eq!(own("Agreed.\n\nOn 3 May 2020, at 10:15, the desk wrote:\n\nTheirs."), ["Agreed."]);
    let prose = ["On 3 May the minister wrote:", "Thanks!", "That was all that he ever said to us about it."];
    assert_eq!(own(&prose.join("\n\n")), prose);
}

#[test]
fn encodings_give_the_same_text() {
    let text = String::from_utf8(fixture("letter.txt")).unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [utf16, encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()] {
        assert_eq!(one("letter.txt", bytes).text.trim_start_matches('\u{feff}'), text);
    }
}

#[test]
fn what_cannot_be_read_is_named_with_its_cause() {
    let cut = |name: &str| fixture(name)[..fixture(name).len() * 9 / 10].to_vec();
    let cases = [
        ("scanned.pdf", fixture("scanned.pdf"), "no text, as in a scan"),
        ("garbled.pdf", fixture("garbled.pdf"), "garbled"),
        ("locked.pdf", fixture("locked.pdf"), "locked with a password"),
        ("locked.docx", fixture("locked.docx"), "locked with a password"),
        ("cut.pdf", cut("letter-libreoffice.pdf"), "damaged"),
        ("cut.docx", cut("letter.docx"), "damaged"),
        ("photo.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), "a picture"),
        ("notes.rtf", b"{\\rtf1 Hello}".to_vec(), "RTF"),
        ("blob", vec![1, 0, 2, 0xff], "no form that is known"),
        ("list.csv", b"name,body\na,b".to_vec(), "a column \"text\""),
    ];
    for (name, bytes, cause) in cases {
        let message = problem(name, bytes);
        assert!(message.starts_with(&format!("cannot read {name}: ")) && message.contains(cause), "{message}");
    }
    assert!(one("a.pdf", fixture("half-scanned.pdf")).source.unwrap().notes[0].starts_with("Page 2 has no text"));
}

#[test]
fn an_archive_is_a_folder_whose_bad_files_cost_only_themselves() {
    let (table, locked) = (b"Title;Author;Text\nA/B;Desk;One\n;;Two", fixture("locked.pdf"));
    let haul = read("staff.zip", zip([("b/t.csv", &table[..]), ("a/l.pdf", &locked), ("__MACOSX/b/._t.csv", b"\0")]));
    let names: Vec<String> = haul.documents.iter().filter_map(Document::title).collect();
    assert_eq!(names, ["staff/b/t.csv (line 2, Desk, A∕B)", "staff/b/t.csv (line 3)"]);
    assert!(haul.problems.len() == 1 && haul.problems[0].contains("staff/a/l.pdf"));
}

#[test]
fn past_a_limit_nothing_is_read() {
    let zeros = vec![b' '; MOST_FILE_BYTES as usize + 1];
    let bomb = zip([("[Content_Types].xml", &b""[..]), ("word/document.xml", &zeros)]);
    assert!(problem("bomb.docx", bomb).contains("unpacked: it holds more than 300 MB"));
    let many = zip((0..=MOST_DOCUMENTS).map(|number| (format!("{number}.txt"), &b"a"[..])));
    assert!(problem("many.zip", many).contains("more than 12,000 documents"));
    assert!(problem("long.txt", "a ".repeat(MOST_WORDS + 1)).contains("more than 6,000,000 words"));
    assert_eq!(one("long.txt", "a ".repeat(MOST_WORDS)).words(), MOST_WORDS);
}

#[test]
fn damage_anywhere_gives_a_text_or_a_message() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for name in FORMS.iter().cycle().take(60 * FORMS.len()) {
        let mut bytes = fixture(name);
        for _ in 0..random.random_range(1..20) {
            let place = random.random_range(0..bytes.len());
            bytes[place] = random.random();
        }
        let haul = read(name, bytes);
        assert_eq!(haul.documents.len() + haul.problems.len(), 1);
        assert!(haul.documents.iter().all(|document| document.text.has_sound_marks()));
    }
}
