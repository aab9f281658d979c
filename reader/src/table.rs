//! Many texts in one file: JSON Lines, or CSV with a header.

use anyhow::{Result, bail, ensure};
use inkprint_protocol::{Document, Source};
use serde::Deserialize;

/// Spreadsheets often have a title above the header.
const MOST_TITLE_ROWS: usize = 20;

/// Any field but the text may be empty.
#[derive(Debug, Default, PartialEq, Deserialize)]
pub struct Record {
    #[serde(default, deserialize_with = "label")]
    pub author: String,
    #[serde(default, deserialize_with = "label")]
    pub outlet: String,
    #[serde(default, deserialize_with = "title")]
    pub title: String,
    pub text: String,
    /// Such as "line 3", for messages.
    #[serde(skip)]
    pub place: String,
}

/// Those that have a text.
pub fn records(text: &str) -> Result<Vec<Record>> {
    let text = text.trim_start_matches('\u{feff}');
    let mut records = if text.trim_start().starts_with('{') { from_json_lines(text) } else { from_csv(text) }?;
    records.retain(|record| !record.text.trim().is_empty());
    Ok(records)
}

pub(crate) fn documents(text: &str, file: &Source) -> Result<Vec<Document>> {
    let records = records(text)?;
    ensure!(!records.is_empty(), "it has no texts");
    let document = |Record { author, title, text, place, .. }| {
        // A slash would make a folder of a title.
        let label = [place, author.clone(), title].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>();
        let name = format!("{} ({})", file.name, label.join(", ").replace('/', "∕"));
        let source = Source { name, author: Some(author).filter(|name| !name.is_empty()), ..file.clone() };
        Document { text: text.into(), source: Some(source) }
    };
    Ok(records.into_iter().map(document).collect())
}

fn from_json_lines(text: &str) -> Result<Vec<Record>> {
    let records = serde_json::Deserializer::from_str(text).into_iter().zip(1..);
    records.map(|(record, number)| Ok(Record { place: format!("record {number}"), ..record? })).collect()
}

fn from_csv(text: &str) -> Result<Vec<Record>> {
    let reader = |delimiter: u8| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        builder.from_reader(text.as_bytes()).into_records()
    };
    let header = |&delimiter: &u8| {
        let mut rows = reader(delimiter);
        let columns = rows.by_ref().take(MOST_TITLE_ROWS).flatten().find_map(|row| Columns::named_in(&row))?;
        Some((columns, rows))
    };
    // Of equals, the last is chosen.
    let Some((columns, rows)) = b"|\t;,".iter().filter_map(header).max_by_key(|(columns, _)| columns.count) else {
        bail!("it is neither JSON Lines nor CSV with a column \"text\"")
    };
    rows.map(|row| columns.record(&row?)).collect()
}

struct Columns {
    text: usize,
    author: Option<usize>,
    outlet: Option<usize>,
    title: Option<usize>,
    count: usize,
}

impl Columns {
    fn named_in(header: &csv::StringRecord) -> Option<Self> {
        let column = |name: &str| header.iter().position(|field| field.eq_ignore_ascii_case(name));
        let [author, outlet, title] = ["author", "outlet", "title"].map(column);
        Some(Self { text: column("text")?, author, outlet, title, count: header.len() })
    }

    fn record(&self, row: &csv::StringRecord) -> Result<Record> {
        let place = format!("line {}", row.position().map_or(0, csv::Position::line));
        ensure!(
            row.iter().skip(self.count).all(str::is_empty),
            "{place} has more fields than the header: put its text in double quotes"
        );
        let field = |column: Option<usize>| column.and_then(|column| row.get(column)).unwrap_or_default().to_owned();
        let [author, outlet, title, text] = [self.author, self.outlet, self.title, Some(self.text)].map(field);
        Ok(Record { author, outlet, title, text, place })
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

/// It is only ever shown, so one of another type is no reason to refuse a file.
fn title<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(label(deserializer).unwrap_or_default())
}
