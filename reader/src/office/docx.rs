//! The parts and elements of WordprocessingML (ECMA-376).

use inkprint_protocol::Why;

use super::xml::{Element, Role};
use crate::archive::Archive;

const PARTS: [(&str, Option<Why>); 6] = [
    ("document", None),
    ("footnotes", Some(Why::Footnote)),
    ("endnotes", Some(Why::Footnote)),
    ("comments", Some(Why::Comment)),
    ("header", Some(Why::Header)),
    ("footer", Some(Why::Header)),
];

/// The body first, if there is one.
pub fn parts(archive: &Archive) -> Option<Vec<(String, Option<Why>)>> {
    let (files, mut parts) = (archive.files(), Vec::new());
    for (kind, why) in PARTS {
        let is_of_kind = |name: &&String| {
            let stem = name.strip_prefix("word/").and_then(|name| name.strip_suffix(".xml"));
            stem.is_some_and(|stem| stem.trim_end_matches(char::is_numeric) == kind)
        };
        parts.extend(files.iter().filter(is_of_kind).map(|name| (name.clone(), why)));
    }
    parts.first().is_some_and(|(_, why)| why.is_none()).then_some(parts)
}

pub fn role(element: &Element) -> Role {
    match (element.name, element.parent) {
        ("p", _) => Role::Paragraph,
        ("t", _) => Role::Characters,
        ("del" | "moveFrom", "rPr") => Role::RunsOn,
        // A drawing stands twice, once for older programs.
        ("del" | "moveFrom" | "pPrChange" | "rPrChange" | "Fallback", _) => Role::Skipped,
        ("tab" | "ptab", "r") => Role::Character(' '),
        ("br" | "cr", _) => Role::Character('\n'),
        ("noBreakHyphen", _) => Role::Character('-'),
        ("vanish", _) if !matches!(element.attribute("val").as_deref(), Some("0" | "false" | "off")) => Role::Hides,
        ("pStyle", _) => {
            element.attribute("val").and_then(|style| super::set_apart(&style)).map_or(Role::Other, Role::Style)
        }
        _ => Role::Other,
    }
}
