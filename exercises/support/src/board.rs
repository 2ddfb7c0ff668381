//! Boards of queens. A square is `(row, column)`, with rows from 0 and columns from 1.

pub type Place = (usize, usize);

/// The most rows or columns that are drawn.
pub const MAX_DRAWN: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Line {
    Column,
    /// The diagonal on which j - k is constant.
    Difference,
    /// The diagonal on which j + k is constant.
    Sum,
}

impl Line {
    pub const ALL: [Line; 3] = [Line::Column, Line::Difference, Line::Sum];

    /// The line on which two squares of different rows lie, if there is one.
    pub fn between(one: Place, other: Place) -> Option<Line> {
        match one.1.abs_diff(other.1) {
            0 => Some(Line::Column),
            across if across != one.0.abs_diff(other.0) => None,
            _ if (one.0 < other.0) == (one.1 < other.1) => Some(Line::Difference),
            _ => Some(Line::Sum),
        }
    }

    pub fn joins(self, one: Place, other: Place) -> bool {
        one == other || Line::between(one, other) == Some(self)
    }

    fn mark(self) -> char {
        ['|', '\\', '/'][self as usize]
    }

    fn through(self, (row, column): Place) -> String {
        match self {
            Line::Column => format!("column {column}"),
            Line::Difference => format!("the diagonal j - k = {}", column as i128 - row as i128),
            Line::Sum => format!("the diagonal j + k = {}", column as i128 + row as i128),
        }
    }
}

/// Two queens on one line.
#[derive(Debug, Clone, Copy)]
pub struct Attack {
    pub upper: Place,
    pub lower: Place,
    pub line: Line,
}

/// Every pair of queens as (upper, lower), in the order in which a search would compare them.
pub fn pairs(placement: &[usize]) -> impl Iterator<Item = (Place, Place)> {
    let place = |row| (row, placement[row]);
    (0..placement.len()).flat_map(move |lower| (0..lower).map(move |up| (place(up), place(lower))))
}

pub fn first_attack(placement: &[usize]) -> Option<Attack> {
    pairs(placement).find_map(|(upper, lower)| {
        Some(Attack { upper, lower, line: Line::between(upper, lower)? })
    })
}

/// Whether there are `n` queens, all on the board.
pub fn fills(n: usize, placement: &[usize]) -> bool {
    placement.len() == n && placement.iter().all(|column| (1..=n).contains(column))
}

pub fn is_solution(n: usize, placement: &[usize]) -> bool {
    fills(n, placement) && first_attack(placement).is_none()
}

/// A board with its rows and columns numbered, and `mark` on each square.
pub fn grid(rows: usize, columns: usize, mark: impl Fn(Place) -> char) -> Vec<String> {
    let columns = 1..=columns.min(MAX_DRAWN);
    let numbers: String = columns.clone().map(|column| format!("{column:3}")).collect();
    let mut lines = vec![format!("   j{numbers}")];
    for row in 0..rows.min(MAX_DRAWN) {
        let marks: String = columns.clone().map(|j| format!("  {}", mark((row, j)))).collect();
        lines.push(format!("{}{row:3}{marks}", if row == 0 { 'k' } else { ' ' }));
    }
    lines
}

/// The queens on a board of `n` columns, with the first attack drawn if there is one.
pub fn picture(n: usize, placement: &[usize]) -> String {
    let attack = first_attack(placement);
    let mut lines = grid(placement.len(), n, |place| match attack {
        Some(attack) if place == attack.upper || place == attack.lower => 'Q',
        Some(_) if placement[place.0] == place.1 => 'q',
        None if placement[place.0] == place.1 => 'Q',
        Some(attack) if attack.line.joins(attack.upper, place) => attack.line.mark(),
        _ => '.',
    });
    lines.extend(attack.map(|Attack { upper, lower, line }| {
        format!("The queens in rows {} and {} share {}.", upper.0, lower.0, line.through(upper))
    }));
    lines.join("\n")
}
