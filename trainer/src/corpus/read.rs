//! Labelled documents from JSON Lines, CSV, or a folder for each author.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::files::{decode, files_below, read_text};

#[derive(Debug, PartialEq, Deserialize)]
pub struct Document {
    #[serde(deserialize_with = "label")]
    pub author: String,
    #[serde(default, deserialize_with = "label")]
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
    let document = |path: &std::path::PathBuf| {
        let author = path.strip_prefix(root)?.parent().and_then(|folder| folder.iter().next());
        let author = author.with_context(|| format!("{} is in no author's folder", path.display()))?;
        Ok(Document { author: author.to_string_lossy().into_owned(), outlet: String::new(), text: read_text(path)? })
    };
    files_below(root)?.iter().map(document).collect()
}

fn from_file(path: &Path) -> Result<Vec<Document>> {
    let text = decode(niffler::from_path(path)?.0)?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim_start().starts_with('{') { from_json_lines(text) } else { from_csv(text) }
}

fn from_json_lines(text: &str) -> Result<Vec<Document>> {
    let documents = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Document>, _>>()?;
    match documents.iter().position(|document| document.author.is_empty()) {
        Some(index) => bail!("record {} has no author", index + 1),
        None => Ok(documents),
    }
}

fn from_csv(text: &str) -> Result<Vec<Document>> {
    for delimiter in *b",;\t|" {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        let mut records = reader.records();
        // Spreadsheets often have a title above the header.
        if let Some(columns) = records.by_ref().take(20).flatten().find_map(|record| Columns::named_in(&record)) {
            return records
                .filter_map(|record| {
                    record.map_err(Into::into).and_then(|record| columns.document(&record)).transpose()
                })
                .collect();
        }
    }
    bail!("it is neither JSON Lines nor CSV with the columns \"author\" and \"text\"")
}

struct Columns {
    author: usize,
    text: usize,
    outlet: Option<usize>,
    count: usize,
}

impl Columns {
    fn named_in(header: &csv::StringRecord) -> Option<Self> {
        let column = |name: &str| header.iter().position(|field| field.eq_ignore_ascii_case(name));
        Some(Self { author: column("author")?, text: column("text")?, outlet: column("outlet"), count: header.len() })
    }

    fn document(&self, record: &csv::StringRecord) -> Result<Option<Document>> {
        let field = |column: usize| record.get(column).unwrap_or_default().to_owned();
        let line = record.position().map_or(0, csv::Position::line);
        let document = Document {
            author: field(self.author),
            outlet: self.outlet.map(field).unwrap_or_default(),
            text: field(self.text),
        };
        ensure!(
            record.iter().skip(self.count).all(str::is_empty),
            "line {line} has more fields than the header: put its text in double quotes"
        );
        ensure!(document.text.is_empty() || !document.author.is_empty(), "line {line} has no author");
        Ok((!document.text.is_empty()).then_some(document))
    }
}

/// A name may be written as a number.
fn label<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::String(name) => Ok(name.trim().to_owned()),
        serde_json::Value::Number(number) => Ok(number.to_string()),
        serde_json::Value::Null => Ok(String::new()),
        _ => Err(serde::de::Error::custom("an author or an outlet must be a name or a number")),
    }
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
            (b"name,body\na,b\n", "columns \"author\" and \"text\""),
            (b"author,text\na,caf\xe9\n", "save it as UTF-8"),
            (b"", "too short"),
        ];
        for (bytes, cause) in cases {
            let message = format!("{:#}", read_bytes(bytes).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
