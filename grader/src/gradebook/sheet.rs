//! A CSV file as bytes, with the place of each cell, so that one cell can change and no other.

use csv_core::{ReadFieldResult, ReaderBuilder};
use std::ops::Range;

#[derive(Debug)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<Cell>,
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

pub fn rows(bytes: &[u8], separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut buffer = vec![0; bytes.len() + 1];
    let mut position = if bytes.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 };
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
                return Some(Row { line, cells });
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
