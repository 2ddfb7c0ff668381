//! The files at the top of the handout, which make it one workspace.

use super::{Files, Parts, read, read_toml};
use crate::course::Course;
use crate::course_copy::retain_profiles;
use anyhow::Result;
use toml_edit::{Array, value};

/// The package that plain `cargo test` runs at the top of the handout.
const RUNNER: &str = ".cargo/all_exercises";

pub fn files(course: &Course, parts: Parts) -> Result<Files> {
    let mut files = Files::new();
    let mut add = |name: &str, text: &str| files.insert(name.to_owned(), text.into());
    add("Cargo.toml", &manifest(course, parts)?);
    add("README.md", &readme(course, parts));
    add(".gitignore", "target/\n/.backups/\n/.hints.json\n/*.zip\n");
    add(&format!("{RUNNER}/Cargo.toml"), &runner_manifest(course)?);
    add(&format!("{RUNNER}/main.rs"), include_str!("templates/all_exercises.rs"));
    if parts.grader {
        add(".cargo/config.toml", "[alias]\ngrader = \"run --package grader --\"\n");
    }
    // Of the two lock files, the later one has the grader's versions as well.
    let locks = [("exercises/Cargo.lock", "Cargo.lock"), ("Cargo.lock", "Cargo.lock")];
    let others = [".gitattributes", ".rustfmt.toml", "LICENSE"].map(|name| (name, name));
    for (from, to) in locks.into_iter().chain(others) {
        if course.root.join(from).is_file() {
            files.insert(to.to_owned(), read(course, from)?);
        }
    }
    Ok(files)
}

/// The exercises' own manifest, so that they are built as they are in the course.
fn manifest(course: &Course, parts: Parts) -> Result<String> {
    let mut manifest = read_toml(course, "exercises/Cargo.toml")?;
    let exercises = course.exercises.iter().map(|e| format!("exercises/{}", e.name));
    let mut members: Array = exercises.chain(parts.grader.then(|| "grader".into())).collect();
    members.push(RUNNER);
    members.iter_mut().for_each(|member| member.decor_mut().set_prefix("\n    "));
    members.set_trailing_comma(true);
    members.set_trailing("\n");
    manifest["workspace"]["members"] = value(members);
    manifest["workspace"]["default-members"] = value(Array::from_iter([RUNNER]));

    retain_profiles(&mut manifest, |name| !course.not_set.iter().any(|e| e.answers_to(name)));
    let for_grader = if parts.grader { include_str!("templates/profiles.toml") } else { "" };
    Ok(format!("{manifest}{for_grader}"))
}

fn runner_manifest(course: &Course) -> Result<String> {
    let mut text = include_str!("templates/all_exercises.toml").to_owned();
    for exercise in &course.exercises {
        let manifest = read_toml(course, &format!("exercises/{}/Cargo.toml", exercise.name))?;
        let package = manifest["package"]["name"].as_str().unwrap_or_default();
        text += &format!("{package} = {{ path = \"../../exercises/{}\" }}\n", exercise.name);
    }
    Ok(text)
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
