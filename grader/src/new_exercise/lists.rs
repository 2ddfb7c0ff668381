//! Adds a new exercise to the course's lists. Each function only inserts, so that the rest of a
//! file stays as its owner wrote it. `None` means that there is nothing to add.

use super::Name;
use crate::course::Course;
use serde::Deserialize;
use toml::Spanned;

/// For `course.toml`.
pub fn with_set(text: &str, name: &Name) -> Option<String> {
    #[derive(Deserialize)]
    struct Settings {
        set: Vec<Spanned<String>>,
    }
    let end = toml::from_str::<Settings>(text).ok()?.set.last()?.span().end;
    Some(insert(text, end, &format!(", \"{}\"", name.folder())))
}

/// For a `Cargo.lock`. Cargo would need the index of every other crate to add these few lines.
pub fn with_package(text: &str, package: &str) -> Option<String> {
    let entries = text.match_indices("[[package]]");
    let names: Vec<_> =
        entries.filter_map(|(at, _)| Some((at, text[at..].split('"').nth(1)?))).collect();
    let has = |wanted: &str| names.iter().any(|(_, name)| *name == wanted);
    if has(package) || !has("kit") {
        return None;
    }
    let entry = format!(
        "[[package]]\nname = \"{package}\"\nversion = \"0.1.0\"\ndependencies = [\n \"kit\",\n]\n"
    );
    Some(match names.iter().find(|(_, name)| *name > package) {
        Some((next, _)) => insert(text, *next, &format!("{entry}\n")),
        None => insert(text, text.len(), &format!("\n{entry}")),
    })
}

/// For `SUMMARY.md`. It follows the last chapter that sets an exercise, or else the last in a list.
pub fn with_chapter(text: &str, course: &Course, name: &Name) -> Option<String> {
    let link = |page: &str| format!("({page}.md)");
    if text.contains(&link(&name.page())) {
        return None;
    }
    let sets_one = |line: &str| {
        let chapters = course.exercises.iter().map(|exercise| exercise.settings.chapter.get_ref());
        let mut pages = chapters.filter_map(|chapter| chapter.split_once(".html"));
        pages.any(|(page, _)| line.contains(&link(page)))
    };
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let is_item = |index: &usize| ["- [", "* ["].iter().any(|s| lines[*index].starts_with(s));
    let mut items = (0..lines.len()).rev().filter(is_item);
    let last = items.clone().find(|&index| sets_one(lines[index])).or(items.next());

    let entry = format!("[{}]{}", name.title(), link(&name.page()));
    let Some(last) = last else { return Some(insert(text, text.len(), &format!("\n- {entry}\n"))) };
    let nested = lines[last + 1..].iter().take_while(|line| line.starts_with([' ', '\t'])).count();
    let end = lines[..=last + nested].concat().trim_end().len();
    Some(insert(text, end, &format!("\n{}{entry}", &lines[last][..2])))
}

fn insert(text: &str, at: usize, new: &str) -> String {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    [&text[..at], &new.replace('\n', line_end), &text[at..]].concat()
}
