//! Finds what works on the student's machine but would not at grading.

use super::{COMPILE_DEADLINE, PROGRAM, pulled};
use crate::course::{Course, Exercise, TomlFile, given};
use crate::mentions::Mentions;
use crate::process;
use crate::source::Source;
use crate::text::{first_lines, harmless};
use crate::toolchain::{Toolchain, cargo_variables, files_read};
use anyhow::Result;
use kit::rust::Code;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Grading uses the course's own tests, judges and limits, so changed ones prove nothing.
pub fn damage(course: &Course, exercise: &Exercise) -> Option<String> {
    let (given, name) = (&course.given, exercise.name.as_str());
    let exercises = given.exercises();
    if !exercises.contains(name) {
        return None;
    }
    let place = |file: &str| course.root.join("exercises").join(file);
    let remedy = |what: &str| match course.root.join(given::STORE).is_dir() {
        true => format!("`{PROGRAM} reset {what}` brings back what was handed out"),
        false => "Copy the original from your instructor's handout".to_owned(),
    };
    let library = [name.to_owned(), format!("{name}/src"), format!("{name}/src/lib.rs")];
    if let Some(lost) = library.iter().find(|part| place(part).symlink_metadata().is_err()) {
        return Some(format!(
            "exercises/{lost} is missing, so there is nothing to hand in for it.\n\
             If you moved it, move it back.\n{}.",
            remedy(name)
        ));
    }

    let affects_results = |file: &&str| match file.split_once('/') {
        Some((folder, rest)) if exercises.contains(folder) => {
            folder == name && (rest.starts_with("tests/") || rest == "exercise.toml")
        }
        // The files beside the exercises' folders serve only their programs.
        shared => shared.is_some(),
    };
    let is_given = |file: &str, content: &[u8]| {
        given.holds(file, content)
            || pulled::is_correction(&course.root, &format!("exercises/{file}"))
    };
    let changed = given.files().filter(affects_results).find_map(|file| {
        let how = match fs::read(place(file)) {
            Ok(content) if is_given(file, &content) => return None,
            Ok(_) => "has been changed",
            Err(_) => "is missing",
        };
        Some(format!("exercises/{file} {how}, and grading uses the original."))
    });
    let is_loaded = is_given(&format!("{name}/exercise.toml"), exercise.file.text.as_bytes());
    let not_loaded = || match Exercise::read(&exercise.folder, &BTreeMap::new()) {
        Ok(_) => format!("exercises/{name} was damaged when this command started. Run it again."),
        Err(error) => first_lines(&format!("{error}."), 5),
    };
    let cause = changed.or_else(|| (!is_loaded).then(not_loaded))?;
    Some(format!(
        "{cause}\n{}.\n\
         Your code in src stays as it is. Tests of your own can go there, under `#[cfg(test)]`.\n\
         If this is your instructor's correction, keep it, and take in their new handout\n\
         with `{PROGRAM} update`.",
        remedy("--given")
    ))
}

pub fn added_dependency(course: &Course, exercise: &Exercise) -> Result<Option<String>> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Manifest {
        dependencies: BTreeMap<String, IgnoredAny>,
        target: BTreeMap<String, Manifest>,
    }
    fn names(manifest: Manifest) -> BTreeSet<String> {
        let of_targets = manifest.target.into_values().flat_map(names);
        manifest.dependencies.into_keys().chain(of_targets).collect()
    }

    let now = names(TomlFile::read(&exercise.folder.join("Cargo.toml"))?.parse()?);
    let stored = given::stored(&format!("{}/Cargo.toml", exercise.name));
    let original = TomlFile::read(&course.root.join(stored)).and_then(|file| file.parse());
    let given = names(original.unwrap_or_default());
    let added: Vec<_> =
        now.difference(&given).map(|name| format!("`{}`", harmless(name))).collect();
    Ok((!added.is_empty()).then(|| {
        format!(
            "exercises/{}/Cargo.toml has an added dependency: {}.\n\
             Grading has the standard library only, so code that uses another crate scores 0.\n\
             Do without it, and remove it from Cargo.toml.",
            exercise.name,
            added.join(", ")
        )
    }))
}

/// Asks the compiler which files the library reads where it lies, as it does under `cargo test`.
pub fn file_outside(
    toolchain: &Toolchain,
    exercise: &Exercise,
    source: &Source,
) -> Result<Option<String>> {
    // Most code has no way to name a file, and is spared the compiler's time.
    let has_paths =
        |bytes: &Vec<u8>| Mentions::of(&Code::new(&String::from_utf8_lossy(bytes))).has_paths;
    if !source.files.values().any(has_paths) {
        return Ok(None);
    }

    let mut rustc = toolchain.command(&exercise.folder);
    rustc.args(["src/lib.rs", "--crate-type=rlib", "--cap-lints=allow", "--emit=dep-info=-"]);
    // The detour tells a path that starts with this variable from one that is written out.
    let manifest_folder = exercise.folder.join("src").join("..");
    rustc.envs(cargo_variables(&exercise.crate_name, &manifest_folder));
    let finished = process::run(rustc, None, COMPILE_DEADLINE)?;
    let place = |file: &Path| dunce::canonicalize(exercise.folder.join(file)).ok();
    let handed_in: Vec<_> = source.files.keys().map(|f| place(&Path::new("src").join(f))).collect();
    let cause = files_read(&finished.output).find_map(|file| {
        let (path, src) = (Path::new(&file), place(Path::new("src"))?);
        let found = place(path)?;
        let why = if !found.starts_with(src) {
            "lies outside src/. Only src/ is handed in, so move it there"
        } else if !handed_in.contains(&Some(found)) {
            "is not handed in, as it is a hidden file, a backup or an archive, or is too large.\n\
             Rename it, or do without it"
        } else if path.is_absolute() && !path.starts_with(&manifest_folder) {
            "is a place on this computer only. Name the file by its path from src/"
        } else {
            return None;
        };
        Some(format!("The code reads {},\nwhich {why}.", harmless(&file)))
    });
    Ok(cause)
}
