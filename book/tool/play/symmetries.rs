//! The eight symmetries: a frame for each image, and the frame to which each move leads.

use super::film::{Cut, Film};
use super::{Figure, Scene, narration};
use crate::draw::board::{self, Square, spaced};
use crate::draw::tile;

pub fn figure() -> Figure {
    // One solution for each number of distinct images that a solution can have.
    let example = |n, images| {
        let mut solutions = queens::all_solutions(n).into_iter();
        solutions.find(|solution| board::distinct_images(solution) == images).expect("one exists")
    };
    let examples = [example(8, 8), example(8, 4), example(4, 2)];
    let scene = |placed: &Vec<usize>| {
        let film = record(placed);
        Scene::of_film(spaced(placed), &film, |cut| stage(placed, &film, cut))
    };
    Figure {
        title: "The eight symmetries",
        menu: "Solution",
        controls: "<span class='buttons'>\
            <button type='button' data-action='turn' class='main'>Turn 90°</button>\
            <button type='button' data-action='mirror' class='main'>Mirror</button>\
            <button type='button' data-action='start'>Start again</button></span>",
        help: "Turn or mirror the large board, or choose a small one. Follow the orange square.",
        scenes: examples.iter().map(scene).collect(),
        still: stage(&examples[0], &record(&examples[0]), Cut::Only(0)),
    }
}

fn record(placed: &[usize]) -> Film {
    let images = board::images(placed);
    let n = placed.len();
    // The moves are read off a board whose images all differ.
    let lopsided = board::images(&[1, 3, 4, 2]);
    let frame_of = |image: Vec<usize>| lopsided.iter().position(|(_, other)| *other == image);

    let mut film = Film::default();
    for (frame, (name, image)) in images.iter().enumerate() {
        film.next_frame();
        let [turn, mirror] = [symmetry::rotate, symmetry::reflect]
            .map(|step| frame_of(step(&lopsided[frame].1)).expect("a move leads to an image"));
        let picture = board::thumbnail(image, &tinted_square(n, frame));
        film.show(
            "board",
            format!("<div data-turn='{turn}' data-mirror='{mirror}'>{picture}</div>"),
        );
        let remark = match images[..frame].iter().find(|(_, earlier)| earlier == image) {
            Some((earlier, _)) => format!("These are the same queens as in “{earlier}”."),
            None => {
                format!("This solution has {} different images.", board::distinct_images(placed))
            }
        };
        film.write("words", format!("<b>{}</b> ({name}). {remark}", spaced(image)));
    }
    film
}

/// Follows the square in row 0, column 2, which lies on no axis of symmetry.
fn tinted_square(n: usize, frame: usize) -> String {
    let start = Square { row: 0, column: if frame < 4 { 2 } else { n - 1 } };
    let turn = |square: Square, _| Square { row: square.column - 1, column: n - square.row };
    tile("tint", (0..frame % 4).fold(start, turn).cell())
}

fn stage(placed: &[usize], film: &Film, cut: Cut) -> String {
    let images = board::images(placed);
    let small = |(frame, (name, image)): (usize, &(&str, Vec<usize>))| {
        let is_repeat = images[..frame].iter().any(|(_, earlier)| earlier == image);
        let class = if is_repeat { "image repeat" } else { "image" };
        let picture = board::thumbnail(image, &tinted_square(placed.len(), frame));
        match cut {
            Cut::All => format!(
                "<button type='button' class='{class}' data-frame='{frame}'>\
                 {picture}{name}</button>"
            ),
            Cut::Only(_) => format!("<div class='{class}'>{picture}{name}</div>"),
        }
    };
    format!(
        "{}<div class='side-by-side'><div class='turning'>{}</div>\
         <div class='images'>{}</div></div>",
        narration(&film.layers(&["words"], cut)),
        film.layers(&["board"], cut),
        images.iter().enumerate().map(small).collect::<String>()
    )
}
