//! A throwaway course, and ways to run the grader on it and read its results.

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;
use walkdir::WalkDir;

/// The toy exercise: `double` and `shout`, each with 1 visible and 4 hidden points.
pub const TOY: &str = "09_words";
pub const TOY_SOLUTION: &str = include_str!("../toy/solutions/09_words/src/lib.rs");

/// The toy's solution with another body for `double`.
pub fn toy_with_double(body: &str) -> String {
    TOY_SOLUTION.replace("2 * x", body)
}

/// The real course.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The cache that all tests share, so that the course is built once.
pub fn cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

/// A temporary folder with a course in `course/`. Commands run in the temporary folder.
pub struct TestFolder {
    folder: TempDir,
}

impl TestFolder {
    /// A course of the toy exercise alone, which is quick to build.
    pub fn toy() -> TestFolder {
        let dir = TestFolder { folder: TempDir::new().unwrap() };
        for part in ["exercises/kit", "exercises/Cargo.toml", "exercises/course.toml"] {
            copy(&repository().join(part), &dir.path("course").join(part));
        }
        dir.add_toy();
        dir
    }

    /// A copy of the real course, with only `exercises` set, or all if that is empty.
    pub fn real(exercises: &[&str]) -> TestFolder {
        let dir = TestFolder { folder: TempDir::new().unwrap() };
        for part in ["exercises", "solutions"] {
            copy(&repository().join(part), &dir.path("course").join(part));
        }
        if !exercises.is_empty() {
            let file = "course/exercises/course.toml";
            dir.write(file, format!("{}\nset = {exercises:?}\n", dir.read(file)));
        }
        dir
    }

    pub fn add_toy(&self) {
        copy(&repository().join("grader/tests/toy"), &self.path("course"));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Writes a file that can be run, and returns its path.
    #[cfg(target_os = "linux")]
    pub fn program(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        // Copied by another process, since a program cannot start while ours has it open to write.
        self.write("draft", content);
        let mut install = Command::new("install");
        assert!(
            install
                .arg("-D")
                .args(["draft", name].map(|n| self.path(n)))
                .status()
                .unwrap()
                .success()
        );
        self.path(name)
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// Puts a student's `lib.rs` in the folder `class`.
    pub fn submit(&self, student: &str, exercise: &str, source: impl AsRef<[u8]>) {
        self.write(&format!("class/{student}/{exercise}/src/lib.rs"), source);
    }

    pub fn grader(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grader"));
        command.arg("--course").arg(self.path("course")).args(arguments);
        command.env("GRADER_CACHE", cache());
        command.current_dir(self.folder.path());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.grader(arguments))
    }

    /// The JSON results for `path`.
    #[track_caller]
    pub fn grade(&self, path: &str) -> Value {
        self.run(&["grade", path, "--format", "json"]).json()
    }

    /// The results of one student who hands in one exercise.
    #[track_caller]
    pub fn grade_source(&self, exercise: &str, source: impl AsRef<[u8]>) -> Value {
        self.submit("only", exercise, source);
        self.grade("class/only")["submissions"][0].take()
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

#[track_caller]
pub fn student<'a>(results: &'a Value, id: &str) -> &'a Value {
    let submissions = results["submissions"].as_array().unwrap();
    submissions.iter().find(|one| one["id"] == id).unwrap_or_else(|| panic!("no {id} in {results}"))
}

/// A student's tests of `function`, in order.
pub fn tests_of<'a>(student: &'a Value, function: &str) -> Vec<&'a Value> {
    let exercises = student["exercises"].as_array().unwrap();
    let tests = exercises.iter().flat_map(|exercise| exercise["tests"].as_array().unwrap());
    tests.filter(|test| test["function"] == function).collect()
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// Copies a file or a folder, less what cargo built there.
pub fn copy(from: &Path, to: &Path) {
    for entry in WalkDir::new(from).into_iter().filter_entry(|entry| entry.file_name() != "target")
    {
        let entry = entry.unwrap();
        if entry.file_type().is_file() {
            let target: PathBuf =
                to.join(entry.path().strip_prefix(from).unwrap()).components().collect();
            fs::create_dir_all(target.parent().unwrap()).unwrap();
            fs::copy(entry.path(), target).unwrap();
        }
    }
}
