//! What the course tells about a submission's names and files.

use crate::course::{Course, Exercise, Names, version};
use crate::names;
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

/// Folders of a crate whose own files are programs, which use the library and are not graded.
pub const PROGRAM_FOLDERS: [&str; 4] = ["tests", "examples", "benches", "bin"];

pub struct CourseNames<'a> {
    course: &'a Course,
    /// Every exercise. Those that are set come first.
    pub exercises: Vec<Names>,
    /// What a submission should have held, for a message.
    pub wanted: String,
    /// The fingerprint of the visible tests of each exercise that is set.
    pub tests: Vec<String>,
    owners: HashMap<String, usize>,
    /// The course's folders that hold no exercise, such as `kit`, in lower case.
    other_folders: BTreeSet<String>,
}

impl<'a> CourseNames<'a> {
    pub fn new(course: &'a Course) -> CourseNames<'a> {
        let exercises: Vec<_> =
            course.exercises.iter().map(Exercise::names).chain(course.not_set.clone()).collect();
        let mut owners = HashMap::new();
        for function in exercises.iter().flat_map(Names::functions) {
            *owners.entry(function.to_owned()).or_default() += 1;
        }
        let beside = ["exercises", "solutions"].map(|name| folders_in(&course.root.join(name)));
        let mut other_folders: BTreeSet<_> = beside.into_iter().flatten().collect();
        other_folders.retain(|name| !exercises.iter().any(|exercise| exercise.answers_to(name)));
        other_folders.extend(["grader", "book", "catalogue"].map(str::to_owned));
        let wanted = format!(
            "Rust files that define the graded functions, such as {}/src/lib.rs, \
             loose or in a folder, a zip or a tarball",
            exercises[0].name
        );
        let tests = course.exercises.iter().map(version::of_tests).collect();
        CourseNames { course, exercises, wanted, tests, owners, other_folders }
    }

    pub fn set(&self) -> &[Exercise] {
        &self.course.exercises
    }

    /// How many exercises grade a function of this name.
    pub fn owners(&self, function: &str) -> usize {
        self.owners.get(function).copied().unwrap_or(0)
    }

    /// The exercise that a file or folder is named after. A bare number could be a student's.
    pub fn named(&self, name: &str) -> Option<usize> {
        let stem = name.split('.').next().filter(|stem| stem.parse::<u32>().is_err())?;
        self.exercises.iter().position(|exercise| exercise.answers_to(stem))
    }

    /// Whether a folder is an exercise's, or the one that holds them.
    pub fn leads_to_work(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case("exercises") || self.named(name).is_some()
    }

    /// Whether the course has a file of this name beside its exercises.
    pub fn is_given(&self, name: &str) -> bool {
        self.course.root.join("exercises").join(name).is_file()
    }

    pub fn is_other_folder(&self, name: &str) -> bool {
        self.other_folders.contains(&name.to_lowercase())
    }

    /// Whether nothing at this path of a submission can be the student's work.
    pub fn is_passed_over(&self, path: &[String], is_folder: bool) -> bool {
        let folders = &path[..path.len() - usize::from(!is_folder && !path.is_empty())];
        // A module can have any name, `target` and `tests` too.
        let mut in_src = false;
        path.iter().any(|part| names::is_hidden(part))
            || folders.iter().enumerate().any(|(depth, folder)| {
                let next = path.get(depth + 1);
                if folder.eq_ignore_ascii_case("src") {
                    in_src = true;
                    false
                } else if folder.eq_ignore_ascii_case("target") {
                    !in_src || next.is_some_and(|next| names::is_any(next, &["debug", "release"]))
                } else if in_src {
                    in_src = !folder.eq_ignore_ascii_case("exercises");
                    false
                } else if names::is_any(folder, &PROGRAM_FOLDERS) {
                    depth + 1 < folders.len()
                } else {
                    // The folder that wraps a submission may happen to have such a name.
                    self.is_other_folder(folder) && next.is_some_and(|n| !self.leads_to_work(n))
                }
            })
    }
}

fn folders_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.path().is_dir());
    folders.map(|entry| entry.file_name().to_string_lossy().to_lowercase()).collect()
}
