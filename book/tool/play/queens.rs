//! The queens stepper: a frame for each step of the reference solution's trace.

use super::film::{Cut, Film};
use super::{Figure, STEPPER, STEPPER_HELP, Scene, narration, tree::Tree};
use crate::draw::board::{self, Line, Square, queens_of, spaced};
use crate::draw::{self, signed};
use queens::Step;
use std::collections::BTreeSet;

pub fn figure() -> Figure {
    let scene = |n| {
        let search = Search::record(n);
        Scene::of_film(format!("{n} queens"), &search.film, |cut| search.stage(cut))
    };
    let smallest = Search::record(4);
    Figure {
        title: "The search, step by step",
        menu: "Board",
        controls: STEPPER,
        help: STEPPER_HELP,
        scenes: (4..=8).map(scene).collect(),
        still: smallest.stage(Cut::Only(smallest.film.frames() - 1)),
    }
}

struct Search {
    n: usize,
    film: Film,
    tree: Tree,
    sets: Sets,
}

impl Search {
    fn record(n: usize) -> Search {
        let trace = queens::trace(n);
        let mut search =
            Search { n, film: Film::default(), tree: Tree::grow(&trace), sets: Sets::new(n) };
        let film = &mut search.film;
        film.next_frame();
        film.write("subject", "The board and the three sets are empty.");
        film.write("verdict", "The search starts in row 0, column 1.");
        film.write("tried", 0);
        film.write("placed", 0);

        let mut placed = Vec::new();
        // The squares that have failed under the queens now on the board.
        let mut failed: Vec<Square> = Vec::new();
        let (mut tries, mut placings) = (0, 0);
        for step in trace {
            film.next_frame();
            let (Step::Reject { row, column }
            | Step::Place { row, column }
            | Step::Undo { row, column }) = step;
            let square = Square { row, column };
            let verdict = match step {
                Step::Reject { .. } => {
                    tries += 1;
                    failed.push(square);
                    show_attacks(film, &search.sets, &placed, square)
                }
                Step::Place { .. } => {
                    (tries, placings) = (tries + 1, placings + 1);
                    placed.push(column);
                    if placed.len() == n {
                        format!(
                            "Safe, and the board is full: {} is the first solution.",
                            spaced(&placed)
                        )
                    } else {
                        "Safe: place a queen, and add her three lines to the sets.".to_owned()
                    }
                }
                Step::Undo { .. } => {
                    placed.pop();
                    failed.retain(|other| other.row <= row);
                    failed.push(square);
                    "The row below has no column left: lift this queen and free her lines."
                        .to_owned()
                }
            };
            film.write("subject", format!("Row {row}, column {column}."));
            film.write("verdict", verdict);
            film.write("tried", tries);
            film.write("placed", placings);
            film.show("focus", draw::tile("focus", square.cell()));
            failed.iter().for_each(|&square| film.show("crosses", board::cross(square)));
            for queen in queens_of(&placed) {
                film.show("queens", board::queen(queen));
                for line in Line::ALL {
                    film.show("taken", search.sets.slot("taken", line, line.through(queen)));
                }
            }
        }
        search
    }

    fn stage(&self, cut: Cut) -> String {
        let layers = |names: &[&str]| self.film.layers(names, cut);
        let words = narration(&format!("<b>{}</b> {}", layers(&["subject"]), layers(&["verdict"])));
        let shapes = layers(&["focus", "rays", "crosses", "queens"]);
        let board = board::labelled(self.n, "The board at this step", &shapes);
        let sets = self.sets.picture(&layers(&["taken", "hits"]));
        let (tried, placed) = (layers(&["tried"]), layers(&["placed"]));
        format!(
            "{words}<div class='side-by-side'>{board}<div>{sets}<p class='tallies'>\
             <span>Squares tried <b class='tried'>{tried}</b></span> \
             <span>Queens placed <b class='placed'>{placed}</b></span></p></div></div>{}",
            self.tree.picture(cut)
        )
    }
}

/// Draws every attack on a rejected square, and returns the reason in words.
fn show_attacks(film: &mut Film, sets: &Sets, placed: &[usize], square: Square) -> String {
    let mut reasons = Vec::new();
    for line in Line::ALL {
        let number = line.through(square);
        if let Some(queen) = queens_of(placed).find(|&queen| line.through(queen) == number) {
            film.show(
                "rays",
                draw::line(&format!("ray {}", line.class()), queen.cell(), square.cell()),
            );
            film.show("hits", sets.slot("taken hit", line, number));
            reasons.push(format!("{} = {}", line.name(), signed(number)));
        }
    }
    match reasons.split_last().expect("a rejected square is attacked") {
        (only, []) => format!("Rejected: {only} is taken."),
        (last, others) => format!("Rejected: {} and {last} are taken.", others.join(", ")),
    }
}

/// The three occupied sets, as rows with a slot for every line of the board.
struct Sets {
    numbers: [Vec<isize>; 3],
}

impl Sets {
    const PITCH: i32 = 24;
    const ROW_HEIGHT: i32 = 62;

    fn new(n: usize) -> Sets {
        let numbers = |line: Line| board::squares(n).map(move |square| line.through(square));
        Sets {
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
