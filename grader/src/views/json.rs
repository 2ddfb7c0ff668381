//! The report as `--format json` prints it and `results.json` holds it.

use crate::report::Report;
use anyhow::Result;
use std::io::Write;

pub fn write(out: &mut impl Write, report: &Report) -> Result<()> {
    serde_json::to_writer_pretty(&mut *out, report)?;
    Ok(writeln!(out)?)
}
