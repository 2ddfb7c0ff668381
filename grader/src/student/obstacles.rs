//! Finds what works on the student's machine but would not at grading.

use super::COMPILE_DEADLINE;
use super::originals::{self, Originals};
use crate::course::{Exercise, TomlFile};
use crate::process;
use crate::rust::Code;
use crate::source::Source;
use crate::text::harmless;
use crate::toolchain::{Toolchain, files_read};
use anyhow::Result;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Grading uses the course's own tests and limits, so changed ones prove nothing.
pub fn changed_test(exercise: &Exercise, originals: &Originals) -> Option<String> {
    let is_changed = |(file, original): &(&String, &Vec<u8>)| {
        (file.starts_with("tests/") || *file == "exercise.toml")
            && !fs::read(exercise.folder.join(file))
                .is_ok_and(|now| originals::is_same(&now, original))
    };
    let (file, _) = originals.iter().find(is_changed)?;
    Some(format!(
        "exercises/{}/{file} has been changed, and grading uses the original.\n\
         Copy {} over it.\n\
         Tests of your own can go in src/lib.rs, in a `#[cfg(test)]` module.",
        exercise.name,
        originals::path(exercise, file)
    ))
}

pub fn added_dependency(exercise: &Exercise, originals: &Originals) -> Result<Option<String>> {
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
    let original = originals.get("Cargo.toml").and_then(|bytes| toml::from_slice(bytes).ok());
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
        |bytes: &Vec<u8>| Code::new(&String::from_utf8_lossy(bytes)).mentions().has_paths;
    if !source.files.values().any(has_paths) {
        return Ok(None);
    }

    let mut rustc = toolchain.command(&exercise.folder);
    rustc.args(["src/lib.rs", "--crate-type=rlib", "--cap-lints=allow", "--emit=dep-info=-"]);
    // The detour tells a path that starts with this variable from one that is written out.
    let manifest_folder = exercise.folder.join("src").join("..");
    rustc.env("CARGO_MANIFEST_DIR", &manifest_folder);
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
