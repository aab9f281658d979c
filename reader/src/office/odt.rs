//! The elements of OpenDocument text.

use std::collections::HashMap;

use inkprint_protocol::Why;

use super::set_apart;
use super::xml::{Element, Role};

/// It remembers the styles that it has met, for a paragraph's own is often a variant of a named one.
pub fn roles() -> impl FnMut(&Element) -> Role {
    let mut parents: HashMap<String, String> = HashMap::new();
    move |element| match element.name {
        "p" | "h" => {
            let style = element.attribute("style-name").unwrap_or_default();
            Role::Prose(set_apart(parents.get(&style).unwrap_or(&style)))
        }
        "style" => {
            parents.extend(element.attribute("name").zip(element.attribute("parent-style-name")));
            Role::Other
        }
        "note" => Role::Apart(Why::Footnote),
        "annotation" => Role::Apart(Why::Comment),
        "table-of-content" => Role::Apart(Why::Navigation),
        "s" | "tab" => Role::Character(' '),
        "line-break" => Role::Character('\n'),
        "changed-region" | "note-citation" | "binary-data" | "number" | "hidden-text" => Role::Skipped,
        "title" | "desc" if element.parent == "frame" => Role::Skipped,
        _ => Role::Other,
    }
}
