//! The handout's `exercises/`, and the copies that `reset` restores.

use super::{Files, read_folder, read_toml};
use crate::course::given::{self, Given};
use crate::course::{Course, Exercise};
use crate::course_copy::shared_files;
use crate::src_folder::SrcFolder;
use anyhow::Result;
use kit::feedback::{ANSWERS, CAUSES, SIGNATURES};
use toml_edit::{Item, table, value};

const ABOUT_LIST: &str =
    "# What was handed out. `check` and `pack` compare your copy with it. Leave it as it is.\n\n";

pub fn files(course: &Course) -> Result<Files> {
    let mut files = shared_files(course)?;
    for exercise in &course.exercises {
        files.extend(exercise_files(course, exercise, &format!("exercises/{}", exercise.name))?);
    }
    let mut list = Given::default();
    list.opt_levels.extend(course.exercises.iter().map(|e| (e.name.clone(), e.opt_level)));
    for (path, content) in files.clone() {
        // The course's own file may be changed, to choose what is set.
        if let Some(file) = path.strip_prefix("exercises/").filter(|file| *file != "course.toml") {
            list.add(file, &content);
            files.insert(format!("{}/{file}{}", given::STORE, given::SUFFIX), content);
        }
    }
    files.insert(given::LIST.into(), format!("{ABOUT_LIST}{}", toml::to_string(&list)?).into());
    Ok(files)
}

pub fn exercise_files(course: &Course, exercise: &Exercise, folder: &str) -> Result<Files> {
    let mut files = read_folder(course, folder, |name| {
        // The folders under `tests` hold the list of functions, and cases that must not compile.
        let in_tests = name.strip_prefix("tests/").is_some_and(|rest| rest.contains('/'));
        ["Cargo.toml", CAUSES].contains(&name)
            || ["visible.rs", ANSWERS, SIGNATURES]
                .contains(&name.strip_prefix("tests/").unwrap_or_default())
            || (in_tests && (name.ends_with(".rs") || name.ends_with(".stderr")))
    })?;
    // Any other file in `src` may be somebody's attempt.
    let src = SrcFolder::list(&exercise.folder.join("src"))?;
    for (name, content) in src.with_program(&src.library()?)? {
        files.insert(format!("{folder}/src/{name}"), content);
    }

    // Cargo refuses the whole workspace if it cannot find a target whose path is not stated.
    let path = format!("{folder}/Cargo.toml");
    let mut manifest = read_toml(course, &path)?;
    manifest["lib"].or_insert(table())["path"].or_insert(value("src/lib.rs"));
    let tests = manifest.get_mut("test").and_then(Item::as_array_of_tables_mut);
    for test in tests.into_iter().flat_map(|tests| tests.iter_mut()) {
        if test.get("name").and_then(Item::as_str) == Some("visible") {
            test["path"].or_insert(value("tests/visible.rs"));
        }
    }
    files.insert(path, manifest.to_string().into());

    let path = format!("{folder}/exercise.toml");
    let mut settings = read_toml(course, &path)?;
    if let Some(points) = settings["points"].as_table_like_mut() {
        points.remove("hidden");
        let totals = exercise.points_by_function(&course.solution_folder(exercise));
        let totals = totals.iter().map(|(name, total)| (name, value(i64::from(*total))));
        points.insert("functions", Item::Table(totals.collect()));
    }
    files.insert(path, settings.to_string().into());
    Ok(files)
}
