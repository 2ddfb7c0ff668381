//! The teacher's own gradebook from Moodle or Canvas. Marks go into a copy, and every other
//! byte stays as it was.

mod canvas;
mod feedback;
mod fill;
mod groups;
mod moodle;
pub mod number;
mod sheet;

pub use fill::Filled;

use crate::mark::Mark;
use crate::report::Platform;
use anyhow::{Context, Result, bail, ensure};
use number::Number;
use sheet::Row;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// An export of 2,000 students and 200 assignments has about 3 MB.
const MAX_BYTES: u64 = 50_000_000;
/// How far down the headings may be, under a title that somebody added.
const HEADER_ROWS: usize = 10;

/// Headings that the instructor names.
#[derive(Debug, Default, clap::Args)]
pub struct Columns {
    /// The column that gets the marks: a Canvas assignment's title or number, or Moodle's "Grade"
    /// in another language
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    pub mark_column: Option<String>,
    /// Moodle's "Identifier" column, in a language other than English, Spanish or Catalan
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    pub id_column: Option<String>,
    /// Moodle's "Maximum grade" column, in such a language
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    pub max_column: Option<String>,
    /// Moodle's "Group" column, in such a language, if students handed in as groups
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    pub group_column: Option<String>,
}

pub struct Gradebook {
    path: PathBuf,
    bytes: Vec<u8>,
    separator: u8,
    platform: Platform,
    table: Table,
}

struct Table {
    /// The heading of the marks.
    column: String,
    entries: Vec<Entry>,
}

/// One student's row.
struct Entry {
    id: String,
    /// The word ahead of the number in Moodle's identifier.
    prefix: String,
    name: String,
    group: String,
    /// The mark that is already there, and where it lies in the file.
    mark: String,
    span: Range<usize>,
    maximum: Number,
    /// Why the mark must stay whatever the instructor asks.
    locked: Option<&'static str>,
    late: bool,
    draft: bool,
    /// Whether to report it if this student hands in nothing.
    expected: bool,
}

impl Gradebook {
    pub fn read(path: &Path, columns: &Columns) -> Result<Gradebook> {
        Gradebook::parse(path, columns)
            .with_context(|| format!("cannot use the gradebook {}", path.display()))
    }

    fn parse(path: &Path, columns: &Columns) -> Result<Gradebook> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than {MAX_BYTES} bytes");
        ensure!(
            !bytes.contains(&0),
            "it is a workbook or UTF-16 text; use the file as downloaded, or save it as CSV UTF-8"
        );
        let (separator, platform, table) = find_table(&bytes, columns)?;
        ensure!(!table.entries.is_empty(), "it lists no student");
        Ok(Gradebook { path: path.to_owned(), bytes, separator, platform, table })
    }
}

/// The separator is the one under which a platform's headings appear.
fn find_table(bytes: &[u8], columns: &Columns) -> Result<(u8, Platform, Table)> {
    for separator in [b',', b';', b'\t'] {
        let mut rows = sheet::rows(bytes, separator);
        let is_header = |row: &Row| canvas::is_header(row) || moodle::is_header(row, columns);
        let Some(header) = rows.by_ref().take(HEADER_ROWS).find(is_header) else { continue };
        return Ok(if canvas::is_header(&header) {
            (separator, Platform::Canvas, canvas::read(&header, rows, columns)?)
        } else {
            (separator, Platform::Moodle, moodle::read(&header, rows, columns)?)
        });
    }
    if let Some(heading) = &columns.id_column {
        bail!("no column is headed {heading:?}; check --id-column");
    }
    bail!(
        "it has neither the \"Identifier\" column of Moodle's grading worksheet nor the \
         \"Student\" and \"ID\" columns of Canvas's export. For a worksheet that is not in \
         English, Spanish or Catalan, give --id-column, --mark-column and --max-column"
    )
}

impl Entry {
    fn new(header: &Row, row: &Row, id: &str, column: usize, maximum: Number) -> Result<Entry> {
        let (line, cells, headings) = (row.line, row.cells.len(), header.cells.len());
        ensure!(
            cells == headings,
            "line {line} has {cells} cells under {headings} headings; download the file again"
        );
        // A data tool may have written 40211 as 40211.0.
        let id = id.strip_suffix(".0").unwrap_or(id);
        ensure!(
            id.parse::<u64>().is_ok(),
            "line {line} has no student's number as its id; download the file again"
        );
        Ok(Entry {
            id: id.to_owned(),
            prefix: String::new(),
            name: String::new(),
            group: String::new(),
            mark: row.text(column).to_owned(),
            span: row.cells[column].span.clone(),
            maximum,
            locked: None,
            late: false,
            draft: false,
            expected: true,
        })
    }
}

fn maximum(row: &Row, column: usize) -> Result<Number> {
    let (line, text) = (row.line, row.text(column));
    number::parse(text).filter(|number| number.value > Mark::from(0)).with_context(|| {
        format!(
            "line {line} gives the maximum mark as {text:?}; it must be a number above 0, \
             with no doubt about its decimals, such as 10 or 10.00"
        )
    })
}
