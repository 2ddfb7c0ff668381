//! The calls that a search makes on a `Problem`: a frame for each, over the growing tree.

use super::film::{Cut, Film};
use super::tree::{Legend, Move, Tree};
use super::{Scene, Wrong, narration, played};
use crate::draw::board::spaced;

const LEGEND: Legend =
    Legend { level: |k| format!("level {k}"), standing: "applied", lifted: "applied, then undone" };

/// A call in words, and what it does to the tree.
pub type Call = (String, Move);

pub struct Calls {
    film: Film,
    tree: Tree,
    wrong: Option<Wrong>,
}

impl Calls {
    pub fn record(calls: &[Call], wrong: Option<Wrong>) -> Calls {
        let calls = played(calls, &wrong);
        let (mut film, mut applied) = (Film::default(), Vec::new());
        let opening = ("The search starts.".to_owned(), Move::Stay);
        for (words, step) in [&opening].into_iter().chain(calls) {
            match *step {
                Move::Enter(choice) => applied.push(choice),
                Move::Leave => _ = applied.pop(),
                Move::Reject(_) | Move::Stay => {}
            }
            film.next_frame();
            film.write("call", words);
            let list = if applied.is_empty() { "nothing".into() } else { spaced(&applied) };
            film.write("applied", format!("Applied: {list}."));
        }
        let moves: Vec<Move> = calls.iter().map(|call| call.1).collect();
        Calls { film, tree: Tree::grow(&moves), wrong }
    }

    pub fn scene(&self, name: String) -> Scene {
        Scene {
            wrong: self.wrong.clone(),
            ..Scene::of_film(name, &self.film, |cut| self.stage(cut))
        }
    }

    pub fn stage(&self, cut: Cut) -> String {
        let layer = |name| self.film.layers(&[name], cut);
        narration(&format!("<b>{}</b><br>{}", layer("call"), layer("applied")))
            + &self.tree.picture(&LEGEND, cut)
    }
}
