//! Hands one exercise out to a folder in the cache, and runs cargo there as a student would.
//!
//! The grader builds the tests with rustc alone, and from the whole course. So only this shows that
//! the manifests are right, and that no file is left out.

use super::{Parts, contents};
use crate::cache::fingerprint;
use crate::course::{Course, Exercise};
use crate::course_copy::{CARGO_DEADLINE, Files, cargo, read_toml, trim_lock_file};
use crate::engine::Engine;
use crate::source::Source;
use crate::text::first_lines;
use crate::{files, process};
use anyhow::Result;
use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;
use toml::Value;
use walkdir::WalkDir;

/// What is wrong, unless `cargo test` would build the stub and run the visible tests.
pub fn of_stub(engine: &Engine, exercise: &Exercise) -> Result<Option<String>> {
    let files = match handout_of(engine, exercise) {
        Ok(files) => files,
        Err(refusal) => return Ok(Some(format!("{refusal:#}"))),
    };
    // The grader has built and run the same code, so types are all that is left to check.
    let problem = match run_cargo(engine, exercise, &files, &["check", "--all-targets"])? {
        Some(said) if said.contains("`support`") && !files.contains_key(SUPPORT) => {
            "the tests use `support`; add `support = { path = \"../support\" }` under \
             [dev-dependencies]"
                .to_owned()
        }
        Some(said) => format!("in the handout, `cargo test` does not build the stub\n{said}"),
        None if runs_visible_tests(engine.course, exercise)? => return Ok(None),
        None => "`cargo test` does not run the visible tests; it needs a [[test]] with \
                 `name = \"visible\"` and `harness = false`"
            .to_owned(),
    };
    let manifest = exercise.folder.join("Cargo.toml");
    Ok(Some(format!("{}:1: {problem}", manifest.display())))
}

fn runs_visible_tests(course: &Course, exercise: &Exercise) -> Result<bool> {
    let path = format!("exercises/{}/Cargo.toml", exercise.name);
    let manifest: toml::Table = read_toml(course, &path)?.to_string().parse()?;
    let tests = manifest.get("test").and_then(Value::as_array);
    Ok(tests.into_iter().flatten().any(|test| {
        let flag = |name| test.get(name).and_then(Value::as_bool).unwrap_or(true);
        let text = |name| test.get(name).and_then(Value::as_str);
        text("name") == Some("visible")
            && text("path").is_none_or(|path| path.ends_with("visible.rs"))
            && test.get("required-features").is_none()
            && flag("test")
            && !flag("harness")
    }))
}

/// What is wrong, unless the visible tests pass with the solution in the stub's place.
pub fn of_solution(engine: &Engine, exercise: &Exercise) -> Result<Option<String>> {
    let mut files = handout_of(engine, exercise)?;
    let solution = engine.course.solution_folder(exercise).join("src");
    let in_src = |name: &str| format!("exercises/{}/src/{name}", exercise.name);
    let library = Source::read(&solution)?.files;
    files.extend(library.into_iter().map(|(name, content)| (in_src(&name), content)));
    // The program has been built with the stub, and may use a constant that only that has.
    files.entry(in_src("main.rs")).and_modify(|program| *program = "fn main() {}\n".into());
    let failure = run_cargo(engine, exercise, &files, &["test", "--test", "visible"])?;
    let path = solution.join("lib.rs");
    let what = "in the handout, the solution fails `cargo test`";
    Ok(failure.map(|said| format!("{}:1: {what}\n{said}", path.display())))
}

const SUPPORT: &str = "exercises/support/Cargo.toml";

/// Each exercise goes alone, so that it cannot lean on a file that only another one brings along.
fn handout_of(engine: &Engine, exercise: &Exercise) -> Result<Files> {
    let mut course = Course::find(&engine.course.root)?;
    let others = course.exercises.extract_if(.., |other| other.name != exercise.name);
    course.not_set.extend(others.map(|other| other.names()));
    contents(&course, engine, Parts { grader: false, book: false })
}

/// What cargo printed, if it failed. Only a success is kept in the cache.
fn run_cargo(
    engine: &Engine,
    exercise: &Exercise,
    files: &Files,
    arguments: &[&str],
) -> Result<Option<String>> {
    let Engine { cache, toolchain, .. } = engine;
    let recipe = [&toolchain.description, &arguments.join(" ")].map(|text| fingerprint([text]));
    let parts = files.iter().flat_map(|(name, content)| [name.as_bytes(), content]);
    let entry = cache.result(&fingerprint(parts.chain(recipe.iter().map(String::as_bytes))));
    if engine.reuse_results && cache.load(&entry) == Some(true) {
        return Ok(None);
    }
    let _ = fs::remove_file(&entry);

    // The folder is always the same, so that cargo builds `kit` and its dependencies once.
    let folder = cache.builds().join(format!("handout-{}", &recipe[0][..16]));
    fs::create_dir_all(&folder)?;
    let lock = File::create(folder.join("lock"))?;
    lock.lock()?;
    let root = folder.join("course");
    mirror(files, &root)?;
    if let Err(error) = trim_lock_file(&root) {
        return Ok(Some(error.root_cause().to_string()));
    }

    let mut command = cargo(&root.join("exercises").join(&exercise.name), arguments);
    command.args(["--quiet", "--locked", "--color=never"]);
    command.env("CARGO_TARGET_DIR", folder.join("target")).env("RUSTC", &toolchain.rustc);
    // These only keep the cache small.
    command.env("CARGO_INCREMENTAL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
    let finished = process::run(command, Some(Stdio::null()), CARGO_DEADLINE)?;
    if !finished.succeeded() {
        return Ok(Some(first_lines(from_first_failure(&finished.output), 30)));
    }
    let _ = cache.store(&entry, &true);
    Ok(None)
}

/// Makes `root` hold just `files`. One that is right already is left alone, as cargo goes by times.
fn mirror(files: &Files, root: &Path) -> Result<()> {
    fs::create_dir_all(root)?;
    for entry in WalkDir::new(root).min_depth(1).contents_first(true) {
        let path = entry?.into_path();
        let name = path.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
        if path.is_dir() {
            // This fails unless it is empty.
            let _ = fs::remove_dir(path);
        } else if files.get(&name) != fs::read(&path).ok().as_ref() {
            fs::remove_file(path)?;
        }
    }
    let mut missing = files.iter().filter(|(name, _)| !root.join(name).exists());
    missing.try_for_each(|(name, content)| files::put(&root.join(name), content))
}

/// Leaves out the warnings and the passed tests that come before it.
fn from_first_failure(output: &str) -> &str {
    let starts = ["\n----", "\nthe tests could not", "\nerror"];
    let start = starts.iter().filter_map(|start| format!("\n{output}").find(start)).min();
    &output[start.unwrap_or(0)..]
}
