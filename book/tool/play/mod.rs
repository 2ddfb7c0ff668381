//! The figures to play with. Each is a still picture, controls, and the scenes that
//! `theme/play.js` puts in the still's place.

mod attacks;
mod chains;
mod magic;
mod solutions;
mod symmetries;

pub use solutions::finished_tree;

use crate::directives::{Call, look_up};
use anyhow::Result;
use support::play::{Figure, STEPPER, STEPPER_HELP, Scene, film, narration};

type Make = fn() -> Figure;

const FIGURES: &[(&str, Make)] = &[
    ("queens", solutions::queens),
    ("attacks", attacks::figure),
    ("symmetries", symmetries::figure),
    ("siamese", solutions::siamese),
    ("complements", solutions::complements),
    ("chains", chains::figure),
    ("magic", magic::figure),
];

pub fn figure(call: &Call) -> Result<String> {
    let name = call.word("the figure's name")?;
    Ok(look_up(FIGURES, &name, "figure")?().html(&name))
}

#[cfg(test)]
mod tests {
    use super::film::{Cut, Film};

    #[test]
    fn a_still_holds_just_what_was_shown_in_its_frame() {
        let mut random = fastrand::Rng::with_seed(8);
        let mut film = Film::default();
        let mut wanted = Vec::new();
        for _ in 0..200 {
            film.next_frame();
            let shown: Vec<String> =
                (0..5).filter(|_| random.bool()).map(|i| format!("<b>{i}</b>")).collect();
            // Showing an element twice must not hide it again.
            shown.iter().chain(&shown).for_each(|element| film.show("layer", element.clone()));
            wanted.push(shown.concat());
        }
        for (frame, wanted) in wanted.iter().enumerate() {
            assert_eq!(&film.layers(&["layer"], Cut::Only(frame)), wanted);
        }
    }
}
