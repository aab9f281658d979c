//! `inkprint batch`: one JSON request a line in, one JSON reply a line out.

use std::io::{BufRead, Write, stdin};

use anyhow::Result;
use inkprint_engine::Engine;
use inkprint_protocol::{Reply, Request};

pub fn serve(engine: &mut Engine, output: &mut impl Write) -> Result<()> {
    for line in stdin().lock().split(b'\n') {
        let line = line?;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        if line.trim_ascii().is_empty() {
            continue;
        }
        let reply = match serde_json::from_slice::<Request>(line) {
            Ok(request) => pollster::block_on(engine.answer(&request, &|_| ())),
            Err(cause) => Reply::Error { error: format!("the request is not valid: {cause}") },
        };
        write_json(&reply, output)?;
    }
    Ok(())
}

pub fn write_json(reply: &Reply, output: &mut impl Write) -> Result<()> {
    writeln!(output, "{}", serde_json::to_string(reply)?)?;
    Ok(output.flush()?)
}
