//! The handout's `exercises/`, and the copies that `reset` restores.

use super::{Files, read_folder, read_toml};
use crate::course::given::{self, Given};
use crate::course::{Course, Exercise};
use crate::course_copy::{shared_files, used_files};
use crate::engine::Engine;
use crate::src_folder::SrcFolder;
use anyhow::Result;
use kit::feedback::{ANSWERS, CAUSES, SIGNATURES};
use toml_edit::{Item, table, value};

/// The only folder from which students get what their code reads.
const PUBLIC: &str = "exercises/";

pub fn files(course: &Course, engine: &Engine) -> Result<Files> {
    let mut files = Files::new();
    for exercise in &course.exercises {
        // What one exercise reads of another's must not replace the form in which that goes out.
        let own = format!("exercises/{}/", exercise.name);
        let used = exercise_files(engine, exercise)?.into_iter();
        for (path, content) in used.chain(support_files(engine, exercise)?) {
            if path.starts_with(&own) || !files.contains_key(&path) {
                files.insert(path, content);
            }
        }
    }
    files.extend(shared_files(course)?);
    let mut list = Given::default();
    list.opt_levels.extend(course.exercises.iter().map(|e| (e.name.clone(), e.opt_level)));
    for (path, content) in files.clone() {
        // The course's own file may be changed, to choose what is set.
        if let Some(file) = path.strip_prefix("exercises/").filter(|file| *file != "course.toml") {
            list.add(file, &content);
            files.insert(given::stored(file), content);
        }
    }
    files.insert(given::LIST.into(), list.to_text()?.into());
    Ok(files)
}

/// None, unless the exercise depends on `support`.
fn support_files(engine: &Engine, exercise: &Exercise) -> Result<Files> {
    let manifest = read_toml(engine.course, &format!("exercises/{}/Cargo.toml", exercise.name))?;
    let names_it = |list| manifest.get(list).is_some_and(|list| list.get("support").is_some());
    if !names_it("dev-dependencies") && !names_it("dependencies") {
        return Ok(Files::new());
    }
    let mut read = engine.files_read(exercise, "support");
    read.push("exercises/support/Cargo.toml".into());
    used_files(engine.course, read, PUBLIC)
}

/// The stub, the visible tests and their settings, and all that they read, wherever it lies.
pub fn exercise_files(engine: &Engine, exercise: &Exercise) -> Result<Files> {
    let (course, folder) = (engine.course, format!("exercises/{}", exercise.name));
    // No code names these: the grader and the tests look for them.
    let is_looked_for = |name: &str| match name.rsplit_once('/') {
        None => name == CAUSES,
        Some(("tests", file)) => ["visible.rs", ANSWERS, SIGNATURES].contains(&file),
        Some(("tests/api" | "tests/compile", file)) => file.ends_with(".rs"),
        Some(_) => false,
    };
    // Any other file in `src` may be somebody's attempt.
    let src = SrcFolder::list(&exercise.folder.join("src"))?;
    let stub = src.with_program(&src.library()?)?.into_iter();
    let stub: Files = stub.map(|(name, text)| (format!("{folder}/src/{name}"), text)).collect();

    let mut start = engine.files_read(exercise, "visible");
    start.extend(read_folder(course, &folder, is_looked_for)?.into_keys());
    start.extend(stub.keys().cloned());
    let mut files = used_files(course, start, PUBLIC)?;
    files.extend(stub);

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
