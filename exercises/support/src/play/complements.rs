//! The complement mask, read back from a finished square: a frame for each cell that changed, with
//! the sums as they stand.

use super::film::{Cut, Film};
use super::{Scene, Wrong, narration};
use crate::draw::square::{self, Margin};
use crate::draw::{cell, text, tile};

pub struct Mask {
    n: usize,
    shading: String,
    film: Film,
    wrong: Option<Wrong>,
}

impl Mask {
    /// `wanted` is the square to compare with, if one is known.
    pub fn record(
        finished: &[Vec<u32>],
        wanted: Option<&[Vec<u32>]>,
        shading: String,
        opening: &str,
    ) -> Mask {
        let n = finished.len();
        let (start, pair) = (square::counting(n), (n * n + 1) as u32);
        let constant = u64::from(start.concat().iter().sum::<u32>()) / n as u64;
        let show_square = |film: &mut Film, rows: &[Vec<u32>], words: &str| {
            for (row, column) in square::cells(n) {
                let class = if rows[row][column] == start[row][column] {
                    "number"
                } else {
                    "number changed"
                };
                film.show("numbers", text(class, cell(row, column), rows[row][column]));
            }
            let sums = square::sums(rows);
            let (all, right) = (sums.len(), sums.len() - crate::square::bad_lines(rows).len());
            sums.into_iter().for_each(|sum| film.show("numbers", sum));
            film.write(
                "words",
                format!("<b>{words}</b> {right} of the {all} lines sum to {constant}."),
            );
        };

        let (mut film, mut wrong, mut rows) = (Film::default(), None, start.clone());
        film.next_frame();
        show_square(&mut film, &rows, &format!("Count to {}, then {opening}.", n * n));
        for (row, column) in square::cells(n) {
            let (old, new) = (start[row][column], finished[row][column]);
            let is_pair = old.checked_add(new) == Some(pair);
            let is_wanted = wanted.is_none_or(|wanted| wanted[row][column] == new);
            let (words, flaw) = match (new == old, is_pair) {
                (true, _) if is_wanted => continue,
                (true, _) => (format!("{old} is kept."), Some("This cell must be complemented.")),
                (_, true) => (
                    format!("{old} becomes {pair} − {old} = {new}."),
                    (!is_wanted).then_some("This cell must be kept."),
                ),
                _ => (format!("{old} becomes {new}."), Some("That is not its complement.")),
            };
            if let Some(flaw) = flaw {
                wrong.get_or_insert((
                    film.frames(),
                    format!("Row {row}, column {column}: {words} {flaw}"),
                ));
            }
            rows[row][column] = new;
            film.next_frame();
            film.show("tiles", tile("marked", cell(row, column)));
            show_square(&mut film, &rows, &words);
        }
        Mask { n, shading, film, wrong }
    }

    pub fn scene(&self, name: String) -> Scene {
        let stage = |cut| {
            let under = self.shading.clone() + &self.film.layers(&["tiles"], cut);
            narration(&self.film.layers(&["words"], cut))
                + &self.picture("The square at this step", &under, cut)
        };
        Scene { wrong: self.wrong.clone(), ..Scene::of_film(name, &self.film, stage) }
    }

    pub fn finished(&self, label: &str) -> String {
        self.picture(label, &self.shading, Cut::Only(self.film.frames() - 1))
    }

    fn picture(&self, label: &str, under: &str, cut: Cut) -> String {
        square::frame(self.n, label, Margin::Sums, under, &self.film.layers(&["numbers"], cut))
    }
}
