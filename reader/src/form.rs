//! What form a file is in: by its first bytes where those tell, and otherwise by its name.

use anyhow::{Error, Result, anyhow, bail};
use infer::MatcherType;

const FORMS: &str = "Inkprint reads text, Markdown, HTML, DOCX, ODT, PDF, EML, CSV, JSON Lines and ZIP";
/// Of Microsoft's older container, which also wraps any Word file that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub enum Form {
    Plain,
    Markdown,
    Html,
    Mail,
    Table,
    Pdf,
    /// DOCX, ODT, or an archive of files.
    Zip,
}

impl Form {
    pub fn of(name: &str, bytes: &[u8]) -> Result<Self> {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default();
        Ok(match extension.as_str() {
            _ if bytes.starts_with(b"%PDF-") => Self::Pdf,
            _ if bytes.starts_with(b"PK\x03\x04") => Self::Zip,
            _ if bytes.starts_with(b"{\\rtf") => bail!("it is RTF: save it as DOCX or as text"),
            _ if bytes.starts_with(b"{\"inkprint_case\"") => bail!("it is a saved case: open it as one"),
            "docx" if bytes.starts_with(COMPOUND_FILE) => {
                bail!("it is locked with a password: save a copy without one")
            }
            "msg" if bytes.starts_with(COMPOUND_FILE) => bail!("it is in Outlook's own form: save it as EML"),
            _ if bytes.starts_with(COMPOUND_FILE) => bail!("it is an old or a locked Office file: save it as DOCX"),
            "pdf" => Self::Pdf,
            "docx" | "odt" | "zip" => Self::Zip,
            _ if bytes.trim_ascii().is_empty() => Self::Plain,
            "md" | "markdown" => Self::Markdown,
            "html" | "htm" | "xhtml" => Self::Html,
            "eml" | "mht" | "mhtml" => Self::Mail,
            "csv" | "tsv" | "jsonl" | "ndjson" => Self::Table,
            "mbox" => bail!("it is a whole mailbox: save its messages as EML"),
            _ if bytes
                .trim_ascii_start()
                .get(..14)
                .is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype html")) =>
            {
                Self::Html
            }
            _ => Self::Plain,
        })
    }
}

/// A text may have a stray control character, and anything else has many.
pub fn is_binary(decoded: &str) -> bool {
    let controls = decoded.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    controls > 1 && 20 * controls > decoded.len()
}

/// Why bytes that are no text cannot be read.
pub fn unknown(bytes: &[u8]) -> Error {
    match infer::get(bytes) {
        Some(kind) if kind.matcher_type() == MatcherType::Image => {
            anyhow!("it is a picture: make it a PDF with a text layer, by OCR")
        }
        Some(kind) => anyhow!("it is a file of the kind {}. {FORMS}", kind.extension()),
        None => anyhow!("it is in no form that is known, or is text that should be saved as UTF-8. {FORMS}"),
    }
}
