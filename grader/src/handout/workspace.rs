//! The files at the top of the handout, which make it one workspace.

use super::{Files, Parts, read, read_toml};
use crate::course::runner::{self, FOLDER as RUNNER, lines};
use crate::course::{Course, Exercise};
use crate::course_copy::retain_profiles;
use anyhow::Result;
use toml_edit::{Array, value};

const ABOUT_MEMBERS: &str = "\
# Each exercise is named by a pattern, so that `cargo grader reset` still runs when its folder is
# gone: cargo takes a pattern with no match for a path, and that path is excluded.
";

pub fn files(course: &Course, parts: Parts) -> Result<Files> {
    let mut files = runner(course)?;
    let mut add = |name: &str, text: &str| files.insert(name.to_owned(), text.into());
    add("Cargo.toml", &manifest(course, parts)?);
    add("README.md", &readme(course, parts));
    add(".gitignore", "target/\n/.backups/\n/.hints.json\n/*.zip\n");
    if parts.grader {
        add(".cargo/config.toml", "[alias]\ngrader = \"run --package grader --\"\n");
    }
    // Of the two lock files, the later one has the grader's versions as well.
    let locks = [("exercises/Cargo.lock", "Cargo.lock"), ("Cargo.lock", "Cargo.lock")];
    let others = [".gitattributes", "LICENSE"].map(|name| (name, name));
    // Under a hidden name a copy could lose it, and `cargo fmt` would then change the given files.
    let layout = [(".rustfmt.toml", "rustfmt.toml")];
    for (from, to) in locks.into_iter().chain(others).chain(layout) {
        if course.root.join(from).is_file() {
            files.insert(to.to_owned(), read(course, from)?);
        }
    }
    Ok(files)
}

/// The exercises' own manifest, so that they are built as they are in the course.
fn manifest(course: &Course, parts: Parts) -> Result<String> {
    let mut manifest = read_toml(course, "exercises/Cargo.toml")?;
    let by_default = [RUNNER.into(), format!("{RUNNER}/no_program")];
    let exercises = course.exercises.iter().map(|e| runner::member(&e.name));
    let tools = parts.grader.then(|| "grader".into()).into_iter().chain([format!("{RUNNER}/[x]")]);
    manifest["workspace"]["members"] = lines(exercises.chain(tools).chain(by_default.clone()));
    manifest["workspace"]["default-members"] = lines(by_default);
    manifest["workspace"]["exclude"] = value(Array::from_iter(["exercise[s]"]));

    retain_profiles(&mut manifest, |name| !course.not_set.iter().any(|e| e.answers_to(name)));
    let for_grader = if parts.grader { include_str!("templates/profiles.toml") } else { "" };
    Ok(format!("{ABOUT_MEMBERS}{manifest}{for_grader}"))
}

fn runner(course: &Course) -> Result<Files> {
    let mut files = Files::new();
    let mut add = |name: &str, text: &str| files.insert(format!("{RUNNER}/{name}"), text.into());
    add("Cargo.toml", include_str!("templates/all_exercises.toml"));
    add("tests.rs", include_str!("templates/all_exercises.rs"));
    add("no_program/main.rs", include_str!("templates/no_program.rs"));
    add("x", "// See [x]/Cargo.toml.\n");
    let mut exercises = Vec::new();
    for Exercise { name, .. } in &course.exercises {
        let manifest = read_toml(course, &format!("exercises/{name}/Cargo.toml"))?;
        let package = manifest["package"]["name"].as_str().unwrap_or_default();
        exercises.push((name.clone(), package.to_owned()));
    }
    files.extend(runner::files(&exercises));
    Ok(files)
}

fn readme(course: &Course, parts: Parts) -> String {
    let mut rows = String::new();
    for exercise in &course.exercises {
        let (name, settings) = (&exercise.name, &exercise.settings);
        let title = settings.title.replace('|', "\\|");
        let title = match parts.book {
            true => format!("[{title}](book/book/{})", settings.chapter.get_ref()),
            false => title,
        };
        rows += &format!("| `exercises/{name}/src/lib.rs` | {title} | {} |\n", settings.minutes);
    }
    let book =
        "Begin with the book: open `book/book/index.html` in a browser. It works offline.\n\n";
    let commands = match parts.grader {
        true => include_str!("templates/commands.md"),
        false => "## Handing in\n\nZip the `exercises` folder, and hand that in.\n",
    };
    format!(
        include_str!("templates/README.md"),
        title = course.title,
        rust = course.rust,
        book = if parts.book { book } else { "" },
        first = course.exercises[0].name,
        rows = rows,
        commands = commands
    )
}
