//! Adds an exercise to a course: the one in `example`, under a name of the instructor's.
//!
//! The manual lists the example's files. After a change to them, or to the form of the records, run
//! `grader new` and `grader record` in a copy of the course, and bring the four records back here.

mod lists;
mod name;

pub use name::Name;

use crate::course::Course;
use crate::files;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

macro_rules! example {
    ($folder:literal: $($file:literal)+) => {
        &[$(($file, include_str!(concat!("example/", $folder, "/", $file)))),+]
    };
}

// Under its own name, cargo would take a `Cargo.toml` here for a package.
const MANIFEST: &str = "manifest.toml";
const EXERCISE: &[(&str, &str)] = example! { "exercise":
    "manifest.toml" "exercise.toml" "causes.toml" "src/lib.rs" "tests/api/mod.rs"
    "tests/judge/mod.rs" "tests/visible.rs" "tests/edges.txt" "tests/answers.txt"
    "tests/signatures.txt"
};
const SOLUTION: &[(&str, &str)] = example! { "solution":
    "manifest.toml" "src/lib.rs" "catalogue/mistakes.toml" "tests/hidden.rs" "tests/answers.txt"
    "tests/signatures.txt"
};
const CHAPTER: &str = include_str!("example/chapter.md");
const SUMMARY: &str = "book/src/SUMMARY.md";

/// What has been done so far, so that a failure can undo it.
#[derive(Default)]
struct Done {
    made: Vec<PathBuf>,
    /// Each file with its old text.
    changed: Vec<(PathBuf, String)>,
}

/// Returns the files that now list the exercise. After a failure, the course is as it was.
pub fn write(course: &Course, name: &Name) -> Result<Vec<&'static str>> {
    let mut done = Done::default();
    add(course, name, &mut done).inspect_err(|_| {
        for path in &done.made {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        }
        for (path, text) in &done.changed {
            let _ = files::put(path, text);
        }
    })
}

fn add(course: &Course, name: &Name, done: &mut Done) -> Result<Vec<&'static str>> {
    if course.root.join(SUMMARY).is_file() {
        let (chapter, path) = (name.chapter(), course.root.join(name.chapter()));
        ensure!(
            path.symlink_metadata().is_err(),
            "{chapter} exists, and nothing is ever overwritten; choose another name, or move it away"
        );
        let mut file =
            File::create_new(&path).with_context(|| format!("cannot write {chapter}"))?;
        done.made.push(path);
        file.write_all(renamed(CHAPTER, name).as_bytes())?;
    }
    for (part, example) in [("solutions", SOLUTION), ("exercises", EXERCISE)] {
        let folder = course.root.join(part).join(name.folder());
        fs::create_dir(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        done.made.push(folder.clone());
        for (file, text) in example {
            files::put(&folder.join(file.replace(MANIFEST, "Cargo.toml")), renamed(text, name))?;
        }
    }

    let mut changed = Vec::new();
    let mut change = |file: &'static str, edit: &dyn Fn(&str) -> Option<String>| -> Result<()> {
        // A file that is not there needs no change, and a link stays a link.
        let Ok(path) = dunce::canonicalize(course.root.join(file)) else { return Ok(()) };
        let old = fs::read_to_string(&path);
        let old = old.with_context(|| format!("cannot read {file} as UTF-8 text"))?;
        if let Some(new) = edit(&old) {
            files::put(&path, new)?;
            done.changed.push((path, old));
            changed.push(file);
        }
        Ok(())
    };
    let crate_name = &name.crate_name;
    change("exercises/course.toml", &|text| lists::with_set(text, name))?;
    change(SUMMARY, &|text| lists::with_chapter(text, course, name))?;
    change("exercises/Cargo.lock", &|text| lists::with_package(text, crate_name))?;
    change("Cargo.lock", &|text| lists::with_package(text, &format!("solution_{crate_name}")))?;
    Ok(changed)
}

/// The example is written as `grader new 09_knights_tour` leaves it.
fn renamed(text: &str, name: &Name) -> String {
    let part = |part: &str| {
        part.replace("knights_tour", &name.crate_name)
            .replace("knights-tour", &name.page())
            .replace("Knights tour", &name.title())
    };
    text.split("09_knights_tour").map(part).collect::<Vec<_>>().join(&name.folder())
}
