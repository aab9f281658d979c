use inkprint_protocol::{Mark, Why};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use unicode_normalization::UnicodeNormalization;

use super::{oddities, prepare, prepare_marked, prepare_split};

fn own(text: &str) -> Vec<String> {
    prepare(text).into_iter().map(|sentence| sentence.own).collect()
}

#[test]
fn sentences_end_where_a_reader_would_end_them() {
    let sentences = [
        "Dr. J. Q. Public paid $3.50 at No. 9 in the U.S. Senate, i.e. too much.",
        "Was it in the U.S.?",
        "\"Why not?\" he asked... and left.",
        "(Nobody minded.)",
        "They sell pens, ink, etc. and paper at Acme Inc.",
        "The rest is gone!",
        "i went home.",
        "it rained",
    ];
    let text = sentences.join(" ") + "\n\nA heading\n\nThe end.";
    assert_eq!(spans(&text), [&sentences[..], &["A heading", "The end."]].concat());
}

fn spans(text: &str) -> Vec<&str> {
    prepare(text).into_iter().map(|sentence| &text[sentence.span]).collect()
}

#[test]
fn addresses_footnotes_ellipses_and_stray_apostrophes_end_nothing_early() {
    let sentences = [
        "Write to P.O. Box 12, Apt. 4, 9 Mill St. West, or to desk@example.org by 5 p.m. on Jan. 3.",
        "The office is on Canal Rd.",
        "It opened in the '90s, as the owners' deed shows.[2]",
        "See Fig. 3 and www.example.org/a.html for version 2.1. [14]",
        "Well . . . perhaps not.",
        "\"We tried.",
        "We tried again, and then we gave up.\"",
        "So did the fig.",
        "Nobody came.",
    ];
    assert_eq!(spans(&sentences.join(" ")), sentences);
}

#[test]
fn headings_and_items_stand_alone_but_wrapped_lines_do_not() {
    let sentences = [
        "What the board decided",
        "The board met on the first floor of the hall beside the\nHarbour Office and settled three things:",
        "1. New lamps for the quay",
        "2. A fee that is\n   paid by the month.",
        "- nothing else",
        "Next steps",
        "The clerk will write to everyone who keeps a boat here\n- and to the pilot - before the end of the year.",
    ];
    assert_eq!(spans(&sentences.join("\n")), sentences);
    assert_eq!(spans(&sentences.join("\n\n")), sentences);
}

#[test]
fn typography_and_layout_change_nothing() {
    let plain = "It's a well-known café - they say \"go on\" to all... The first one closed.\n\nIt didn't last";
    let forms = [
        "It’s a well‑known café—they say “go on” to all… The ﬁrst one closed.\n\nIt didn’t last".to_owned(),
        "\u{feff}It's a well-\r\nknown ca\u{ad}fé -- they\u{a0}say \"go\r\non\" to \u{200b} all...  The fir\u{200d}st one closed.\r\n \r\nIt didn't\tlast\r\n".to_owned(),
        plain.replace([' ', '\n'], "\r"),
        plain.nfd().collect(),
    ];
    assert_eq!(own(plain).len(), 3);
    for form in forms {
        assert_eq!(own(&form), own(plain), "{form:?}");
    }
}

#[test]
fn quotations_are_emptied_but_their_frame_stays() {
    assert_eq!(
        own("\"We have no plans at all,\" the clerk said of the \"new deal\"."),
        ["\",\" the clerk said of the \"new deal\"."]
    );
    assert_eq!(
        own("She said: 'None of the other owners' dogs is ours. Go away now.' Then she left."),
        ["She said: '.", "", "Then she left."]
    );
    assert_eq!(own("\"It goes on and on.\n\n\"And then it finally stops.\" So."), ["", "", "So."]);
    let sentence = &prepare("He said \"one two three four five\" twice.")[0];
    assert_eq!((sentence.words, sentence.quoted_words), (3, 5));
}

#[test]
fn stray_marks_set_nothing_aside() {
    for text in [
        "A \"mark that is never closed at all.\n\nIt ends\" here.",
        "We got 'em back in the '90s from the neighbours' shed.",
    ] {
        assert!(prepare(text).iter().all(|sentence| sentence.quoted_words == 0), "{text}");
    }
}

#[test]
fn given_sentences_come_back_one_for_one() {
    let pieces = ["Two. In one.", "", "Café"].map(String::from);
    assert_eq!(
        prepare_split(&pieces).into_iter().map(|sentence| sentence.span).collect::<Vec<_>>(),
        [0..12, 13..13, 14..19]
    );
}

#[test]
fn spans_are_in_order_and_cover_every_letter() {
    let pieces = [
        "a",
        "[1]",
        "2.",
        "a long line that is wide enough to wrap",
        "Mr",
        "The",
        "é",
        "e\u{301}",
        "語",
        "😀",
        "7",
        ".",
        ".",
        "!",
        "…",
        "\"",
        "“",
        "'",
        ")",
        "-",
        "—",
        "´",
        "¨",
        "•",
        " ",
        " ",
        " ",
        "\n",
        "\r\n",
        "\u{200b}",
        "\0",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for _ in 0..5000 {
        let text: String = (0..random.random_range(0..40)).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        let mut end = 0;
        for sentence in prepare(&text) {
            assert!(end <= sentence.span.start && !text[sentence.span.clone()].is_empty(), "{text:?}");
            assert!(!text[end..sentence.span.start].contains(char::is_alphanumeric), "{text:?}");
            end = sentence.span.end;
        }
        assert!(!text[end..].contains(char::is_alphanumeric), "{text:?}");
    }
}

#[test]
fn british_quotations_close_without_any_other_mark() {
    assert_eq!(own("He called it ‘a disgrace to the whole town’ and left."), ["He called it '' and left."]);
    assert_eq!(
        own("It was ‘the end of all our hopes’ and more.\n\nSo it goes."),
        ["It was '' and more.", "So it goes."]
    );
    assert_eq!(own("‘The owners’ dogs are not ours’, she said."), ["'', she said."]);
}

#[test]
fn an_unclosed_mark_costs_at_most_its_paragraph() {
    let text = "He said \"we will never go there again. It rained.\n\nThe shed was 'cold and wet all night.\n\nIt ended, at the owners' wish, in \"peace\".";
    assert!(prepare(text).iter().all(|sentence| sentence.quoted_words == 0));
}

#[test]
fn marks_leave_passages_out_and_restore_them() {
    let text = "Home News The mayor said \"we are all very sorry\" twice. Nobody clapped.";
    let mark = |passage: &str, why| Mark {
        start: text.find(passage).unwrap(),
        end: text.find(passage).unwrap() + passage.len(),
        why,
    };
    let marks = [
        mark("Home News", Some(Why::Navigation)),
        mark("\"we are all very sorry\"", None),
        mark("Nobody clapped.", Some(Why::Excluded)),
    ];
    let own = |marks: &[Mark]| prepare_marked(text, marks).into_iter().map(|sentence| sentence.own).collect::<Vec<_>>();
    assert_eq!(own(&marks), ["", "The mayor said \"we are all very sorry\" twice.", ""]);
    assert_eq!(own(&[marks[2], mark("Nobody clapped.", None)])[1], "Nobody clapped.");
}

#[test]
fn hidden_characters_are_found_and_change_nothing() {
    let marked = "\u{feff}\u{406} saw \u{430} c\u{430}t\u{200b} in\u{2009}the caf\u{e9}.";
    assert_eq!(own(marked), own("I saw a cat in the café."));
    let found: Vec<_> =
        oddities::find(marked).into_iter().map(|own| (own.character, own.looks_like, own.offsets.len())).collect();
    assert_eq!(
        found,
        [('\u{406}', Some('I'), 1), ('\u{430}', Some('a'), 2), ('\u{200b}', None, 1), ('\u{2009}', Some(' '), 1)]
    );
    assert_eq!(oddities::find("Naïve Москва, Straße and 👩\u{200d}🚀 “too”."), []);
}
