//! Keeps a user's text from being run as a formula.

use crate::text::harmless;

/// What makes a spreadsheet take a cell for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Puts `'` before a formula. Where `;` is the separator, a cell also begins after each `;`.
pub fn as_text(cell: &str) -> String {
    let guard = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(FORMULA_SIGNS) { format!("'{part}") } else { part.to_owned() }
    };
    harmless(&cell.replace('\n', " ")).split(';').map(guard).collect::<Vec<_>>().join(";")
}
