//! DOCX and ODT, as if their tracked changes were accepted.

mod docx;
mod odt;
mod xml;

use anyhow::{Context, Result, bail};
use inkprint_protocol::Why;

use crate::archive::Archive;
use crate::content::Content;
use xml::{Element, Role};

/// What a document's properties are called in the two forms, and here.
const PROPERTIES: [(&str, &str); 8] = [
    ("title", "Title"),
    ("initial-creator", "First author"),
    ("creator", "Author"),
    ("lastModifiedBy", "Last saved by"),
    ("created", "Created"),
    ("creation-date", "Created"),
    ("modified", "Changed"),
    ("date", "Changed"),
];

/// Nothing if the archive is just an archive.
pub fn read(archive: &mut Archive) -> Result<Option<Content>> {
    if archive.has("[Content_Types].xml") {
        let parts =
            docx::parts(archive).context("it is a spreadsheet or slides, and no document: save it as CSV or PDF")?;
        gather(archive, parts, "docProps/core.xml", docx::role).map(Some)
    } else if archive.has("META-INF/manifest.xml") && archive.has("mimetype") {
        if crate::decode(&archive.bytes("META-INF/manifest.xml")?)?.contains("encryption-data") {
            bail!("it is locked with a password: save a copy without one");
        }
        let parts = vec![("content.xml".to_owned(), None), ("styles.xml".to_owned(), Some(Why::Header))];
        gather(archive, parts, "meta.xml", odt::roles()).map(Some)
    } else if archive.has("mimetype") || archive.has("Index/Document.iwa") {
        bail!("it is an e-book or a Pages file: save it as DOCX or PDF")
    } else {
        Ok(None)
    }
}

fn gather(
    archive: &mut Archive,
    mut parts: Vec<(String, Option<Why>)>,
    properties: &str,
    mut role: impl FnMut(&Element) -> Role,
) -> Result<Content> {
    parts.retain(|(name, why)| why.is_none() || archive.has(name));
    archive.admit(&parts.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>())?;
    let (mut content, mut has_changes) = (Content::default(), false);
    for (name, why) in parts {
        let blocks = xml::blocks(&crate::decode(&archive.bytes(&name)?)?, why, &mut |element| {
            has_changes |= ["ins", "del", "moveTo", "changed-region"].contains(&element.name);
            role(element)
        });
        content.blocks.extend(blocks.with_context(|| format!("it is damaged: {name}"))?);
    }
    content.notes.extend(has_changes.then(|| "Its tracked changes were read as accepted.".to_owned()));
    if archive.has(properties) {
        let xml = crate::decode(&archive.bytes(properties)?)?;
        for (name, title) in PROPERTIES {
            let role = &mut |element: &Element| if element.name == name { Role::Prose(None) } else { Role::Other };
            xml::blocks(&xml, None, role).iter().flatten().for_each(|value| content.describe(title, &value.text));
        }
    }
    Ok(content)
}

/// By the name of a paragraph's style.
fn set_apart(style: &str) -> Option<Why> {
    let style = style.to_lowercase();
    if style.contains("quot") || style == "blocktext" {
        Some(Why::Quotation)
    } else {
        (style.starts_with("toc") || style.starts_with("contents")).then_some(Why::Navigation)
    }
}
