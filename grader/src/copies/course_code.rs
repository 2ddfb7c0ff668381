//! The code that comes with the course. A file that cannot be read is not compared, as a flag must
//! never cost a run.

use super::pieces::{Piece, Pieces};
use crate::course::Course;
use crate::files;
use crate::source::Source;
use std::fs;

pub struct HandoutFile {
    /// From the course's folder.
    pub path: String,
    pub text: String,
    pub pieces: Vec<Piece>,
}

/// The code under `exercises/`, less the kit's, which answers no exercise.
pub fn handout(course: &Course) -> Vec<HandoutFile> {
    let names = files::list(&course.root.join("exercises")).unwrap_or_default();
    let names = names.iter().filter(|name| name.ends_with(".rs") && !name.starts_with("kit/"));
    let read = |path: String| {
        let text = fs::read_to_string(course.root.join(&path)).ok()?;
        Some(HandoutFile { pieces: pieces_of(&text), path, text })
    };
    names.filter_map(|name| read(format!("exercises/{name}"))).collect()
}

/// What the book prints, between fences or as a listing.
pub fn printed(course: &Course) -> Vec<Piece> {
    let (book, mut pieces) = (course.root.join("book/src"), Vec::new());
    let names = files::list(&book).unwrap_or_default();
    // The manual is not in the students' book.
    for name in names.iter().filter(|name| name.ends_with(".md") && !name.starts_with("manual/")) {
        let page = fs::read_to_string(book.join(name)).unwrap_or_default();
        pieces.extend(page.split("```").skip(1).step_by(2).flat_map(pieces_of));
        let listings = page.split("{{#listing ").skip(1).filter_map(|rest| listing(course, rest));
        pieces.extend(listings.flat_map(|text| pieces_of(&text)));
    }
    pieces
}

/// `rest` starts with `FILE}}` or `FILE:ANCHOR}}`.
fn listing(course: &Course, rest: &str) -> Option<String> {
    let target = rest.split_once("}}")?.0.trim();
    let (path, anchor) = target.split_once(':').unwrap_or((target, ""));
    let text = fs::read_to_string(course.root.join(path)).ok()?;
    if anchor.is_empty() {
        return Some(text);
    }
    let (start, end) = (format!("ANCHOR: {anchor}"), format!("ANCHOR_END: {anchor}"));
    let lines = text.lines().skip_while(|line| !line.ends_with(&start)).skip(1);
    Some(lines.take_while(|line| !line.ends_with(&end)).collect::<Vec<_>>().join("\n"))
}

pub fn pieces_of(text: &str) -> Vec<Piece> {
    Pieces::of([text], &Source::default()).all().collect()
}
