//! The complement mask: a frame for each cell that is complemented, with the sums as they stand.

use super::film::{Cut, Film};
use super::{Figure, STEPPER, STEPPER_HELP, Scene, narration};
use crate::draw::square::{self, Margin};
use crate::draw::{cell, figure as captioned, text, tile};

/// Each convention's name, and whether it complements the cells on the block diagonals.
const CONVENTIONS: [(&str, bool); 2] =
    [("keep the diagonals", false), ("complement the diagonals", true)];

pub fn figure() -> Figure {
    let scene = |n, (name, on_diagonals)| {
        let film = record(n, on_diagonals);
        Scene::of_film(format!("{n} × {n}, {name}"), &film, |cut| {
            narration(&film.layers(&["words"], cut))
                + &picture(n, &film, cut, "The square at this step")
        })
    };
    let finished = CONVENTIONS.map(|(name, on_diagonals)| {
        let film = record(4, on_diagonals);
        let label = format!("The finished square of order 4, if we {name}");
        captioned(&picture(4, &film, Cut::Only(film.frames() - 1), &label), name)
    });
    Figure {
        title: "The complement mask",
        menu: "Square",
        controls: STEPPER,
        help: STEPPER_HELP,
        scenes: [4, 8].into_iter().flat_map(|n| CONVENTIONS.map(|c| scene(n, c))).collect(),
        still: narration("The block diagonals are shaded, and the complemented numbers are bold.")
            + &format!("<div class='side-by-side'>{}</div>", finished.concat()),
    }
}

fn record(n: usize, on_diagonals: bool) -> Film {
    let start = square::counting(n);
    let constant = magic_constant::magic_constant(n as u64);
    let mut film = Film::default();
    let show_square = |film: &mut Film, rows: &[Vec<u32>], words: &str| {
        for (row, column) in square::cells(n) {
            let class =
                if rows[row][column] == start[row][column] { "number" } else { "number changed" };
            film.show("numbers", text(class, cell(row, column), rows[row][column]));
        }
        square::sums(rows).into_iter().for_each(|sum| film.show("numbers", sum));
        let sums = magic_constant::line_sums(rows);
        let right = sums.iter().filter(|&&sum| sum == constant).count();
        film.write(
            "words",
            format!("{words} {right} of the {} lines sum to {constant}.", sums.len()),
        );
    };

    let mut rows = start.clone();
    film.next_frame();
    let which = if on_diagonals { "shaded" } else { "unshaded" };
    let opening = format!("<b>Count to {}, then complement the {which} cells.</b>", n * n);
    show_square(&mut film, &rows, &opening);
    for (row, column) in square::cells(n) {
        if complements::on_block_diagonal(row, column) == on_diagonals {
            let old = rows[row][column];
            let new = complements::complement(n, old);
            rows[row][column] = new;
            film.next_frame();
            film.show("tiles", tile("marked", cell(row, column)));
            show_square(
                &mut film,
                &rows,
                &format!("<b>{old} becomes {} − {old} = {new}.</b>", old + new),
            );
        }
    }
    film
}

fn picture(n: usize, film: &Film, cut: Cut, label: &str) -> String {
    let mut under = square::mask(n);
    if let Cut::All = cut {
        under += &film.layers(&["tiles"], cut);
    }
    square::frame(n, label, Margin::Sums, &under, &film.layers(&["numbers"], cut))
}
