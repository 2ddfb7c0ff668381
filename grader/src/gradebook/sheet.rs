//! A CSV file as bytes, with the place of each cell, so that one cell can change and no other.

use anyhow::{Result, ensure};
use csv_core::{ReadFieldResult, ReaderBuilder};
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

pub const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
/// An export of 2,000 students and 200 assignments has about 3 MB.
const MAX_BYTES: u64 = 50_000_000;
/// How far down the headings may be, under a title that somebody added.
const HEADER_ROWS: usize = 10;

#[derive(Debug)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<Cell>,
    /// Where the row lies in the file, with its line end.
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct Cell {
    /// Bytes that are not UTF-8 read as U+FFFD here. They stay as they are in the file.
    pub text: String,
    /// Where the cell lies in the file, with its quotes.
    pub span: Range<usize>,
}

impl Row {
    /// A cell's text, or nothing if the row is shorter.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// Checks that this is a whole row with a number for `id`.
    pub fn student_number(&self, header: &Row, id: &str) -> Result<String> {
        let (line, cells, headings) = (self.line, self.cells.len(), header.cells.len());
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
        Ok(id.to_owned())
    }

    /// The first column that has one of these headings.
    pub fn find(&self, headings: &[&str]) -> Option<usize> {
        let keys: Vec<_> = headings.iter().map(|heading| key(heading)).collect();
        self.cells.iter().position(|cell| {
            let cell_key = key(&cell.text);
            headings.contains(&cell.text.as_str())
                || (!cell_key.is_empty() && keys.contains(&cell_key))
        })
    }
}

/// A heading's ASCII letters and digits, which are the same in UTF-8 and in Windows-1252.
/// A heading in another alphabet has no key, and is matched by its whole text.
pub fn key(heading: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    heading.nfc().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than {MAX_BYTES} bytes");
    ensure!(
        !bytes.contains(&0),
        "it is a workbook or UTF-16 text; use the file as downloaded, or save it as CSV UTF-8"
    );
    Ok(bytes)
}

/// The headings and the rows under them. The separator is the one under which the headings appear.
pub fn table(
    bytes: &[u8],
    is_header: impl Fn(&Row) -> bool,
) -> Option<(Row, impl Iterator<Item = Row>)> {
    b",;\t".iter().find_map(|&separator| {
        let mut rows = rows(bytes, separator);
        let header = rows.by_ref().take(HEADER_ROWS).find(&is_header)?;
        Some((header, rows))
    })
}

fn rows(bytes: &[u8], separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut buffer = vec![0; bytes.len() + 1];
    let mut position = if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let (mut line, mut counted) = (1, 0);
    std::iter::from_fn(move || {
        let mut cells = Vec::new();
        let mut length = 0;
        let blank = bytes[position..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let mut start = position + blank;
        line += bytes[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        loop {
            let (result, read, written) =
                reader.read_field(&bytes[position..], &mut buffer[length..]);
            position += read;
            length += written;
            let record_end = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => return None,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
            };
            // The last byte read is the separator or line end, unless the file ended the cell.
            let end = position - read.min(1);
            let text = String::from_utf8_lossy(&buffer[..length]).trim().to_owned();
            cells.push(Cell { text, span: start..end });
            (start, length) = (position, 0);
            if record_end {
                let rest = bytes[position..].iter().take_while(|byte| b"\r\n".contains(byte));
                let span = cells[0].span.start..position + rest.count();
                return Some(Row { line, cells, span });
            }
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_span_holds_exactly_its_cell() {
        let cells = ["", "7", " a ", "\"\"", "\"8,5\"", "\"a\"\"b\"", "\"two\r\nlines\"", "é"];
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let line_end = random.choice(["\n", "\r\n", "\r", "\n\n"]).unwrap();
            let table: Vec<Vec<&str>> = (0..random.usize(1..5))
                .map(|_| (0..3).map(|_| random.choice(cells).unwrap()).collect())
                .collect();
            let lines: Vec<_> = table.iter().map(|row| row.join(",")).collect();
            let start = random.choice(["", "\u{feff}"]).unwrap();
            let end = random.choice(["", line_end]).unwrap();
            let file = format!("{start}{}{end}", lines.join(line_end));
            let found: Vec<Vec<&str>> = super::rows(file.as_bytes(), b',')
                .map(|row| row.cells.into_iter().map(|cell| &file[cell.span]).collect())
                .collect();
            assert_eq!(found, table, "{file:?}");
        }
    }
}
