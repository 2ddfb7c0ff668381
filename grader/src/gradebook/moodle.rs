//! Moodle's offline grading worksheet, whose headings are in the teacher's language.

use super::sheet::{BYTE_ORDER_MARK, Row};
use super::{Columns, Entry, Marks, Table, dates, number};
use crate::mark::Mark;
use anyhow::{Context, Result, bail};
use std::ops::Range;

const IDENTIFIER: &[&str] = &["Identifier", "Identificador"];
const NAME: &[&str] = &["Full name", "Nombre completo", "Nom complet"];
const STATUS: &[&str] = &["Status", "Estado", "Estatus", "Estat"];
const GROUP: &[&str] = &["Group", "Grupo", "Grup"];
const GRADE: &[&str] = &["Grade", "Calificación", "Qualificació"];
const MAXIMUM: &[&str] = &["Maximum grade", "Calificación máxima", "Qualificació màxima"];
const SCALE: &[&str] = &["Scale", "Escala"];
const EDITABLE: &[&str] = &[
    "Grade can be changed",
    "La calificación puede ser cambiada",
    "La calificación puede cambiarse",
    "Es pot canviar la qualificació",
    "La qualificació es pot canviar",
];
const GRADED_IN_ENGLISH: &[&str] = &["Last modified (grade)"];
const GRADED: &[&str] =
    &["Última modificación (calificación)", "Darrera modificació (qualificació)"];

/// Newer releases skip a grade of exactly 0. Every release takes this one, and keeps five decimals.
const ZERO: &str = "0.000001";

/// What Moodle will make of the date of a row's grade; see `dates`.
pub enum Date {
    /// There is none, or Moodle can read it.
    Fine,
    /// It needs this text in this place.
    Rewrite(Range<usize>, String),
    Unreadable,
}

pub fn is_header(row: &Row, columns: &Columns) -> bool {
    column(row, &columns.id_column, IDENTIFIER).is_some()
}

pub fn read(header: &Row, rows: impl Iterator<Item = Row>, columns: &Columns) -> Result<Table> {
    let required = |chosen: &Option<String>, usual: &[&str], option: &str| {
        let headings: Vec<_> = header.cells.iter().map(|cell| cell.text.as_str()).collect();
        column(header, chosen, usual).with_context(|| {
            let wanted = chosen.as_deref().unwrap_or(usual[0]);
            format!("no column is headed {wanted:?}; choose from {headings:?} with {option}")
        })
    };
    if header.find(SCALE).is_some() && header.find(MAXIMUM).is_none() {
        bail!(
            "this assignment is graded on a scale, not in points. In its settings, set the \
             grade's type to Point, then download the worksheet again"
        );
    }
    let id = required(&columns.id_column, IDENTIFIER, "--id-column")?;
    let grade = required(&columns.mark_column, GRADE, "--mark-column")?;
    let maximum = required(&columns.max_column, MAXIMUM, "--max-column")?;
    if grade == id || grade == maximum {
        bail!("the marks cannot go in {:?}; check --mark-column", header.text(grade));
    }
    let [status, editable] = [STATUS, EDITABLE].map(|headings| header.find(headings));
    let group = match columns.group_column {
        Some(_) => Some(required(&columns.group_column, GROUP, "--group-column")?),
        None => header.find(GROUP),
    };
    // In every language the name follows the identifier, unless marking is anonymous.
    let is_free =
        |column: &usize| ![Some(grade), Some(maximum), status, group].contains(&Some(*column));
    let name = header.find(NAME).or(Some(id + 1).filter(is_free));

    let [english, translated] = [GRADED_IN_ENGLISH, GRADED].map(|headings| header.find(headings));
    let is_other_language = english.is_none() && columns.id_column.is_some();

    let mut entries = Vec::new();
    let mut clutter = Vec::new();
    clutter.push(0..header.span.start);
    for row in rows {
        // The number follows a translated word, with or without a space.
        let number = row.text(id).trim_start_matches(|c: char| !c.is_ascii_digit());
        let is_note = row.text(maximum).is_empty() && number.parse::<f64>().is_err();
        if is_note || number.is_empty() {
            let is_harmless = row.text(id).is_empty() && row.cells.len() == header.cells.len();
            clutter.extend((!is_harmless).then_some(row.span));
            continue;
        }
        let text = |column: Option<usize>| column.map_or("", |column| row.text(column));
        let maximum = super::maximum(&row, maximum, number::parse_moodles)?;
        let mut entry = Entry::new(header, &row, number, grade, maximum)?;
        entry.prefix = row.text(id).replace(number, "");
        entry.name = text(name).to_owned();
        entry.group = text(group).to_owned();
        entry.status = status.map(|column| super::status::read(row.text(column)));
        // "No" is the same word in all three languages.
        entry.locked = text(editable).eq_ignore_ascii_case("no").then_some("the grade is locked");
        // In an unknown language, a date beside the submission's is the grade's.
        let has_two_dates = || row.cells.iter().filter(|c| dates::has_time(&c.text)).count() > 1;
        entry.graded = match translated.map(|column| &row.cells[column]) {
            Some(cell) if ["", "-"].contains(&cell.text.as_str()) => Date::Fine,
            Some(cell) => dates::in_figures(&cell.text)
                .map_or(Date::Unreadable, |date| Date::Rewrite(cell.span.clone(), date)),
            None if is_other_language && (!entry.is_empty() || has_two_dates()) => Date::Unreadable,
            None => Date::Fine,
        };
        entries.push(entry);
    }
    Ok(Table { column: header.text(grade).to_owned(), entries, clutter })
}

/// The worksheet with the new marks. The teacher may have typed in it, so all else stays, except
/// what Moodle would misread.
pub fn copy(bytes: &[u8], table: &Table, marks: &Marks) -> Vec<u8> {
    let mut edits: Vec<_> =
        table.clutter.iter().map(|span| (span.clone(), String::new())).collect();
    let mut set = |span: &Range<usize>, text: &str| {
        let quote = if bytes[span.clone()].starts_with(b"\"") { "\"" } else { "" };
        edits.push((span.clone(), format!("{quote}{text}{quote}")));
    };
    for entry in &table.entries {
        if let Some(&mark) = marks.get(entry.id.as_str()) {
            let text = number::write(mark);
            set(&entry.span, if mark == Mark::from(0) { ZERO } else { &text });
            if let Date::Rewrite(span, date) = &entry.graded {
                set(span, date);
            }
        } else if entry.mark.contains(',') && number::parse_moodles(&entry.mark).is_some() {
            // A Moodle in English would cut the 8,50 that a spreadsheet saved to 8.
            set(&entry.span, &number::with_point(&entry.mark));
        }
    }
    edits.sort_by_key(|(span, _)| (span.start, span.end));

    let mut copy =
        if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.to_vec() } else { Vec::new() };
    let mut copied = 0;
    for (span, text) in edits {
        copy.extend(&bytes[copied..span.start]);
        copy.extend(text.as_bytes());
        copied = span.end;
    }
    copy.extend(&bytes[copied..]);
    copy
}

fn column(header: &Row, chosen: &Option<String>, usual: &[&str]) -> Option<usize> {
    match chosen {
        Some(heading) => header.find(&[heading]),
        None => header.find(usual),
    }
}
