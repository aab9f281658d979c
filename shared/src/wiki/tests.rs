use std::io::Write;

use inkprint_protocol::Article;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Export, Page, Settings, markup, next_page};
use crate::Result;

const MILL: &str = "The old mill stands beside the weir and grinds no corn today.";
const EDITED: &str = "The old mill stands beside the weir and grinds no corn now.";
const BRIDGE: &str = "A stone bridge carries the lane over the brook.";

fn xml(revisions: &[(&str, String)]) -> String {
    let revision = |(place, (editor, text)): (usize, &(&str, String))| {
        format!(
            "<revision><id>{}</id><timestamp>2020-01-01T{place:06}</timestamp><contributor><username>{editor}</username>\
             <id>9</id></contributor><minor/><text xml:space=\"preserve\">{}</text></revision>\n",
            place + 1,
            quick_xml::escape::escape(text)
        )
    };
    let revisions: String = revisions.iter().enumerate().map(revision).collect();
    format!("<?xml version=\"1.0\"?>\n<mediawiki><page><title>Mill</title><id>5</id>{revisions}</page></mediawiki>\n")
}

fn pages(bytes: &[u8], settings: &Settings) -> Result<Vec<Page>> {
    let mut export = Export::open(bytes)?;
    std::iter::from_fn(|| next_page(&mut export, settings).transpose()).collect()
}

fn article(bytes: &[u8]) -> Result<Article> {
    Ok(pages(bytes, &Settings::default())?[0].article())
}

fn owners(article: &Article) -> Vec<String> {
    let listed = |shares: &inkprint_protocol::Probabilities| {
        shares.iter().map(|(editor, share)| format!("{editor} {share:.3}")).collect::<Vec<_>>().join(", ")
    };
    article.sentences.iter().map(|sentence| listed(&sentence.shares)).collect()
}

fn history() -> Vec<(&'static str, String)> {
    vec![
        ("Founder", MILL.to_owned()),
        ("Builder", format!("{MILL} {BRIDGE}")),
        ("Tweaker", format!("{EDITED} {BRIDGE}")),
        ("Vandal", "all gone lol".to_owned()),
        ("Restorer", format!("{EDITED} {BRIDGE}")),
        ("Mover", format!("{}\n\n{EDITED}", BRIDGE.replace("bridge", "[[arch bridge|bridge]],"))),
    ]
}

#[test]
fn edits_earn_their_share_and_moving_linking_and_restoring_earn_nothing() {
    // Nine of eleven trigrams are in both wordings.
    assert_eq!(
        owners(&article(xml(&history()).as_bytes()).unwrap()),
        ["Builder 1.000", "Founder 0.818, Tweaker 0.182"]
    );
}

#[test]
fn a_sentence_that_comes_back_changed_keeps_its_earlier_owners() {
    let revisions = [("Founder", MILL.to_owned()), ("Cutter", BRIDGE.to_owned()), ("Tweaker", EDITED.to_owned())];
    assert_eq!(owners(&article(xml(&revisions).as_bytes()).unwrap()), ["Founder 0.818, Tweaker 0.182"]);
}

#[test]
fn bots_and_named_editors_can_be_left_out_and_a_history_can_stop_early() {
    let xml = xml(&history()).replace("Tweaker", "TidyBot II");
    let settings = Settings { revision: Some(3), without_bots: true, left_out: vec!["Builder".to_owned()] };
    assert_eq!(owners(&pages(xml.as_bytes(), &settings).unwrap()[0].article()), ["Founder 1.000", ""]);
}

#[test]
fn text_from_before_an_exports_first_revision_is_nobodys() {
    let xml = xml(&history()[1..3]).replace("<id>1</id>", "<id>1</id><parentid>7</parentid>");
    let article = article(xml.as_bytes()).unwrap();
    assert!(article.begins_late);
    assert_eq!(owners(&article), ["Tweaker 0.182", ""]);
}

#[test]
fn every_packing_and_encoding_gives_the_same_article() {
    let plain = xml(&history());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut bzip = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    let mut xz = lzma_rust2::XzWriter::new(Vec::new(), Default::default()).unwrap();
    let mut lzma = lzma_rust2::LzmaWriter::new_use_header(Vec::new(), &Default::default(), None).unwrap();
    for packer in [&mut gzip as &mut dyn Write, &mut bzip, &mut xz, &mut lzma] {
        packer.write_all(plain.as_bytes()).unwrap();
    }
    let packed = [gzip.finish(), bzip.finish(), xz.finish(), lzma.finish()].map(|packed| packed.unwrap());
    let marked = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for form in packed.iter().chain([&wide, &marked.into()]) {
        assert_eq!(article(form), article(plain.as_bytes()));
    }
    for form in packed {
        assert!(article(&form[..form.len() - 3]).is_err());
    }
}

#[test]
fn errors_say_where() {
    let whole = xml(&history());
    let third = whole.find("Tweaker").unwrap();
    let cases = [
        (whole[..third].to_owned(), format!("it is cut off at byte {third} of the XML, after revision 2 of \"Mill\"")),
        (whole.replace("</mediawiki>", ""), "cut off".to_owned()),
        (whole.replace("Tweaker</username>", "Tweaker</user>"), "after revision 2".to_owned()),
        (whole.replace("lol", "&nonsense;"), "after revision 3".to_owned()),
        (
            whole
                .replace("T00000", "T9")
                .replace("T90", "T99")
                .replace("T91", "T98")
                .replace("T92", "T97")
                .replace("T93", "T96"),
            "oldest first".to_owned(),
        ),
        ("<html><p>Hello".to_owned(), "not a MediaWiki export".to_owned()),
        (String::new(), "not a MediaWiki export".to_owned()),
    ];
    for (xml, expected) in cases {
        let message = article(xml.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(&expected), "{message}");
    }
}

#[test]
fn the_corpus_holds_lasting_sentences_of_named_editors_and_samples_none_that_still_stand() {
    let prose =
        |tag: &str| (0..30).map(|n| format!("Here {tag}{n} meets a{tag}{n} beside b{tag}{n}. ")).collect::<String>();
    let [gone, kept, anonymous, junk] = ["gone", "kept", "anon", "junk"].map(prose);
    let mut revisions = vec![("Founder", format!("{gone}{kept}")), ("Vandal", junk)];
    revisions.extend(vec![("192.0.2.7", format!("{gone}{kept}{anonymous}")); 4]);
    revisions.push(("Cutter", kept));
    let page = pages(xml(&revisions).as_bytes(), &Settings::default()).unwrap().remove(0);
    assert_eq!(
        page.corpus().iter().map(|(name, texts)| (name.as_str(), texts.len())).collect::<Vec<_>>(),
        [("Founder", 2)]
    );
    let samples = page.samples(&page.article())["Founder"].concat();
    assert!(samples.contains("gone3") && !samples.contains("kept"));
}

#[test]
fn markup_leaves_what_a_reader_sees() {
    let wikitext = "{{Infobox|name={{big|Mill}}\n\n|size=3\n|}}\n__NOTOC__[[File:Mill.jpg|thumb|The [[mill]] in [http://example.org May]]]\n\
        '''The mill''' ({{lang|fr|moulin}})<ref name=\"a\">{{cite|x}} Notes.</ref> is {{convert|9|m|ft}}<ref name=b/> tall\n\
        &mdash; by [[Watermill|water]]<!-- check -->, <i>not</i> [[wind]]s, if 2 < 3.\n\
        == Its ''past'' ==\n{| class=x\n|-\n| a || b\n|}\n* See [http://example.org/a the deed] [1].\n----\nA [[stray link.\n\n[[Category:Mills]]\n[[fr:Moulin]]";
    let stripped = markup::strip(wikitext);
    let blocks = markup::blocks(&stripped).map(|(form, block)| markup::plain(form, block));
    assert_eq!(
        blocks.collect::<Vec<_>>(),
        [
            "The mill (moulin) is 9 m tall — by water, not winds, if 2 < 3.",
            "Its past",
            "See the deed [1].",
            "A stray link."
        ]
    );
}

#[test]
fn any_markup_gives_sentences_within_the_text() {
    let pieces = [
        "{{",
        "}}",
        "[[",
        "]]",
        "[http://a",
        "]",
        "|",
        "{|",
        "|}",
        "<ref>",
        "</ref>",
        "</",
        "<",
        ">",
        "<!--",
        "''",
        "__",
        "=",
        "*",
        "\n",
        " ",
        "é",
        "Word",
        ". ",
        "&amp;",
        "lang",
        ":",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for _ in 0..1000 {
        let mut soup =
            || ("Anyone", (0..random.random_range(0..30)).map(|_| *pieces.choose(&mut random).unwrap()).collect());
        let article = article(xml(&[soup(), soup()]).as_bytes()).unwrap();
        for sentence in &article.sentences {
            assert!(!article.text[sentence.start..sentence.end].is_empty());
            assert!((sentence.shares.values().sum::<f32>() - 1.0).abs() < 1e-3);
        }
    }
}
