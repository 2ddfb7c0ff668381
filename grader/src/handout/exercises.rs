//! The handout's `exercises/`, and the copies that `reset` restores.

use super::{Files, read_folder, read_toml};
use crate::course::{Course, Exercise};
use crate::course_copy::shared_files;
use crate::src_folder::SrcFolder;
use crate::student::originals;
use anyhow::Result;

pub fn files(course: &Course) -> Result<Files> {
    let mut files = shared_files(course)?;
    for exercise in &course.exercises {
        let folder = format!("exercises/{}", exercise.name);
        for (path, content) in exercise_files(course, exercise, &folder)? {
            files.insert(originals::path(exercise, &path[folder.len() + 1..]), content.clone());
            files.insert(path, content);
        }
    }
    Ok(files)
}

pub fn exercise_files(course: &Course, exercise: &Exercise, folder: &str) -> Result<Files> {
    let mut files = read_folder(course, folder, |name| {
        // The folders under `tests` hold the list of functions, and cases that must not compile.
        let in_tests = name.strip_prefix("tests/").is_some_and(|rest| rest.contains('/'));
        ["Cargo.toml", "tests/visible.rs"].contains(&name)
            || (in_tests && (name.ends_with(".rs") || name.ends_with(".stderr")))
    })?;
    // Any other file in `src` may be somebody's attempt.
    let src = SrcFolder::list(&exercise.folder.join("src"))?;
    for (name, content) in src.with_program(&src.library()?)? {
        files.insert(format!("{folder}/src/{name}"), content);
    }

    let path = format!("{folder}/exercise.toml");
    let mut settings = read_toml(course, &path)?;
    if let Some(points) = settings["points"].as_table_like_mut() {
        points.remove("hidden");
    }
    files.insert(path, settings.to_string().into());
    Ok(files)
}
