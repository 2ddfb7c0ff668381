//! Canvas's gradebook export: a row for each student, a column for each assignment.

use super::sheet::{Row, key};
use super::{Columns, Entry, Marks, Table, number};
use crate::spreadsheet::as_text;
use anyhow::{Context, Result, bail};

const DETAILS: [&str; 3] = ["SIS User ID", "SIS Login ID", "Section"];
const MAXIMUM: &str = "Points Possible";

pub fn is_header(row: &Row) -> bool {
    row.find(&["ID"]).is_some() && row.find(&["Student", "LastName"]).is_some()
}

pub fn read(header: &Row, rows: impl Iterator<Item = Row>, columns: &Columns) -> Result<Table> {
    let column = assignment(header, columns.mark_column.as_deref())?;
    let id = header.find(&["ID"]).context("no column is headed \"ID\"")?;
    let names = ["Student", "LastName", "FirstName"].map(|heading| header.find(&[heading]));
    let details = DETAILS.map(|heading| header.find(&[heading]));

    let mut maximum = None;
    let mut entries = Vec::new();
    for row in rows {
        if row.find(&[MAXIMUM]).is_some() && row.text(id).is_empty() {
            maximum = Some(super::maximum(&row, column, number::parse)?);
        }
        if row.text(id).is_empty() || is_header(&row) {
            continue;
        }
        let maximum = maximum.context(
            "no \"Points Possible\" row stands above the students, so the maximum is unknown. \
             Export the gradebook again",
        )?;
        let mut entry = Entry::new(header, &row, row.text(id), column, maximum)?;
        let name: Vec<_> = names.iter().flatten().map(|&column| row.text(column)).collect();
        entry.name = name.join(", ");
        entry.details = details.map(|column| column.map_or("", |c| row.text(c)).to_owned());
        entry.locked = match entry.mark.to_uppercase().as_str() {
            "EX" => Some("the student is excused (EX)"),
            "N/A" => Some("the assignment does not apply (N/A)"),
            _ => None,
        };
        // Canvas adds this student itself, for teachers to try the course with.
        entry.expected = !["Student, Test", "Test Student"].contains(&entry.name.as_str());
        entries.push(entry);
    }
    Ok(Table { column: header.text(column).to_owned(), entries, clutter: Vec::new() })
}

/// The file to import. Canvas sets all that a file holds, blanks and the maximum included, so this
/// holds the new marks alone. Canvas knows the first columns by their places.
pub fn import(table: &Table, marks: &Marks) -> Result<Vec<u8>> {
    let (title, number) = split(&table.column).unwrap_or_default();
    // Canvas passes over a heading with "Final Score" or the like in it. The number is what counts.
    let is_total = ["Current ", "Final ", "Override "].iter().any(|word| title.contains(word));
    let title = if is_total { title.to_lowercase() } else { title.to_owned() };
    let heading = as_text(&format!("{title} ({number})"));

    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record([&["Student", "ID"][..], &DETAILS, &[&heading]].concat())?;
    for entry in &table.entries {
        let Some(&mark) = marks.get(entry.id.as_str()) else { continue };
        // A student of that name would set the assignment's maximum.
        let name = entry.name.replace(MAXIMUM, "");
        let cells = [&name, &entry.id].into_iter().chain(&entry.details).map(|cell| as_text(cell));
        csv.write_record(cells.chain([number::write(mark)]))?;
    }
    Ok(csv.into_inner()?)
}

/// The column that the instructor named by heading, title or number, or else the only one.
fn assignment(header: &Row, chosen: Option<&str>) -> Result<usize> {
    let heading = |&column: &usize| header.text(column);
    let all: Vec<_> = (0..header.cells.len()).filter(|c| split(heading(c)).is_some()).collect();
    let matching = |same: fn(&str, &str) -> bool| -> Vec<usize> {
        let is_chosen = |column: &usize| {
            let (title, number) = split(heading(column)).unwrap_or_default();
            let names = [heading(column), title, number];
            chosen.is_none_or(|chosen| names.iter().any(|name| same(name, chosen.trim())))
        };
        all.iter().copied().filter(is_chosen).collect()
    };
    let mut found = matching(|a, b| a.to_lowercase() == b.to_lowercase());
    if found.is_empty() {
        // Only a heading whose accents could not be read is matched loosely.
        found = matching(|heading, chosen| {
            heading.contains(char::REPLACEMENT_CHARACTER) && key(heading) == key(chosen)
        });
    }
    let headings: Vec<_> = all.iter().map(heading).collect();
    match (&found[..], chosen) {
        ([column], _) => Ok(*column),
        _ if all.is_empty() => bail!(
            "no column is an assignment, headed like \"Title (123)\". Publish the assignment, \
             then export the gradebook again"
        ),
        ([], Some(chosen)) => {
            bail!("no assignment is called {chosen:?}; choose from {headings:?} with --mark-column")
        }
        _ => bail!("which assignment gets the marks? Choose from {headings:?} with --mark-column"),
    }
}

/// The title and number in `Backtracking (88120)`.
pub fn split(heading: &str) -> Option<(&str, &str)> {
    let (title, number) = heading.strip_suffix(')')?.rsplit_once('(')?;
    number.parse::<u64>().is_ok().then_some((title.trim(), number))
}
