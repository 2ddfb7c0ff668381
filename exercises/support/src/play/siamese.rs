//! The siamese walk, read back from a finished square: a frame for each number.

use super::film::{Cut, Film};
use super::{Scene, Wrong, narration};
use crate::draw::square::{self, Margin};
use crate::draw::{Cell, cell, centre, text, tile};

pub struct Walk<'a> {
    rows: &'a [Vec<u32>],
    film: Film,
    wrong: Option<Wrong>,
}

impl Walk<'_> {
    pub fn record(rows: &[Vec<u32>]) -> Walk<'_> {
        let (n, mut film, mut wrong) = (rows.len(), Film::default(), None);
        let (end, mut walk) = (n * n + 1, Vec::new());
        for number in 1..end {
            film.next_frame();
            let frames = number - 1..end;
            let places = square::cells(n).filter(|&(r, c)| rows[r][c] as usize == number);
            let places: Vec<Cell> = places.map(|(row, column)| cell(row, column)).collect();
            for &here in &places {
                film.show_during("numbers", text("number", here, number), frames.clone());
                film.show("tiles", tile("marked", here));
            }
            let (subject, how) = match places[..] {
                [] => (
                    format!("{number} is not in the square."),
                    Err("It was never written, or a later number took its cell."),
                ),
                [here @ (row, column)] => {
                    let how = show_move(&mut film, n as i32, &walk, here, end);
                    (format!("{number} goes in row {row}, column {column}."), how)
                }
                _ => (
                    format!("{number} is in {} cells.", places.len()),
                    Err("Each number is written once."),
                ),
            };
            walk.extend(places.first());
            if let Err(why) = how {
                wrong.get_or_insert((number - 1, format!("{subject} {why}")));
            }
            film.write("subject", subject);
            film.write("how", how.unwrap_or_else(|why| why));
        }
        film.next_frame();
        for (row, column) in square::cells(n) {
            film.show("numbers", text("number", cell(row, column), rows[row][column]));
        }
        square::sums(rows).into_iter().for_each(|sum| film.show("numbers", sum));
        film.write("subject", "The square is finished.");
        film.write(
            "how",
            match crate::square::flaw(n, rows) {
                None => format!("Every line sums to {}.", rows[0].iter().sum::<u32>()),
                Some(_) => "It is not magic.".into(),
            },
        );
        Walk { rows, film, wrong }
    }

    pub fn scene(&self) -> Scene {
        let name = format!("{0} × {0}", self.rows.len());
        Scene {
            wrong: self.wrong.clone(),
            ..Scene::of_film(name, &self.film, |cut| self.stage(cut))
        }
    }

    pub fn stage(&self, cut: Cut) -> String {
        let layers = |names: &[&str]| self.film.layers(names, cut);
        let (under, over) = (layers(&["tiles"]), layers(&["trail", "arrows", "numbers"]));
        let label = match cut {
            Cut::All => "The square at this step".to_owned(),
            Cut::Only(_) => square::describe(self.rows),
        };
        narration(&format!("<b>{}</b> {}", layers(&["subject"]), layers(&["how"])))
            + &square::frame(self.rows.len(), &label, Margin::Walk, &under, &over)
    }
}

/// Draws the move that follows `walk`, which leaves a trail until frame `end`, and returns it in
/// words. They are an error if the move leaves the rule.
fn show_move(
    film: &mut Film,
    n: i32,
    walk: &[Cell],
    to: Cell,
    end: usize,
) -> Result<&'static str, &'static str> {
    let Some(&from) = walk.last() else {
        let is_middle = to.0 == 0 && to.1 == n - 1 - to.1;
        return if is_middle {
            Ok("Start in the middle of the top row.")
        } else {
            Err("The walk must start in the middle of the top row.")
        };
    };
    let unwrapped = (from.0 - 1, from.1 + 1);
    let is_aim = |cell: &Cell| (cell.0 - unwrapped.0) % n == 0 && (cell.1 - unwrapped.1) % n == 0;
    let trail = film.frames() - 1..end;
    if unwrapped.0 < 0 || unwrapped.1 == n {
        film.show("tiles", tile("outside", unwrapped));
    }
    if let Some(&taken) = walk.iter().find(|cell| is_aim(cell)) {
        film.show("tiles", tile("blocked", taken));
        film.show("arrows", arrow("arrow refused", from, unwrapped));
        if to != (from.0 + 1, from.1) {
            return Err(
                "The cell up and to the right is taken, so it must go below the last number.",
            );
        }
        film.show("arrows", arrow("arrow", from, to));
        film.show_during("trail", arrow("arrow trail down", from, to), trail);
        return Ok("The cell up and to the right is taken, so step down instead.");
    }
    film.show("arrows", arrow("arrow", from, unwrapped));
    if !is_aim(&to) {
        return Err("It must go up and to the right of the last number, as that cell is free.");
    }
    if to == unwrapped {
        film.show_during("trail", arrow("arrow trail", from, to), trail);
        return Ok("Step up and to the right.");
    }
    film.show("arrows", arrow("arrow", (to.0 + 1, to.1 - 1), to));
    Ok(if unwrapped.0 < 0 {
        "The step leaves by the top, so it comes back in at the bottom."
    } else {
        "The step leaves on the right, so it comes back in on the left."
    })
}

/// A short arrow across the border between two neighbouring cells, clear of their numbers.
fn arrow(class: &str, from: Cell, to: Cell) -> String {
    let ((x1, y1), (x2, y2)) = (centre(from), centre(to));
    let (x, y) = ((x1 + x2) / 2, (y1 + y2) / 2);
    let shape = if x1 == x2 { "m0-8v16m-4-5 4 5 4-5" } else { "m-8 8 16-16m-7 0h7v7" };
    format!("<path class='{class}' d='M{x} {y}{shape}'/>")
}
