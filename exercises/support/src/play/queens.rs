//! The queens stepper: a frame for each step of a trace.

use super::film::{Cut, Film};
use super::tree::{Legend, Move, Tree};
use super::{Scene, Wrong, narration, played};
use crate::draw::board::{self, Line, Square, spaced};
use crate::draw::{self, signed};
use std::collections::BTreeSet;

pub const LEGEND: Legend = Legend {
    level: |k| format!("k = {k}"),
    standing: "on the board",
    lifted: "placed, then lifted",
};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Reject,
    Place,
    Undo,
}

pub type Step = (Kind, Square);
/// Numbers a square's lines. That is an exercise, so only the book has it and shows the sets.
pub type Through = fn(Line, Square) -> isize;

pub struct Search {
    n: usize,
    film: Film,
    pub tree: Tree,
    sets: Option<Sets>,
    wrong: Option<Wrong>,
}

impl Search {
    pub fn record(
        n: usize,
        trace: &[Step],
        through: Option<Through>,
        wrong: Option<Wrong>,
    ) -> Search {
        let trace = played(trace, &wrong);
        let sets = through.map(|through| Sets::new(n, through));
        let mut film = Film::default();
        film.next_frame();
        film.write("subject", "The board is empty.");
        film.write("verdict", "The search starts in row 0, column 1.");
        film.write("tried", 0);
        film.write("placed", 0);

        // The queens on the board, and the squares that have failed under them.
        let (mut placed, mut failed) = (Vec::<Square>::new(), Vec::<Square>::new());
        let (mut tries, mut placings, mut moves) = (0, 0, Vec::new());
        for &(kind, square) in trace {
            film.next_frame();
            let Square { row, column } = square;
            let is_on_board = row < n && (1..=n).contains(&column);
            // Only the steps before the first wrong one can be given their reasons.
            let is_right = wrong.as_ref().is_none_or(|(frame, _)| film.frames() <= *frame);
            tries += usize::from(kind != Kind::Undo);
            let (step, verdict) = match kind {
                _ if !is_on_board => (Move::Stay, "This square is not on the board.".into()),
                Kind::Reject => {
                    failed.push(square);
                    (Move::Reject(column), show_attacks(&mut film, sets.as_ref(), &placed, square))
                }
                Kind::Place => {
                    placings += 1;
                    show_attacks(&mut film, None, &placed, square);
                    placed.push(square);
                    let columns = spaced(&Vec::from_iter(placed.iter().map(|queen| queen.column)));
                    (
                        Move::Enter(column),
                        match &sets {
                            _ if !is_right => "A queen is placed.".into(),
                            _ if placed.len() == n => format!(
                                "Safe, and the board is full: {columns} is the first solution."
                            ),
                            Some(_) => {
                                "Safe: place a queen, and add her three lines to the sets.".into()
                            }
                            None => "Safe: place a queen.".into(),
                        },
                    )
                }
                Kind::Undo if !placed.contains(&square) => {
                    (Move::Stay, "An undo, but no queen is here.".into())
                }
                Kind::Undo => {
                    placed.retain(|&queen| queen != square);
                    failed.retain(|other| other.row <= row);
                    failed.push(square);
                    let reason =
                        "The row below has no column left: lift this queen and free her lines.";
                    (Move::Leave, if is_right { reason } else { "This queen is lifted." }.into())
                }
            };
            moves.push(step);
            film.write("subject", format!("Row {row}, column {column}."));
            film.write("verdict", verdict);
            film.write("tried", tries);
            film.write("placed", placings);
            if is_on_board {
                film.show("focus", draw::tile("focus", square.cell()));
            }
            failed.iter().for_each(|&square| film.show("crosses", board::cross(square)));
            for &queen in &placed {
                film.show("queens", board::queen(queen));
                for (sets, line) in sets.iter().flat_map(|sets| Line::ALL.map(|line| (sets, line)))
                {
                    film.show("taken", sets.slot("taken", line, (sets.through)(line, queen)));
                }
            }
        }
        Search { n, film, tree: Tree::grow(&moves), sets, wrong }
    }

    pub fn scene(&self) -> Scene {
        let scene = Scene::of_film(format!("{} queens", self.n), &self.film, |cut| self.stage(cut));
        Scene { wrong: self.wrong.clone(), ..scene }
    }

    pub fn stage(&self, cut: Cut) -> String {
        let layers = |names: &[&str]| self.film.layers(names, cut);
        let words = narration(&format!("<b>{}</b> {}", layers(&["subject"]), layers(&["verdict"])));
        let shapes = layers(&["focus", "rays", "crosses", "queens"]);
        let board = board::labelled(self.n, "The board at this step", &shapes);
        let sets = self.sets.as_ref().map(|sets| sets.picture(&layers(&["taken", "hits"])));
        let (tried, placed) = (layers(&["tried"]), layers(&["placed"]));
        format!(
            "{words}<div class='side-by-side'>{board}<div>{}<p class='tallies'>\
             <span>Squares tried <b class='tried'>{tried}</b></span> \
             <span>Queens placed <b class='placed'>{placed}</b></span></p></div></div>{}",
            sets.unwrap_or_default(),
            self.tree.picture(&LEGEND, cut)
        )
    }
}

/// Draws every attack on a square, and returns the reason for rejecting it.
fn show_attacks(film: &mut Film, sets: Option<&Sets>, placed: &[Square], square: Square) -> String {
    let mut reasons = Vec::new();
    for line in Line::ALL {
        if let Some(queen) = placed.iter().find(|queen| queen.shared_line(square) == Some(line)) {
            let class = format!("ray {}", line.class());
            film.show("rays", draw::line(&class, queen.cell(), square.cell()));
            reasons.push(match sets {
                Some(sets) => {
                    let number = (sets.through)(line, square);
                    film.show("hits", sets.slot("taken hit", line, number));
                    format!("{} = {}", line.name(), signed(number))
                }
                None => ["its column", "its falling diagonal", "its rising diagonal"]
                    [line as usize]
                    .into(),
            });
        }
    }
    match reasons.split_last() {
        None => "Rejected, though no queen attacks it.".into(),
        Some((only, [])) => format!("Rejected: {only} is taken."),
        Some((last, others)) => format!("Rejected: {} and {last} are taken.", others.join(", ")),
    }
}

/// The three occupied sets, as rows with a slot for every line of the board.
struct Sets {
    through: Through,
    numbers: [Vec<isize>; 3],
}

impl Sets {
    const PITCH: i32 = 24;
    const ROW_HEIGHT: i32 = 62;

    fn new(n: usize, through: Through) -> Sets {
        let numbers = |line: Line| board::squares(n).map(move |square| through(line, square));
        Sets {
            through,
            numbers: Line::ALL
                .map(|line| numbers(line).collect::<BTreeSet<_>>().into_iter().collect()),
        }
    }

    fn slot(&self, class: &str, line: Line, number: isize) -> String {
        let x = (number - self.numbers[line as usize][0]) as i32 * Self::PITCH;
        let y = line as i32 * Self::ROW_HEIGHT + 24;
        format!(
            "<g class='slot {class} {}'>\
             <rect x='{x}' y='{y}' width='22' height='26' rx='5'/>{}</g>",
            line.class(),
            draw::text_at("", (x + 11, y + 13), signed(number))
        )
    }

    fn picture(&self, shapes: &str) -> String {
        let mut empty = String::new();
        for (line, title) in
            Line::ALL.into_iter().zip(["Columns", "Falling diagonals", "Rising diagonals"])
        {
            let y = line as i32 * Self::ROW_HEIGHT + 10;
            empty += &draw::text_at("set-name", (0, y), format!("{title}, {}", line.name()));
            empty.extend(
                self.numbers[line as usize].iter().map(|&number| self.slot("", line, number)),
            );
        }
        let width = (self.numbers[1].len() as i32 * Self::PITCH).max(260) + 4;
        draw::svg(
            "sets",
            "The three occupied sets",
            [-3, 0, width, 3 * Self::ROW_HEIGHT],
            &(empty + shapes),
        )
    }
}
