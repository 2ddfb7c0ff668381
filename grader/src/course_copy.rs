//! What the handout and the autograder share: each is a copy of some of the course's files.

mod used_files;

pub use used_files::used_files;

use crate::course::{Course, FORMAT};
use crate::text::first_lines;
use crate::{files, process};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, path};
use toml_edit::{DocumentMut, Item, value};

/// Cargo may have crates to download and build.
pub const CARGO_DEADLINE: Duration = Duration::from_secs(3600);

/// Contents by their path in the copy, written with `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The part of `exercises/` that every exercise needs.
pub fn shared_files(course: &Course) -> Result<Files> {
    let is_code = |name: &str| {
        name.starts_with("src/") && [".rs", ".toml"].iter().any(|end| name.ends_with(end))
    };
    let mut files =
        read_folder(course, "exercises/kit", |name| name == "Cargo.toml" || is_code(name))?;
    files.insert("exercises/course.toml".into(), course_file(course)?.to_string().into());
    Ok(files)
}

/// It has no `set`, as only the exercises that are set are there, and no assignment but its own.
fn course_file(course: &Course) -> Result<DocumentMut> {
    let assignment = course.assignment.iter().map(|chosen| ("assignment", [chosen]));
    let mut file: DocumentMut = toml::to_string(&BTreeMap::from_iter(assignment))?.parse()?;
    file["format"] = value(i64::from(FORMAT));
    file["title"] = value(&course.title);
    file["rust"] = value(&course.rust);
    Ok(file)
}

/// Keeps the settings of some packages only, as cargo warns of those for one that is not there.
pub fn retain_profiles(manifest: &mut DocumentMut, is_there: impl Fn(&str) -> bool) {
    let dev = manifest.get_mut("profile").and_then(|profiles| profiles.get_mut("dev"));
    let packages = dev.and_then(|dev| dev.get_mut("package")).and_then(Item::as_table_mut);
    if let Some(packages) = packages {
        packages.retain(|name, _| is_there(name));
    }
}

/// Cargo drops what the copy does not need from the course's lock file, and keeps the versions.
pub fn trim_lock_file(root: &Path) -> Result<()> {
    finish(cargo(root, &["update", "--workspace", "--offline"]))
        .or_else(|_| finish(cargo(root, &["update", "--workspace"])))
        .context("cannot write the copy's Cargo.lock")
}

pub fn cargo(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments).current_dir(folder);
    // The user's own relative path does not start at the folder where cargo will run.
    if let Some(Ok(target)) = env::var_os("CARGO_TARGET_DIR").map(path::absolute) {
        command.env("CARGO_TARGET_DIR", target);
    }
    command
}

pub fn finish(command: Command) -> Result<()> {
    let finished = process::run(command, Some(Stdio::null()), CARGO_DEADLINE)?;
    ensure!(finished.succeeded(), "cargo failed:\n{}", first_lines(&finished.output, 40));
    Ok(())
}

/// Reads one of the course's files. A link is refused, as it could lead to a solution.
pub fn read(course: &Course, name: &str) -> Result<Vec<u8>> {
    let path = course.root.join(name);
    ensure!(!path.is_symlink(), "{} is a link; put the file itself there", path.display());
    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}

/// The files under one of the course's folders that are `wanted`, by their path in that folder.
pub fn read_folder(course: &Course, folder: &str, wanted: impl Fn(&str) -> bool) -> Result<Files> {
    let names = files::list(&course.root.join(folder))?.into_iter().filter(|name| wanted(name));
    let paths = names.map(|name| format!("{folder}/{name}"));
    paths.map(|path| Ok((path.clone(), read(course, &path)?))).collect()
}

pub fn read_toml(course: &Course, name: &str) -> Result<DocumentMut> {
    let text = String::from_utf8(read(course, name)?)?;
    text.parse().with_context(|| format!("cannot read {name}"))
}
