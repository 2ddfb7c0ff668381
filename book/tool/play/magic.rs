//! The plain search for a magic square of order 3: a frame for each number that is tried.

use super::film::{Cut, Film};
use super::{Figure, STEPPER, STEPPER_HELP, Scene, narration};
use crate::draw::square::{self, Margin};
use crate::draw::{cell, text, tile};
use support::play::tree::{Legend, Move, Tree};
use support::square::{Cell, Line};

const N: usize = 3;
const LEGEND: Legend = Legend {
    level: |k| format!("level {k}"),
    standing: "in the square",
    lifted: "written, then erased",
};
const STARTS: [(&str, [[u32; N]; N]); 4] = [
    ("2, 7 and 5", [[2, 7, 0], [0, 5, 0], [0; N]]),
    ("4 and 5", [[4, 0, 0], [0, 5, 0], [0; N]]),
    ("1, 5 and 9", [[1, 5, 9], [0; N], [0; N]]),
    ("nothing", [[0; N]; N]),
];

pub fn figure() -> Figure {
    let searches = STARTS.map(|(name, start)| (name, Search::record(start)));
    let scene = |(name, search): &(&str, Search)| {
        Scene::of_film(name.to_string(), &search.film, |cut| search.stage(cut))
    };
    Figure {
        title: "The plain search, step by step",
        menu: "Given",
        controls: STEPPER,
        help: STEPPER_HELP,
        scenes: searches.iter().map(scene).collect(),
        still: searches[0].1.stage(Cut::Only(searches[0].1.moves.len())),
    }
}

struct Search {
    start: [[u32; N]; N],
    rows: Vec<Vec<u32>>,
    film: Film,
    moves: Vec<Move>,
}

impl Search {
    fn record(start: [[u32; N]; N]) -> Search {
        let rows = start.map(Vec::from).into();
        let mut search = Search { start, rows, film: Film::default(), moves: Vec::new() };
        search.show("The search fills the empty cells row by row.");
        let empty: Vec<Cell> = square::cells(N).filter(|&(r, c)| start[r][c] == 0).collect();
        let found = search.fill(&empty);
        search.moves.push(Move::Stay);
        search.show(if found {
            "The square is full, and it is magic."
        } else {
            "No number is left to try: no magic square has these cells."
        });
        search
    }

    fn fill(&mut self, empty: &[Cell]) -> bool {
        let Some((&(row, column), others)) = empty.split_first() else { return true };
        for number in 1..=(N * N) as u32 {
            if self.rows.concat().contains(&number) {
                continue;
            }
            self.rows[row][column] = number;
            if let Some((line, why)) = self.broken_line((row, column)) {
                self.step(
                    Move::Reject(number as usize),
                    (row, column),
                    &format!("{number} is rejected: {why}."),
                );
                line.iter()
                    .for_each(|&(r, c)| self.film.show("lines", tile("blocked", cell(r, c))));
            } else {
                self.step(
                    Move::Enter(number as usize),
                    (row, column),
                    &format!("{number} keeps the rule of every line through its cell."),
                );
                if self.fill(others) {
                    return true;
                }
                self.rows[row][column] = 0;
                self.step(
                    Move::Leave,
                    (row, column),
                    &format!("The next cell has no number left: erase the {number}."),
                );
            }
            self.rows[row][column] = 0;
        }
        false
    }

    /// The cells of a line through `here` that breaks its rule, and how it does.
    fn broken_line(&self, here: Cell) -> Option<(Vec<Cell>, String)> {
        let constant = magic_constant::magic_constant(N as u64);
        let lines = [
            ("row", Line::Row(here.0)),
            ("column", Line::Column(here.1)),
            ("diagonal", Line::MainDiagonal),
            ("diagonal", Line::AntiDiagonal),
        ];
        lines.into_iter().find_map(|(name, line)| {
            let cells = Some(line.cells(N)).filter(|cells| cells.contains(&here))?;
            let numbers: Vec<u64> = cells.iter().map(|&(r, c)| self.rows[r][c].into()).collect();
            let sum: u64 = numbers.iter().sum();
            let why = match numbers.contains(&0) {
                true if sum >= constant => {
                    format!("its {name} is not full, and sums to {sum} already")
                }
                false if sum != constant => format!("its {name} sums to {sum}, not {constant}"),
                _ => return None,
            };
            Some((cells, why))
        })
    }

    fn step(&mut self, step: Move, (row, column): Cell, words: &str) {
        self.moves.push(step);
        self.show(words);
        self.film.show("tiles", tile("marked", cell(row, column)));
    }

    fn show(&mut self, words: &str) {
        self.film.next_frame();
        self.film.write("words", words);
        for (r, c) in square::cells(N).filter(|&(r, c)| self.rows[r][c] != 0) {
            let class = if self.start[r][c] == 0 { "number changed" } else { "number" };
            self.film.show("numbers", text(class, cell(r, c), self.rows[r][c]));
        }
    }

    fn stage(&self, cut: Cut) -> String {
        let layers = |names: &[&str]| self.film.layers(names, cut);
        let (under, over) = (layers(&["lines", "tiles"]), layers(&["numbers"]));
        narration(&layers(&["words"]))
            + &square::frame(N, "The square at this step", Margin::None, &under, &over)
            + &Tree::grow(&self.moves).picture(&LEGEND, cut)
    }
}
