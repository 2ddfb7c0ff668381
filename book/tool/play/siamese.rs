//! The siamese walk: a frame for each number of the reference solution's square.

use super::film::{Cut, Film};
use super::{Figure, STEPPER, STEPPER_HELP, Scene, narration};
use crate::draw::square::{self, Margin};
use crate::draw::{Cell, cell, centre, text, tile};

pub fn figure() -> Figure {
    let scene = |n| {
        let film = record(n);
        Scene::of_film(format!("{n} × {n}"), &film, |cut| stage(n, &film, cut))
    };
    Figure {
        title: "The siamese walk",
        menu: "Order",
        controls: STEPPER,
        help: STEPPER_HELP,
        scenes: [5, 3, 7, 9].map(scene).into(),
        still: stage(5, &record(5), Cut::Only(25)),
    }
}

fn record(n: usize) -> Film {
    let rows = siamese::siamese(n).expect("the order is odd");
    let mut walk: Vec<(usize, usize)> = square::cells(n).collect();
    walk.sort_by_key(|&(row, column)| rows[row][column]);
    let end = walk.len() + 1;

    let mut film = Film::default();
    for (frame, &(row, column)) in walk.iter().enumerate() {
        film.next_frame();
        let here = cell(row, column);
        film.show_during("numbers", text("number", here, frame + 1), frame..end);
        film.show("tiles", tile("marked", here));
        let how = match frame {
            0 => "Start in the middle of the top row.",
            _ => show_move(&mut film, n, walk[frame - 1], (row, column), end),
        };
        film.write("subject", format!("{} goes in row {row}, column {column}.", frame + 1));
        film.write("how", how);
    }
    film.next_frame();
    square::sums(&rows).into_iter().for_each(|sum| film.show("numbers", sum));
    film.write("subject", "The square is full.");
    film.write("how", format!("Every line sums to {}.", magic_constant::magic_constant(n as u64)));
    film
}

/// Draws one move of the walk, which leaves a trail until frame `end`, and returns it in words.
fn show_move(
    film: &mut Film,
    n: usize,
    from: (usize, usize),
    to: (usize, usize),
    end: usize,
) -> &'static str {
    let (row, column) = siamese::up_right(n, from.0, from.1);
    let (aim, from, to) = (cell(row, column), cell(from.0, from.1), cell(to.0, to.1));
    let unwrapped = (from.0 - 1, from.1 + 1);
    let trail = film.frames() - 1..end;
    if aim != unwrapped {
        film.show("tiles", tile("outside", unwrapped));
    }
    if aim != to {
        film.show("tiles", tile("blocked", aim));
        film.show("arrows", arrow("arrow refused", from, unwrapped));
        film.show("arrows", arrow("arrow", from, to));
        film.show_during("trail", arrow("arrow trail down", from, to), trail);
        return "The cell up and to the right is taken, so step down instead.";
    }
    film.show("arrows", arrow("arrow", from, unwrapped));
    if aim == unwrapped {
        film.show_during("trail", arrow("arrow trail", from, to), trail);
        return "Step up and to the right.";
    }
    film.show("arrows", arrow("arrow", (to.0 + 1, to.1 - 1), to));
    if unwrapped.0 < 0 {
        "The step leaves by the top, so it comes back in at the bottom."
    } else {
        "The step leaves on the right, so it comes back in on the left."
    }
}

/// A short arrow across the border between two neighbouring cells, clear of their numbers.
fn arrow(class: &str, from: Cell, to: Cell) -> String {
    let ((x1, y1), (x2, y2)) = (centre(from), centre(to));
    let (x, y) = ((x1 + x2) / 2, (y1 + y2) / 2);
    let shape = if x1 == x2 { "m0-8v16m-4-5 4 5 4-5" } else { "m-8 8 16-16m-7 0h7v7" };
    format!("<path class='{class}' d='M{x} {y}{shape}'/>")
}

fn stage(n: usize, film: &Film, cut: Cut) -> String {
    let layers = |names: &[&str]| film.layers(names, cut);
    let (under, over) = (layers(&["tiles"]), layers(&["trail", "arrows", "numbers"]));
    let label = match cut {
        Cut::All => "The square at this step".to_owned(),
        Cut::Only(_) => square::describe(&siamese::siamese(n).unwrap_or_default()),
    };
    narration(&format!("<b>{}</b> {}", layers(&["subject"]), layers(&["how"])))
        + &square::frame(n, &label, Margin::Walk, &under, &over)
}
