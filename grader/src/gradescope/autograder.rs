//! Writes the autograder's zip: the scripts, and a course with only what grading needs.

use crate::course::{Course, parse_version};
use crate::course_copy::{
    Files, read, read_folder, read_toml, retain_profiles, shared_files, trim_lock_file, used_files,
};
use crate::engine::{Engine, Scope};
use crate::files;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;
use toml_edit::{Array, value};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The zip's comment, by which a later run knows that it may replace the file.
const MARK: &str = "Written by grader gradescope";
const SCRIPTS: [(&str, &str); 3] = [
    ("setup.sh", include_str!("scripts/setup.sh")),
    ("run_autograder", include_str!("scripts/run_autograder.sh")),
    ("common.sh", include_str!("scripts/common.sh")),
];

/// `minutes` is the assignment's timeout.
pub fn write(course: &Course, path: &Path, minutes: u16) -> Result<()> {
    ensure!(
        files::is_free_for_zip(path, MARK),
        "{} exists, and `gradescope` did not write it. Move it away, or name another file",
        path.display()
    );
    let mut contents = grader_files(course)?;
    contents.extend(course_files(course)?);

    files::write_whole(path, |file| {
        let mut zip = ZipWriter::new(file);
        zip.set_comment(MARK)?;
        let mut add = |name: &str, content: &[u8], mode| -> Result<()> {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
            Ok(zip.write_all(content)?)
        };
        for (name, script) in SCRIPTS {
            // A checkout on Windows may have line ends that bash cannot read.
            add(name, script.replace("\r\n", "\n").as_bytes(), 0o755)?;
        }
        add("settings.sh", settings(course, minutes).as_bytes(), 0o644)?;
        for (name, content) in &contents {
            add(&format!("course/{name}"), content, 0o644)?;
        }
        zip.finish()?;
        Ok(())
    })
}

fn settings(course: &Course, minutes: u16) -> String {
    // The same compiler builds the grader, which may need a newer one than the course does.
    let versions = [&course.rust, env!("CARGO_PKG_RUST_VERSION")].map(parse_version);
    let (major, minor) = versions.into_iter().flatten().max().unwrap_or_default();
    // A tenth is left for Gradescope's own work, which may count towards the timeout.
    let seconds = minutes * 60 / 10 * 9;
    format!("rust_version={major}.{minor}\nseconds={seconds}\n")
}

fn course_files(course: &Course) -> Result<Files> {
    let mut files = shared_files(course)?;
    let settings = files.entry("exercises/course.toml".into()).or_default();
    settings.extend(toml::to_string(&BTreeMap::from([("marking", &course.marking)]))?.bytes());
    // Students may upload the other exercises too, which must not be taken for those that are set.
    if !course.not_set.is_empty() {
        let not_set = toml::to_string(&BTreeMap::from([("not_set", &course.not_set)]))?;
        settings.extend(not_set.bytes());
    }
    files.insert("exercises/Cargo.toml".into(), read(course, "exercises/Cargo.toml")?);
    for exercise in &course.exercises {
        let name = &exercise.name;
        files.extend(read_folder(course, &format!("exercises/{name}"), |_| true)?);
        let is_needed = |file: &str| !file.starts_with("catalogue/");
        files.extend(read_folder(course, &format!("solutions/{name}"), is_needed)?);
        for file in ["src/lib.rs", "tests/hidden.rs"] {
            let path = format!("solutions/{name}/{file}");
            ensure!(files.contains_key(&path), "the course has no {path}");
        }
    }

    let mut engine = Engine::new(course, Scope::All)?;
    engine.prepare(&course.exercises.iter().collect::<Vec<_>>())?;
    for exercise in &course.exercises {
        let mut read = vec!["exercises/support/Cargo.toml".to_owned()];
        for name in ["support", "visible", "hidden"] {
            read.extend(engine.files_read(exercise, name));
        }
        for (path, content) in used_files(course, read, "")? {
            files.entry(path).or_insert(content);
        }
    }
    Ok(files)
}

/// The grader as a workspace of its own, with the versions that the course has locked.
fn grader_files(course: &Course) -> Result<Files> {
    for file in ["Cargo.toml", "Cargo.lock", "grader/Cargo.toml"] {
        ensure!(
            course.root.join(file).is_file(),
            "Gradescope builds the grader from its source, but this copy of the course has no \
             {file}. Use a whole copy of the repository"
        );
    }
    let mut files = Files::new();
    for folder in ["grader/src", "grader/core", "grader/features", "exercises/kit"] {
        files.extend(read_folder(course, folder, |_| true)?);
    }
    let mut package = read_toml(course, "grader/Cargo.toml")?;
    package.retain(|key, _| !["dev-dependencies", "bench", "test"].contains(&key));
    files.insert("grader/Cargo.toml".into(), package.to_string().into());
    let mut workspace = read_toml(course, "Cargo.toml")?;
    workspace["workspace"]["members"] = value(Array::from_iter(["grader"]));
    retain_profiles(&mut workspace, |package| !package.starts_with("solution_"));
    files.insert("Cargo.toml".into(), workspace.to_string().into());
    files.insert("Cargo.lock".into(), read(course, "Cargo.lock")?);

    // `--locked` refuses a lock file that lists more than the workspace needs.
    let draft = tempfile::tempdir()?;
    for (name, content) in &files {
        files::put(&draft.path().join(name), content)?;
    }
    trim_lock_file(draft.path())?;
    files.insert("Cargo.lock".into(), fs::read(draft.path().join("Cargo.lock"))?);
    Ok(files)
}
