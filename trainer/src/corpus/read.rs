//! Labelled documents from JSON Lines, CSV, or a folder for each author.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use inkprint_protocol::Text;
use inkprint_reader::table::{Record, records};

use crate::files::{files_below, read_documents, read_packed_text};

#[derive(Debug, PartialEq)]
pub struct Document {
    pub author: String,
    pub outlet: String,
    pub text: String,
}

pub fn read(path: &Path) -> Result<Vec<Document>> {
    let documents = if path.is_dir() { from_folders(path) } else { from_file(path) };
    let mut documents = documents.with_context(|| format!("cannot read the corpus {}", path.display()))?;
    documents.retain(|document| !document.text.trim().is_empty());
    Ok(documents)
}

fn from_folders(root: &Path) -> Result<Vec<Document>> {
    let mut documents = Vec::new();
    for path in files_below(root)? {
        let author = path.strip_prefix(root)?.parent().and_then(|folder| folder.iter().next());
        let author = author.with_context(|| format!("{} is in no author's folder", path.display()))?.to_string_lossy();
        let haul = read_documents(&path);
        if let Some(problem) = haul.problems.first() {
            bail!("{problem}");
        }
        let texts = haul.documents.iter().map(|document| body(&document.text));
        documents.extend(texts.map(|text| Document { author: author.to_string(), outlet: String::new(), text }));
    }
    Ok(documents)
}

/// Without what its reader set aside.
fn body(text: &Text) -> String {
    let starts = [0].into_iter().chain(text.marks.iter().map(|mark| mark.end));
    let ends = text.marks.iter().map(|mark| mark.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| &text[start..end]).collect()
}

fn from_file(path: &Path) -> Result<Vec<Document>> {
    let document = |Record { author, outlet, text, place, .. }| {
        ensure!(!author.is_empty(), "{place} has no author");
        Ok(Document { author, outlet, text })
    };
    records(&read_packed_text(path)?)?.into_iter().map(document).collect()
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    const JSON_LINES: &str = "{\"author\":\"Desk\",\"text\":\"One, \\\"two\\\".\\nCafé\",\"id\":4}\r\n\r\n{\"author\":7,\"outlet\":null,\"text\":\"Three\"}";

    fn read_bytes(bytes: &[u8]) -> Result<Vec<Document>> {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(bytes).unwrap();
        read(file.path())
    }

    fn expected() -> [Document; 2] {
        [("Desk", "One, \"two\".\nCafé"), ("7", "Three")].map(|(author, text)| Document {
            author: author.into(),
            outlet: String::new(),
            text: text.into(),
        })
    }

    #[test]
    fn every_form_gives_the_same_documents() {
        let csv = "\u{feff}Our archive;;\r\n;;\r\nID;Author ;Text\r\n1;Desk;\"One, \"\"two\"\".\nCafé\"\r\n;;\r\n2;7;Three\r\n";
        let mut forms: Vec<Vec<u8>> =
            [JSON_LINES, csv, &csv.replace(';', ","), &csv.replace(';', "\t")].map(Vec::from).into();
        forms.push(csv.encode_utf16().flat_map(u16::to_le_bytes).collect());
        for format in [niffler::Format::Gzip, niffler::Format::Zstd, niffler::Format::Bzip, niffler::Format::Lzma] {
            let mut packed = Vec::new();
            niffler::get_writer(Box::new(&mut packed), format, niffler::Level::One)
                .unwrap()
                .write_all(JSON_LINES.as_bytes())
                .unwrap();
            forms.push(packed);
        }
        for form in forms {
            assert_eq!(read_bytes(&form).unwrap(), expected());
        }
    }

    #[test]
    fn folders_name_the_authors() {
        let root = tempfile::tempdir().unwrap();
        let [desk, seven] = expected();
        for (path, text) in
            [("Desk/2024/a.txt", desk.text.as_str()), ("7/b.txt", "Three"), ("7/.hidden", "No"), ("7/empty.txt", "")]
        {
            crate::files::write_atomically(&root.path().join(path), text.as_bytes()).unwrap();
        }
        assert_eq!(read(root.path()).unwrap(), [seven, desk]);
    }

    #[test]
    fn errors_name_the_cause_and_the_place() {
        let cases: [(&[u8], &str); 6] = [
            (b"{\"author\":\"a\",\"text\":\"b\"}\n{\"author\":\"a\"}", "missing field `text` at line 2"),
            (b"author,text\na,b\n,c\n", "line 3 has no author"),
            (b"author,text\na,one, two\n", "line 2 has more fields"),
            (b"name,body\na,b\n", "a column \"text\""),
            (b"\xef\xbb\xbfauthor,text\na,caf\xe9\n", "save it as UTF-8"),
            (b"", "too short"),
        ];
        for (bytes, cause) in cases {
            let message = format!("{:#}", read_bytes(bytes).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
