//! Streams the revisions out of a MediaWiki export.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Read, Take};

use encoding_rs_io::DecodeReaderBytesBuilder;
use lzma_rust2::{LzmaReader, XzReader};
use quick_xml::Reader;
use quick_xml::events::Event;
use quick_xml::name::QName;

use crate::{Error, Result};

/// MediaWiki itself allows a revision 2 MB.
const MOST_REVISION_BYTES: u64 = 32 << 20;
/// The strongest of xz's presets needs a quarter of this.
const MOST_DICTIONARY_KB: u32 = 260 << 10;

#[derive(Default)]
pub struct Revision {
    pub id: u64,
    pub has_parent: bool,
    pub timestamp: String,
    /// A user's name or an address, unless it was hidden.
    pub editor: Option<String>,
    /// Unless it was hidden.
    pub wikitext: Option<String>,
}

pub struct Export<R> {
    xml: Reader<Take<R>>,
    buffer: Vec<u8>,
    has_begun: bool,
    /// For errors: the page, and the last of its revisions that was whole.
    place: Option<(String, Option<u64>)>,
}

impl<'a> Export<BufReader<Box<dyn Read + 'a>>> {
    /// `file` is plain XML, or packed with gzip, bzip2, xz or lzma.
    pub fn open(mut file: impl BufRead + 'a) -> Result<Self> {
        let unreadable = |cause: std::io::Error| Error::BadExport(cause.to_string());
        let unpacked: Box<dyn Read> = match file.fill_buf().map_err(unreadable)? {
            [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(file)),
            [b'B', b'Z', b'h', ..] => Box::new(bzip2::bufread::MultiBzDecoder::new(file)),
            [0xfd, b'7', b'z', ..] => Box::new(XzReader::new_mem_limit(file, true, MOST_DICTIONARY_KB)),
            [0x5d, 0, ..] => Box::new(LzmaReader::new_mem_limit(file, MOST_DICTIONARY_KB, None).map_err(unreadable)?),
            _ => Box::new(file),
        };
        let text: Box<dyn Read> = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(unpacked));
        let xml = Reader::from_reader(BufReader::with_capacity(1 << 16, text).take(MOST_REVISION_BYTES));
        Ok(Self { xml, buffer: Vec::new(), has_begun: false, place: None })
    }
}

impl<R: BufRead> Export<R> {
    /// The title of the next page, once all revisions of the last one have been taken.
    pub(super) fn next_page(&mut self) -> Result<Option<String>> {
        if !std::mem::replace(&mut self.has_begun, true)
            && self.next_element("").ok().flatten().is_none_or(|name| name != "mediawiki")
        {
            let cause = "it is not a MediaWiki export: XML, plain or packed with gzip, bzip2, xz or lzma";
            return Err(Error::BadExport(cause.to_owned()));
        }
        while let Some(name) = self.next_element("mediawiki")? {
            if name == "title" {
                let title = self.content(&name)?;
                self.place = Some((title.clone(), None));
                return Ok(Some(title));
            }
        }
        // A packed file's checksum is at its very end.
        std::io::copy(self.xml.get_mut(), &mut std::io::sink()).map_err(|cause| self.broken(cause))?;
        Ok(None)
    }

    pub(super) fn next_revision(&mut self) -> Result<Option<Revision>> {
        while let Some(name) = self.next_element("page")? {
            if name == "revision" {
                let revision = self.revision()?;
                self.place.iter_mut().for_each(|(_, last)| *last = Some(revision.id));
                self.xml.get_mut().set_limit(MOST_REVISION_BYTES);
                return Ok(Some(revision));
            }
        }
        Ok(None)
    }

    fn revision(&mut self) -> Result<Revision> {
        let mut revision = Revision::default();
        while let Some(name) = self.next_element("revision")? {
            match name.as_str() {
                "contributor" => {
                    while let Some(name) = self.next_element("contributor")? {
                        let content = self.content(&name)?;
                        revision.editor = (name != "id").then_some(content).or(revision.editor);
                    }
                }
                "id" => {
                    let id = self.content(&name)?;
                    revision.id = id.trim().parse().map_err(|_| self.broken("a revision's id is not a number"))?;
                }
                "timestamp" => revision.timestamp = self.content(&name)?,
                "text" => revision.wikitext = Some(self.content(&name)?),
                _ => {
                    revision.has_parent |= name == "parentid";
                    self.content(&name)?;
                }
            }
        }
        Ok(revision)
    }

    /// The name of the next element that has content, or nothing at the end of `parent`.
    fn next_element(&mut self, parent: &str) -> Result<Option<String>> {
        loop {
            self.buffer.clear();
            match self.xml.read_event_into(&mut self.buffer) {
                Ok(Event::Start(start)) => return Ok(Some(start.name().as_ref().to_owned())),
                Ok(Event::End(end)) if end.name().as_ref() == parent => return Ok(None),
                Ok(Event::Eof) => return Err(self.broken("it is cut off")),
                Ok(_) => {}
                Err(cause) => return Err(self.broken(cause)),
            }
        }
    }

    fn content(&mut self, name: &str) -> Result<String> {
        self.buffer.clear();
        let escaped = self.xml.read_text_into(QName(name), &mut self.buffer);
        let content = escaped.and_then(|escaped| Ok(quick_xml::escape::unescape(&escaped)?.into_owned()));
        content.map_err(|cause| self.broken(cause))
    }

    fn broken(&mut self, cause: impl Display) -> Error {
        let cause = match (self.xml.get_ref().limit(), self.xml.get_mut().fill_buf()) {
            (0, _) => format!("a revision is longer than {} MB", MOST_REVISION_BYTES >> 20),
            (_, Ok([])) => "it is cut off".to_owned(),
            (_, Err(cause)) if cause.kind() == std::io::ErrorKind::UnexpectedEof => "it is cut off".to_owned(),
            _ => format!("it is damaged ({cause})"),
        };
        let place = match &self.place {
            Some((title, Some(id))) => format!(", after revision {id} of {title:?}"),
            Some((title, None)) => format!(", in the first revision of {title:?}"),
            None => String::new(),
        };
        Error::BadExport(format!("{cause} at byte {} of the XML{place}", self.xml.buffer_position()))
    }
}
