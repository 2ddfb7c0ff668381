//! The students' copy of the grader: its source, less all that only instructors compile.

use super::{Files, read, read_toml};
use crate::course::Course;
use anyhow::{Context, Result};
use toml_edit::{Array, Item, Table, TableLike, value};

const FOR_INSTRUCTORS: &str = "#[cfg(feature = \"instructor\")]";

pub fn files(course: &Course) -> Result<Files> {
    let mut files = Files::from([("grader/Cargo.toml".into(), manifest(course)?.into())]);
    for root in ["grader/src/lib.rs", "grader/src/main.rs"] {
        add_module(course, root, &mut files)?;
    }
    Ok(files)
}

/// Adds a file and, in turn, the modules that it declares for everybody.
fn add_module(course: &Course, path: &str, files: &mut Files) -> Result<()> {
    let (parent, name) = path.rsplit_once('/').context("a module lies in a folder")?;
    let owns_its_folder = ["lib.rs", "main.rs", "mod.rs"].contains(&name);
    let folder = if owns_its_folder { parent } else { path.trim_end_matches(".rs") };

    let text = String::from_utf8(read(course, path)?)?;
    let mut kept = Vec::new();
    for line in text.lines() {
        let declaration = line.split_once("mod ").filter(|(start, _)| is_visibility(start));
        match declaration.and_then(|(_, rest)| rest.strip_suffix(';')) {
            Some(_) if kept.last() == Some(&FOR_INSTRUCTORS) => _ = kept.pop(),
            Some(module) => {
                let plain = format!("{folder}/{module}.rs");
                let is_plain = course.root.join(&plain).is_file();
                let child = if is_plain { plain } else { format!("{folder}/{module}/mod.rs") };
                add_module(course, &child, files)?;
                kept.push(line);
            }
            None => kept.push(line),
        }
    }
    files.insert(path.to_owned(), (kept.join("\n") + "\n").into());
    Ok(())
}

fn is_visibility(text: &str) -> bool {
    ["", "pub ", "pub(crate) ", "pub(super) "].contains(&text)
}

fn manifest(course: &Course) -> Result<String> {
    let mut manifest = read_toml(course, "grader/Cargo.toml")?;
    manifest.retain(|key, _| ["package", "dependencies", "target"].contains(&key));
    remove_optional(manifest.as_table_mut());
    let targets = manifest.get_mut("target").and_then(Item::as_table_like_mut);
    for (_, target) in targets.into_iter().flat_map(|targets| targets.iter_mut()) {
        target.as_table_like_mut().into_iter().for_each(remove_optional);
    }
    // The source still names the feature. Its own tests stay behind, with what they need.
    manifest["features"] = Table::from_iter([("instructor", value(Array::new()))]).into();
    manifest["lib"] = Table::from_iter([("test", false), ("doctest", false)]).into();
    Ok(manifest.to_string())
}

fn remove_optional(table: &mut dyn TableLike) {
    if let Some(dependencies) = table.get_mut("dependencies").and_then(Item::as_table_mut) {
        dependencies.retain(|_, dependency| dependency.get("optional").is_none());
    }
}
