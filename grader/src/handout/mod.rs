//! Writes the students' repository: what is named here, and what the exercises' code reads.

mod book;
mod exercises;
pub mod pointers;
pub mod rehearsal;
mod stubs;
mod version;
mod workspace;

use crate::course::Course;
use crate::course_copy::{Files, cargo, finish, read, read_folder, read_toml, trim_lock_file};
use crate::engine::{Engine, Scope};
use crate::files;
use crate::source::Source;
use anyhow::{Context, Result, ensure};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Child, Stdio};
use std::{fs, path};

/// The parts that a copy of the course may lack.
#[derive(Clone, Copy)]
pub struct Parts {
    pub grader: bool,
    pub book: bool,
}

/// Calls `announce` before each slow step. After a failure, `folder` is as it was.
pub fn write(course: &Course, folder: &Path, announce: impl Fn(&str)) -> Result<Parts> {
    let folder = &path::absolute(folder)?;
    ensure!(
        folder.symlink_metadata().is_err() || is_empty_folder(folder),
        "{} already exists, and nothing is ever overwritten; name a new or empty folder",
        folder.display()
    );
    let has = |file: &str| course.root.join(file).is_file();
    let parts = Parts {
        grader: has("grader/core/Cargo.toml"),
        book: has("book/Cargo.toml") && has("Cargo.toml"),
    };

    // The checks leave a core idle much of the time, so the book's tool is built beside them.
    let mut book_tool = parts.book.then(|| start_building_book_tool(course)).flatten();
    let engine = checked_engine(course, &announce);
    if let Some(cargo) = &mut book_tool {
        match engine {
            Ok(_) => announce("Building the book, which is slow only the first time"),
            Err(_) => _ = cargo.kill(),
        }
        cargo.wait()?;
    }
    let engine = engine?;
    let contents = contents(course, &engine, parts)?;

    // It is made nearby, on the same disk, and then moved into place.
    let nearby = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(folder);
    let draft = tempfile::Builder::new().prefix(".handout-").tempdir_in(nearby);
    let draft = draft.with_context(|| format!("cannot write in {}", nearby.display()))?;
    let root = draft.path().join("handout");
    for (name, content) in &contents {
        files::put(&root.join(name), content)?;
    }
    trim_lock_file(&root)?;
    if parts.book {
        let mut command = cargo(&course.root, &["run", "--quiet", "--package", "book", "--"]);
        command.arg("--students").arg(root.join("book/book"));
        finish(command).context("cannot build the book")?;
    }
    version::stamp(course, &root, &contents)?;
    move_into_place(&root, folder).with_context(|| format!("cannot write {}", folder.display()))?;
    Ok(parts)
}

/// An engine with every exercise prepared, if each is a stub that will work for students.
fn checked_engine<'a>(course: &'a Course, announce: impl Fn(&str)) -> Result<Engine<'a>> {
    announce("Checking that every exercise is a stub");
    let mut engine = Engine::new(course, Scope::Visible)?;
    stubs::check(&mut engine)?;
    let mut problems = Vec::new();
    for exercise in &course.exercises {
        announce(&format!("Trying {} as a student will", exercise.name));
        let stub = engine.grade(exercise, Some(&Source::read(&exercise.folder.join("src"))?))?;
        problems.extend(pointers::problems(&engine, exercise, [&stub.run])?);
        problems.extend(rehearsal::of_stub(&engine, exercise)?);
    }
    ensure!(problems.is_empty(), "the handout would be broken:\n{}", problems.join("\n"));
    Ok(engine)
}

/// On a terminal, cargo names each crate that it builds. A failure is told when the tool is run.
fn start_building_book_tool(course: &Course) -> Option<Child> {
    let mut cargo = cargo(&course.root, &["build", "--package", "book"]);
    // Its bar would be drawn over the lines of the other steps.
    cargo.env("CARGO_TERM_PROGRESS_WHEN", "never").stdin(Stdio::null());
    if !io::stderr().is_terminal() {
        cargo.stderr(Stdio::null());
    }
    cargo.spawn().ok()
}

/// All but the book.
fn contents(course: &Course, engine: &Engine, parts: Parts) -> Result<Files> {
    let mut contents = exercises::files(course, engine)?;
    contents.extend(workspace::files(course, parts)?);
    if parts.grader {
        contents.extend(students_grader(course)?);
    }
    Ok(contents)
}

/// The part of the grader that students need, as it is, and a program that starts it.
fn students_grader(course: &Course) -> Result<Files> {
    let is_needed = |name: &str| name.ends_with(".toml") || name.ends_with(".rs");
    let mut files = read_folder(course, "grader/core", is_needed)?;
    for name in grader_core::PLAYER_FILES.into_iter().filter(|name| course.root.join(name).exists())
    {
        files.insert(name.into(), read(course, name)?);
    }
    files.insert("grader/Cargo.toml".into(), include_str!("templates/grader.toml").into());
    files.insert("grader/main.rs".into(), include_str!("templates/grader.rs").into());
    Ok(files)
}

fn is_empty_folder(folder: &Path) -> bool {
    // A fresh clone of an empty repository is a natural place for a handout.
    fs::read_dir(folder).is_ok_and(|entries| entries.flatten().all(|e| e.file_name() == ".git"))
}

fn move_into_place(draft: &Path, folder: &Path) -> Result<()> {
    if !folder.is_dir() {
        fs::create_dir_all(folder.parent().unwrap_or(folder))?;
        return Ok(fs::rename(draft, folder)?);
    }
    // The folder itself stays, as a shell may be standing in it.
    let entries = fs::read_dir(draft)?.map(|entry| Ok(entry?.file_name()));
    let names = entries.collect::<Result<Vec<_>>>()?;
    ensure!(!names.iter().any(|name| folder.join(name).exists()), "it is no longer empty");
    names.iter().try_for_each(|name| Ok(fs::rename(draft.join(name), folder.join(name))?))
}
