//! The students' copy of the grader: its source, less all that only instructors compile.

use super::{Files, read_folder, read_toml};
use crate::course::Course;
use anyhow::Result;
use std::path::Path;
use toml_edit::{Array, Item, Table, TableLike, value};

const FOR_INSTRUCTORS: &str = "#[cfg(feature = \"instructor\")]";

pub fn files(course: &Course) -> Result<Files> {
    let mut files = read_folder(course, "grader/src", |name| name.ends_with(".rs"))?;
    let mut left_out = Vec::new();
    for (path, content) in &mut files {
        let (text, modules) = without_instructors_modules(str::from_utf8(content)?);
        let folder = ["/lib.rs", "/mod.rs", ".rs"].iter().find_map(|end| path.strip_suffix(end));
        left_out.extend(modules.iter().map(|name| format!("{}/{name}", folder.unwrap_or(path))));
        *content = text.into();
    }
    files.retain(|path, _| {
        let module = Path::new(path).with_extension("");
        !left_out.iter().any(|other| module.starts_with(other))
    });
    files.insert("grader/Cargo.toml".into(), manifest(course)?.into());
    Ok(files)
}

/// A file's text without the `mod` lines that only instructors compile, and those modules' names.
fn without_instructors_modules(text: &str) -> (String, Vec<&str>) {
    let (mut kept, mut modules) = (Vec::new(), Vec::new());
    for line in text.lines() {
        let declaration = line.trim_start_matches("pub ").strip_prefix("mod ");
        match declaration.and_then(|rest| rest.strip_suffix(';')) {
            Some(name) if kept.last() == Some(&FOR_INSTRUCTORS) => {
                kept.pop();
                modules.push(name);
            }
            _ => kept.push(line),
        }
    }
    (kept.join("\n") + "\n", modules)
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
