//! The judges. A rule names a cause in `causes.toml`, and the first rule that fits is the one told.

use kit::{Case, Check, Rule};

pub struct KnightMoves;

impl Check for KnightMoves {
    const FUNCTION: &str = "knight_moves";
    const SECTION: &str = "knights-tour.html#the-moves";
    const ITEM: &str = "square";
    type Input = (usize, usize, usize);
    type Output = Vec<(usize, usize)>;

    const RULES: &[Rule<Self>] = &[("off-the-board", |case, _| {
        let n = case.input.0;
        case.got.iter().any(|&(row, column)| row >= n || column >= n)
    })];

    fn probes(_: &Self::Input) -> Vec<Self::Input> {
        vec![(5, 2, 2), (5, 0, 0), (5, 4, 4), (5, 1, 3)]
    }

    fn picture(case: &Case<Self>) -> String {
        let (n, row, column) = case.input;
        let mark = |square| match case.got.contains(&square) {
            _ if square == (row, column) => " N",
            true => " x",
            false => " .",
        };
        let rows: Vec<String> = (0..n).map(|r| (0..n).map(|c| mark((r, c))).collect()).collect();
        format!("N is the knight, and x marks your squares:\n{}", rows.join("\n"))
    }
}
