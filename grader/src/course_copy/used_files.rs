//! Finds the files that some code needs, so that a copy of the course has those and no others.

use super::{Files, read};
use crate::course::Course;
use anyhow::{Result, bail, ensure};
use kit::rust::{Code, Token};
use std::path::{Component, Path};

/// Those of `start` that exist, and all that they name. Each path must begin with `folder`.
///
/// The compiler says what it read for the tests, and that belongs in `start`. It has not seen a
/// stub's program, or code that `#[cfg]` switches off, so the text is followed too.
pub fn used_files(course: &Course, start: Vec<String>, folder: &str) -> Result<Files> {
    let mut files = Files::new();
    let mut waiting: Vec<_> = start.into_iter().map(|file| (file, None)).collect();
    // The list's end comes first, so a refusal can mostly say which line asks for the file.
    waiting.sort_by_key(|(file, _)| is_in(file, folder));
    while let Some((file, place)) = waiting.pop() {
        if !course.root.join(&file).is_file() {
            continue;
        }
        let Some(path) = plain(&file).filter(|path| path.starts_with(folder)) else {
            let reader = place.unwrap_or("a test".to_owned());
            let path = plain(&file).unwrap_or(file);
            bail!(
                "{reader} reads {path}, but only files in {} can go along; move it there",
                if folder.is_empty() { "the course's folder" } else { folder }
            );
        };
        if files.contains_key(&path) {
            continue;
        }
        for (end, _) in path.match_indices('/').skip(1) {
            let above = &path[..end];
            let is_link = course.root.join(above).is_symlink();
            ensure!(!is_link, "{above} is a link; put the folder itself there");
        }
        let content = read(course, &path)?;
        if path.ends_with(".rs") {
            let text = String::from_utf8_lossy(&content);
            let code = Code::new(&text);
            let place = |token| Some(format!("{path}:{}: this", code.line_of(token)));
            waiting.extend(named(course, &path, &code).map(|(file, token)| (file, place(token))));
        }
        files.insert(path, content);
    }
    Ok(files)
}

fn is_in(file: &str, folder: &str) -> bool {
    plain(file).is_some_and(|path| path.starts_with(folder))
}

/// The files that the code at `path` asks for, each with the token that names it.
fn named<'a>(
    course: &Course,
    path: &str,
    code: &'a Code,
) -> impl Iterator<Item = (String, &'a Token<'a>)> {
    let folder = path.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let mut has_path = false;
    code.tokens.windows(3).enumerate().filter_map(move |(index, tokens)| {
        let next = code.tokens.get(index + 3);
        let beside = || Some((format!("{folder}/{}", next?.string()?), next?));
        match [tokens[0].text, tokens[1].text, tokens[2].text] {
            ["include" | "include_str" | "include_bytes", "!", _] => beside(),
            ["[", "path", "="] => {
                has_path = true;
                beside()
            }
            ["mod", name, end] => {
                if std::mem::take(&mut has_path) || end != ";" {
                    return None;
                }
                let files = [path.trim_end_matches(".rs"), folder]
                    .map(|above| [format!("{above}/{name}.rs"), format!("{above}/{name}/mod.rs")]);
                let file = files.concat().into_iter().find(|f| course.root.join(f).is_file())?;
                Some((file, &tokens[1]))
            }
            _ => None,
        }
    })
}

/// The path with `/` and with no `.` or `..`. `None` if it leaves the course.
fn plain(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in Path::new(path).components() {
        match part {
            Component::Normal(name) => parts.push(name.to_str()?),
            Component::ParentDir => _ = parts.pop()?,
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(parts.join("/"))
}
