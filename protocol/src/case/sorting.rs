//! Whose each of some documents is, by the tables and folders that they came in.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::{Documents, Writer};
use crate::{Document, Source};

/// A table names its texts' writers. Otherwise each folder is one, below those that hold all of the files.
pub fn by_writer(documents: Vec<Document>) -> Vec<Writer> {
    let sources = || documents.iter().filter_map(|document| document.source.as_ref());
    let paths: Vec<Vec<&str>> = sources().filter(|source| source.author.is_none()).map(path).collect();
    let is_shared = |depth: &usize| {
        paths.iter().all(|path| depth + 1 < path.len())
            && paths.iter().map(|path| path[*depth]).collect::<HashSet<_>>().len() == 1
    };
    let depth = (0..).take_while(is_shared).count();
    let name = |source: &Source| match (&source.author, &path(source)[depth.min(path(source).len() - 1)..]) {
        (Some(author), _) => author.clone(),
        (_, [_]) if depth > 0 => path(source)[depth - 1].to_owned(),
        (_, [file]) => file.rsplit_once('.').map_or(*file, |(stem, _)| stem).to_owned(),
        (_, rest) => rest[0].to_owned(),
    };
    let mut writers: IndexMap<String, Documents> = IndexMap::new();
    for document in documents {
        writers.entry(document.source.as_ref().map(name).unwrap_or_default()).or_default().push(document.into());
    }
    writers.into_iter().map(|(name, documents)| Writer { name, documents }).collect()
}

/// Refuses a table of several people's texts: mixed, they would pass for one writer's.
pub fn of_one_writer(documents: Vec<Document>) -> Result<Documents, String> {
    let authors: IndexSet<&String> =
        documents.iter().filter_map(|document| document.source.as_ref()?.author.as_ref()).collect();
    match authors.len() {
        ..2 => Ok(documents.into_iter().map(Into::into).collect()),
        count => Err(format!("these texts are by {count} people, {} and {} among them", authors[0], authors[1])),
    }
}

fn path(source: &Source) -> Vec<&str> {
    source.name.split('/').collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(names: &[&str]) -> Vec<(String, usize)> {
        let document = |name: &&str| {
            let (name, author) = name.split_once('=').map_or((*name, None), |(name, by)| (name, Some(by.to_owned())));
            Document { source: Some(Source { name: name.into(), author, ..Source::default() }), ..Document::default() }
        };
        let writers = by_writer(names.iter().map(document).collect());
        writers.into_iter().map(|writer| (writer.name, writer.documents.len())).collect()
    }

    #[test]
    fn folders_tables_and_loose_files_name_their_writers() {
        let expected = [("Desk".to_owned(), 2), ("Sport".to_owned(), 1)];
        assert_eq!(sorted(&["all/staff/Desk/a.txt", "all/staff/Desk/2020/b.pdf", "all/staff/Sport/a.txt"]), expected);
        assert_eq!(sorted(&["Desk/a.txt", "Desk/b.txt", "Sport.docx"]), expected);
        assert_eq!(sorted(&["x/t.csv=Desk", "x/t.csv=Desk", "Sport/a.txt"]), expected);
        assert_eq!(sorted(&["Desk/a.txt", "Desk/b.txt"]), expected[..1]);
    }
}
