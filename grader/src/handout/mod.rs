//! Writes the students' repository. Only what is named here goes into it.

mod exercises;
mod stubs;
mod tool;
mod workspace;

use crate::course::Course;
use crate::text::first_lines;
use crate::{files, process};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, path};

/// Building the book's tools for the first time takes minutes.
const CARGO_DEADLINE: Duration = Duration::from_secs(3600);

/// Contents by their path in the handout, written with `/`.
type Files = BTreeMap<String, Vec<u8>>;

/// The parts that a copy of the course may lack.
#[derive(Clone, Copy)]
pub struct Parts {
    pub grader: bool,
    pub book: bool,
}

/// Calls `announce` before each slow step. After a failure, `folder` is as it was.
pub fn write(course: &Course, folder: &Path, announce: impl Fn(&'static str)) -> Result<Parts> {
    let folder = &path::absolute(folder)?;
    ensure!(
        folder.symlink_metadata().is_err() || is_empty_folder(folder),
        "{} is in the way, and nothing is ever overwritten; name a new or empty folder",
        folder.display()
    );
    let has = |file: &str| course.root.join(file).is_file();
    let parts = Parts {
        grader: has("grader/Cargo.toml"),
        book: has("book/Cargo.toml") && has("Cargo.toml"),
    };

    announce("Checking that every exercise is a stub");
    stubs::check(course)?;
    let mut contents = exercises::files(course)?;
    contents.extend(workspace::files(course, parts)?);
    if parts.grader {
        contents.extend(tool::files(course)?);
    }

    // It is made nearby, on the same disk, and then moved into place.
    let nearby = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(folder);
    let draft = tempfile::Builder::new().prefix(".handout-").tempdir_in(nearby);
    let draft = draft.with_context(|| format!("cannot write in {}", nearby.display()))?;
    let root = draft.path().join("handout");
    for (name, content) in &contents {
        files::put(&root.join(name), content)?;
    }
    announce("Writing Cargo.lock");
    trim_lock_file(&root)?;
    if parts.book {
        announce("Building the book, which takes minutes only the first time");
        let mut command = cargo(&course.root, &["run", "--quiet", "--package", "book", "--"]);
        command.arg("--students").arg(root.join("book/book"));
        finish(command).context("cannot build the book")?;
    }
    move_into_place(&root, folder).with_context(|| format!("cannot write {}", folder.display()))?;
    Ok(parts)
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

/// Cargo drops what only instructors need from the course's lock file, and keeps the versions.
fn trim_lock_file(root: &Path) -> Result<()> {
    finish(cargo(root, &["update", "--workspace", "--offline"]))
        .or_else(|_| finish(cargo(root, &["update", "--workspace"])))
        .context("cannot write the handout's Cargo.lock")
}

fn cargo(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments).current_dir(folder);
    // The user's own relative path does not start at the folder where cargo will run.
    if let Some(Ok(target)) = env::var_os("CARGO_TARGET_DIR").map(path::absolute) {
        command.env("CARGO_TARGET_DIR", target);
    }
    command
}

fn finish(command: Command) -> Result<()> {
    let finished = process::run(command, Some(Stdio::null()), CARGO_DEADLINE)?;
    ensure!(finished.succeeded(), "cargo failed:\n{}", first_lines(&finished.output, 40));
    Ok(())
}

/// Reads one of the course's files. A link is refused, as it could lead to a solution.
fn read(course: &Course, name: &str) -> Result<Vec<u8>> {
    let path = course.root.join(name);
    ensure!(!path.is_symlink(), "{} is a link; put the file itself there", path.display());
    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}

/// The files under one of the course's folders that are `wanted`, by their path in that folder.
fn read_folder(course: &Course, folder: &str, wanted: impl Fn(&str) -> bool) -> Result<Files> {
    let names = files::list(&course.root.join(folder))?.into_iter().filter(|name| wanted(name));
    let paths = names.map(|name| format!("{folder}/{name}"));
    paths.map(|path| Ok((path.clone(), read(course, &path)?))).collect()
}

fn read_toml(course: &Course, name: &str) -> Result<toml_edit::DocumentMut> {
    let text = String::from_utf8(read(course, name)?)?;
    text.parse().with_context(|| format!("cannot read {name}"))
}
