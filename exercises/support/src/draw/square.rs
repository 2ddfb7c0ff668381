//! Squares of numbers, and the sums beside them.

use super::{Cell, SIDE, centre, svg, text_at};
use crate::square::Line;
pub use crate::square::cells;

pub type Rows = Vec<Vec<u32>>;

/// The room around a square.
#[derive(Clone, Copy)]
pub enum Margin {
    None,
    /// For the sums, on the right, below and at two corners.
    Sums,
    /// Also for a walk that steps off the top.
    Walk,
}

/// 1 to n² in reading order.
pub fn counting(n: usize) -> Rows {
    let n = n as u32;
    (0..n).map(|row| (1..=n).map(|column| row * n + column).collect()).collect()
}

/// An empty grid with some shapes under its lines and some over them.
pub fn frame(n: usize, label: &str, margin: Margin, under: &str, over: &str) -> String {
    let size = n as i32 * SIDE;
    let view = match margin {
        Margin::None => [-2, -2, size + 4, size + 4],
        Margin::Sums => [-SIDE - 2, -2, size + 2 * SIDE + 4, size + SIDE],
        Margin::Walk => [-SIDE - 2, -SIDE - 2, size + 2 * SIDE + 4, size + 2 * SIDE],
    };
    let paper = format!("<path class='paper' d='M0 0H{size}V{size}H0z'/>");
    let mut grid = rules("rules", n, 1);
    if let Margin::Sums = margin {
        // Two ticks lead from the ends of the diagonals to their sums.
        grid += &format!("<path class='rules' d='M0 {size}l-10 10M{size} {size}l10 10'/>");
    }
    svg("square", label, view, &(paper + under + &grid + over))
}

pub fn rules(class: &str, n: usize, spacing: usize) -> String {
    let size = n as i32 * SIDE;
    let at = (0..=n as i32).step_by(spacing).map(|i| i * SIDE);
    let path: String = at.map(|at| format!("M{at} 0V{size}M0 {at}H{size}")).collect();
    format!("<path class='{class}' d='{path}'/>")
}

/// One shape for each line's sum, where that line leaves the square. A right sum is in a filled
/// badge and a wrong one in a dashed one, so the difference shows without colour too.
pub fn sums(rows: &[Vec<u32>]) -> Vec<String> {
    let n = rows.len() as i32;
    let wrong = crate::square::bad_lines(rows);
    let badge = |(place, line): (Cell, Line)| {
        let class = if wrong.contains(&line) { "wrong" } else { "right" };
        let sum: u64 = line.cells(rows.len()).iter().map(|&(r, c)| u64::from(rows[r][c])).sum();
        let (x, y) = centre(place);
        let pill = format!("<rect x='{}' y='{}' width='34' height='24' rx='12'/>", x - 17, y - 12);
        format!("<g class='total {class}'>{pill}{}</g>", text_at("", (x, y), sum))
    };
    let sides = (0..n).map(|i| ((i, n), Line::Row(i as usize)));
    let below = (0..n).map(|i| ((n, i), Line::Column(i as usize)));
    let corners = [((n, n), Line::MainDiagonal), ((n, -1), Line::AntiDiagonal)];
    sides.chain(below).chain(corners).map(badge).collect()
}

pub fn describe(rows: &[Vec<u32>]) -> String {
    let word = |&x: &u32| if x == 0 { "empty".to_owned() } else { x.to_string() };
    let lines: Vec<String> =
        rows.iter().map(|row| row.iter().map(word).collect::<Vec<_>>().join(" ")).collect();
    format!("A square of order {}, by rows: {}", rows.len(), lines.join("; "))
}
