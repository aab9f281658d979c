//! Who really wrote each sentence of a wiki page, traced through its revisions (after Macke and Hirshman).

mod export;
mod lineage;
mod markup;
mod page;

use std::io::BufRead;

pub use export::Export;
pub use page::{Page, Settings};

use crate::{Error, Result};

/// The next page of an export, up to its last revision or to the one that `settings` name.
pub fn next_page(export: &mut Export<impl BufRead>, settings: &Settings) -> Result<Option<Page>> {
    let Some(title) = export.next_page()? else { return Ok(None) };
    let mut page = Page::new(title);
    let (mut time, mut steps_forward) = (String::new(), 0);
    while let Some(revision) = export.next_revision()? {
        // The oldest histories have a few revisions out of order.
        steps_forward += if time.is_empty() { 0 } else { revision.timestamp.cmp(&time) as i64 };
        time.clone_from(&revision.timestamp);
        let is_last = settings.revision == Some(revision.id);
        page.add(revision, settings);
        if is_last {
            break;
        }
    }
    if steps_forward < 0 {
        let cause =
            format!("the revisions of {:?} run from the newest to the oldest: export them oldest first", page.title);
        return Err(Error::BadExport(cause));
    }
    Ok(Some(page))
}

#[cfg(test)]
mod tests;
