//! Moodle's offline grading worksheet, whose headings are in the teacher's language.

use super::sheet::{Row, key};
use super::{Columns, Entry, Table};
use anyhow::{Context, Result, bail};

const IDENTIFIER: &[&str] = &["Identifier", "Identificador"];
const NAME: &[&str] = &["Full name", "Nombre completo", "Nom complet"];
const STATUS: &[&str] = &["Status", "Estado", "Estat"];
const GROUP: &[&str] = &["Group", "Grupo", "Grup"];
const GRADE: &[&str] = &["Grade", "Calificación", "Qualificació"];
const MAXIMUM: &[&str] = &["Maximum grade", "Calificación máxima", "Qualificació màxima"];
const SCALE: &[&str] = &["Scale", "Escala"];
const EDITABLE: &[&str] = &[
    "Grade can be changed",
    "La calificación puede ser cambiada",
    "Es pot canviar la qualificació",
    "La qualificació es pot canviar",
];
/// A late status reads "Submitted for grading - 2 hours late".
const LATE: &[&str] = &["late", "después", "tarde", "tard"];
/// The download also holds the files of somebody who never confirmed them.
const DRAFT: &[&str] = &["draft", "borrador", "esborrany"];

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

    let mut entries = Vec::new();
    for row in rows.filter(|row| !row.text(id).is_empty() && row.text(id) != header.text(id)) {
        let text = |column: Option<usize>| column.map_or("", |column| row.text(column));
        // The number follows a translated word, with or without a space.
        let number = row.text(id).trim_start_matches(|c: char| !c.is_ascii_digit());
        let mut entry = Entry::new(header, &row, number, grade, super::maximum(&row, maximum)?)?;
        entry.prefix = row.text(id).replace(number, "");
        entry.name = text(name).to_owned();
        entry.group = text(group).to_owned();
        let status: Vec<_> = text(status).split(' ').map(key).collect();
        let says = |words: &[&str]| words.iter().any(|word| status.contains(&key(word)));
        (entry.late, entry.draft) = (says(LATE), says(DRAFT));
        // "No" is the same word in all three languages.
        entry.locked = text(editable).eq_ignore_ascii_case("no").then_some("the grade is locked");
        entries.push(entry);
    }
    Ok(Table { column: header.text(grade).to_owned(), entries })
}

fn column(header: &Row, chosen: &Option<String>, usual: &[&str]) -> Option<usize> {
    match chosen {
        Some(heading) => header.find(&[heading]),
        None => header.find(usual),
    }
}
