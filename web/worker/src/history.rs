//! Traces the first page of a wiki export that the user chose.

use std::io::{BufReader, Error, Read};

use inkprint_engine::wiki::{Export, Settings, next_page};
use inkprint_protocol::History;
use js_sys::Uint8Array;
use web_sys::{File, FileReaderSync};

pub fn trace(file: &File, progress: &dyn Fn(f32)) -> Result<History, String> {
    let trace = || {
        // Small enough for progress to move, however well the file is packed.
        let chunk = ((file.size() / 200.0) as usize).clamp(1 << 13, 1 << 22);
        let mut export = Export::open(BufReader::with_capacity(chunk, Slices { file, done: 0.0, progress }))?;
        next_page(&mut export, &Settings { without_bots: true, ..Settings::default() })
    };
    let page = trace().map_err(|cause| format!("cannot read {}: {cause}", file.name()))?;
    let page = page.ok_or_else(|| format!("{} has no page", file.name()))?;
    let article = page.article();
    Ok(History { samples: page.samples(&article), article })
}

/// A history may be larger than memory, so it is read a slice at a time.
struct Slices<'a> {
    file: &'a File,
    done: f64,
    progress: &'a dyn Fn(f32),
}

impl Read for Slices<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let slice = self.file.slice_with_f64_and_f64(self.done, self.done + buffer.len() as f64);
        let bytes = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes =
            Uint8Array::new(&bytes.map_err(|_| Error::other("the file cannot be read: choose it again"))?.into());
        let count = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..count]);
        self.done += count as f64;
        (self.progress)((self.done / self.file.size().max(1.0)) as f32);
        Ok(count)
    }
}
