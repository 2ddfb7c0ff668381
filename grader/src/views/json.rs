//! The report as `--format json` prints it and `results.json` holds it.

use crate::report::Report;
use anyhow::Result;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, Write};

pub fn write(out: &mut impl Write, report: &Report) -> Result<()> {
    report.serialize(&mut Serializer::with_formatter(&mut *out, Lines { open_lists: 0 }))?;
    Ok(writeln!(out)?)
}

/// Gives each item of an outermost list, such as a submission, a line for `grep` and `diff`.
/// There is no other layout, as indentation would add half as much again to the file.
struct Lines {
    open_lists: usize,
}

impl Formatter for Lines {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_lists += 1;
        out.write_all(b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b"," })?;
        out.write_all(if self.open_lists == 1 { b"\n" } else { b"" })
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_lists -= 1;
        out.write_all(if self.open_lists == 0 { b"\n]" } else { b"]" })
    }
}
