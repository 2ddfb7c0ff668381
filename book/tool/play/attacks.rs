//! The board on which the reader places queens. Each square lists the squares that it attacks.

use super::{Figure, Scene, narration};
use crate::draw::board::{self, Square, spaced};
use crate::draw::tile;

pub fn figure() -> Figure {
    let words = "Two queens, with a dot on every square that they attack.";
    Figure {
        title: "Place the queens yourself",
        menu: "Board",
        controls: "<span class='buttons'>\
            <button type='button' data-action='clear'>Clear the board</button></span>",
        help: "Click a square to place or lift a queen. Keys: arrows move, Enter or Space places.",
        scenes: [8, 7, 6, 5, 4].map(scene).into(),
        still: narration(words) + &board::picture(8, &[4, 7], true),
    }
}

fn scene(n: usize) -> Scene {
    let squares: Vec<Square> = board::squares(n).collect();
    let button = |&square: &Square| {
        let attacked: Vec<usize> =
            (0..squares.len()).filter(|&i| square.attacks(squares[i])).collect();
        format!(
            "<g role='button' data-name='Row {}, column {}' data-attacks='{}'>{}{}{}</g>",
            square.row,
            square.column,
            spaced(&attacked),
            tile("target", square.cell()),
            board::dot(square),
            board::queen(square)
        )
    };
    let board = board::labelled(n, "The board", &squares.iter().map(button).collect::<String>());
    // A screen reader does not look for buttons inside an image.
    let html = narration("") + &board.replacen("role='img'", "role='group'", 1);
    Scene { name: format!("{n} × {n}"), frames: 1, html, wrong: None }
}
