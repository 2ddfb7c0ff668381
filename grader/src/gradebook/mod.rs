//! The teacher's own gradebook from Moodle or Canvas, and the files that take the marks back.

mod canvas;
mod canvas_groups;
mod dates;
mod feedback;
mod fill;
mod groups;
mod moodle;
mod sheet;
mod status;

pub use feedback::{Feedback, Files};
pub use fill::Filled;

use crate::mark::Mark;
use crate::number;
use crate::report::Platform;
use anyhow::{Context, Result, bail, ensure};
use canvas_groups::Members;
use sheet::Row;
use status::Status;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// What the instructor says about the gradebook.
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
    /// The roster of Canvas's group set, if students handed in as groups
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    pub groups: Option<PathBuf>,
}

pub struct Gradebook {
    pub path: PathBuf,
    bytes: Vec<u8>,
    platform: Platform,
    table: Table,
    /// Each entry's place in the table, by its id.
    places: HashMap<String, usize>,
    members: Members,
}

struct Table {
    /// The heading of the marks.
    column: String,
    entries: Vec<Entry>,
    /// Rows that Moodle would refuse the file for, such as a title.
    clutter: Vec<Range<usize>>,
}

/// One student's row.
struct Entry {
    id: String,
    /// The word ahead of the number in Moodle's identifier.
    prefix: String,
    name: String,
    group: String,
    /// The cells that Canvas wants between the id and the mark.
    details: [String; 3],
    /// What is already in the mark's cell, and where that lies in the file.
    mark: String,
    span: Range<usize>,
    maximum: Mark,
    /// Why the mark must stay whatever the instructor asks.
    locked: Option<&'static str>,
    graded: moodle::Date,
    /// `None` if the gradebook has no such column.
    status: Option<Status>,
    /// Whether to report it if this student hands in nothing.
    expected: bool,
}

/// The marks that go up to the platform, by the id of their row.
type Marks<'a> = HashMap<&'a str, Mark>;

impl Gradebook {
    pub fn read(path: &Path, columns: &Columns) -> Result<Gradebook> {
        let mut gradebook = Gradebook::parse(path, columns)
            .with_context(|| format!("cannot use the gradebook {}", path.display()))?;
        if let Some(groups) = &columns.groups {
            ensure!(
                gradebook.platform == Platform::Canvas,
                "--groups is for Canvas; Moodle's worksheet names the groups itself"
            );
            gradebook.members = canvas_groups::read(groups)
                .with_context(|| format!("cannot use the groups in {}", groups.display()))?;
        }
        Ok(gradebook)
    }

    fn parse(path: &Path, columns: &Columns) -> Result<Gradebook> {
        let bytes = sheet::read(path)?;
        let (platform, table) = find_table(&bytes, columns)?;
        ensure!(!table.entries.is_empty(), "it lists no student");
        let mut places = HashMap::new();
        for (place, entry) in table.entries.iter().enumerate() {
            let first = &table.entries[*places.entry(entry.id.clone()).or_insert(place)];
            ensure!(
                (&first.mark, first.locked) == (&entry.mark, entry.locked),
                "two rows have the number {} and disagree on its mark; keep one",
                entry.id
            );
        }
        let (path, members) = (path.to_owned(), Members::new());
        Ok(Gradebook { path, bytes, platform, table, places, members })
    }

    pub fn tells_lateness(&self) -> bool {
        self.table.entries.iter().any(|entry| entry.status.is_some())
    }

    /// Whether `heading` has another Canvas assignment's number. A title can change.
    pub fn is_other_column_than(&self, heading: &str) -> bool {
        let number = |heading| canvas::split(heading).map(|(_, number)| number);
        number(heading).zip(number(&self.table.column)).is_some_and(|(then, now)| then != now)
    }

    fn entry(&self, id: &str) -> Option<&Entry> {
        self.places.get(id).map(|&place| &self.table.entries[place])
    }
}

fn find_table(bytes: &[u8], columns: &Columns) -> Result<(Platform, Table)> {
    let is_header = |row: &Row| canvas::is_header(row) || moodle::is_header(row, columns);
    match (sheet::table(bytes, is_header), &columns.id_column) {
        (Some((header, rows)), _) if canvas::is_header(&header) => {
            Ok((Platform::Canvas, canvas::read(&header, rows, columns)?))
        }
        (Some((header, rows)), _) => Ok((Platform::Moodle, moodle::read(&header, rows, columns)?)),
        (None, Some(heading)) => bail!("no column is headed {heading:?}; check --id-column"),
        (None, None) => bail!(
            "it has neither the \"Identifier\" column of Moodle's grading worksheet nor the \
             \"Student\" and \"ID\" columns of Canvas's export. For a worksheet that is not in \
             English, Spanish or Catalan, give --id-column, --mark-column and --max-column"
        ),
    }
}

impl Entry {
    fn new(header: &Row, row: &Row, id: &str, column: usize, maximum: Mark) -> Result<Entry> {
        Ok(Entry {
            id: row.student_number(header, id)?,
            prefix: String::new(),
            name: String::new(),
            group: String::new(),
            details: Default::default(),
            mark: row.text(column).to_owned(),
            span: row.cells[column].span.clone(),
            maximum,
            locked: None,
            graded: moodle::Date::Fine,
            status: None,
            expected: true,
        })
    }
}

fn maximum(row: &Row, column: usize, parse: fn(&str) -> Option<Mark>) -> Result<Mark> {
    let (line, text) = (row.line, row.text(column));
    parse(text).filter(|maximum| *maximum > Mark::from(0)).with_context(|| {
        format!(
            "line {line} gives the maximum mark as {text:?}; it must be a number above 0, \
             with no doubt about its decimals, such as 10 or 10.00"
        )
    })
}
