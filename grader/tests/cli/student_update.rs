//! Corrections and next week's work reach a student who has begun.

use crate::common::*;
use crate::student_common::*;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use walkdir::WalkDir;

pub const TEST: &str = "exercises/09_words/tests/visible.rs";
const WEEKS: &str = "[[assignment]]\nname = 'week1'\nweights = { 09_words = 1 }\n\
    [[assignment]]\nname = 'week2'\nweights = { 10_again = 1 }\n";

/// Runs the grader on the course in `folder`.
pub fn command(dir: &TestFolder, folder: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grader"));
    command.args(["--course", folder]).args(arguments).current_dir(dir.path(""));
    command.env("GRADER_CACHE", cache());
    command
}

pub fn ana(dir: &TestFolder, arguments: &[&str]) -> Run {
    Run::of(&mut command(dir, "ana", arguments))
}

/// The handout `v1`, and a copy of it in which `ana` has solved the first exercise.
pub fn begin(dir: &TestFolder, choice: &[&str]) {
    exits(0, dir.run(&[&["handout", "v1"], choice].concat()));
    copy(&dir.path("v1"), &dir.path("ana"));
    dir.write("ana/exercises/09_words/src/lib.rs", TOY_SOLUTION);
}

pub fn correct(dir: &TestFolder) {
    dir.edit(&format!("course/{TEST}"), "(2), 4", "(3), 6");
}

/// Every file, less the backups and what cargo keeps.
pub fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let skips = |name: &str| [".backups", "target", "Cargo.lock"].contains(&name);
    let entries = WalkDir::new(folder).into_iter();
    let entries = entries.filter_entry(|entry| !skips(&entry.file_name().to_string_lossy()));
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    let name =
        |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    files.map(|file| (name(file.path()), fs::read(file.path()).unwrap())).collect()
}

fn cargo_test(dir: &TestFolder, arguments: &[&str]) -> Run {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("update{}", arguments.len()));
    Run::of(&mut cargo(&dir.path("ana"), &target, &[&["test"], arguments].concat()))
}

/// Two assignments whose tests need `support` to have a constant of this name.
fn two_weeks(constant: &str) -> TestFolder {
    let dir = two_toys();
    dir.write("course/exercises/course.toml", dir.read("course/exercises/course.toml") + WEEKS);
    let manifest = "[package]\nname = \"support\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\
        [dependencies]\nkit = { path = \"../kit\" }\n";
    dir.write("course/exercises/support/Cargo.toml", manifest);
    dir.write("course/exercises/support/src/lib.rs", format!("pub const {constant}: i32 = 2;\n"));
    for name in [TOY, "10_again"] {
        let file = |file: &str| format!("course/exercises/{name}/{file}");
        dir.edit(&file("Cargo.toml"), "kit = {", "support = { path = \"../support\" }\nkit = {");
        let uses = format!("const _: i32 = support::{constant};\n");
        dir.write(&file("tests/visible.rs"), dir.read(&file("tests/visible.rs")) + &uses);
    }
    dir
}

#[test]
fn a_correction_arrives_and_the_work_stays() {
    let dir = two_toys();
    dir.write("course/exercises/fixtures/gone.txt", "1\n");
    dir.write("course/exercises/fixtures/mine.txt", "1\n");
    begin(&dir, &[]);
    exits(0, dir.run(&["handout", "again"]));
    assert!(tree(&dir.path("v1")) == tree(&dir.path("again")), "one handout, written twice");
    assert_has(exits(0, ana(&dir, &["update", "again"])), "Already up to date");
    dir.write("ana/exercises/fixtures/mine.txt", "2\n");
    for file in [TEST, "exercises/10_again/src/lib.rs", "README.md"].map(|f| format!("ana/{f}")) {
        dir.write(&file, format!("\u{feff}{}", dir.read(&file).replace('\n', "\r\n")));
    }
    dir.edit("ana/exercises/10_again/tests/visible.rs", "(2), 4", "(5), 10");
    exits(1, ana(&dir, &["pack", "before.zip"]));

    correct(&dir);
    dir.edit("course/exercises/10_again/tests/visible.rs", "(2), 4", "(4), 8");
    fs::remove_dir_all(dir.path("course/exercises/fixtures")).unwrap();
    for stub in [LIB, SECOND_LIB] {
        dir.edit(stub, "double {x}", "twice {x}");
    }
    exits(0, dir.run(&["handout", "v2"]));
    let files = tree(&dir.path("v2"));
    let names: Vec<_> = files.keys().map(|name| format!("week 1/{name}")).collect();
    let mut entries: Vec<_> =
        names.iter().zip(files.values()).map(|(n, c)| (&n[..], &c[..])).collect();
    entries.push(("__MACOSX/week 1/exercises/._course.toml", b"litter"));
    dir.write("v2.zip", crate::intake_common::zip(&entries));

    let text = exits(0, ana(&dir, &["update", "v2.zip"]));
    assert_eq!(dir.read("ana/exercises/09_words/src/lib.rs"), TOY_SOLUTION);
    assert!(
        text.lines().any(|line| line.starts_with("    +") && line.contains("twice {x}")),
        "{text}"
    );
    assert_has(&text, "10_again/tests/visible.rs stays, as you edited it");
    assert_has(dir.read("ana/exercises/10_again/tests/visible.rs"), "(5), 10");
    assert_has(dir.read("ana/exercises/10_again/src/lib.rs"), "twice {x}");
    assert_has(dir.read(&format!("ana/.backups/update-1/{TEST}.bak")), "(2), 4");
    assert!(!dir.path("ana/exercises/fixtures/gone.txt").exists());
    assert_eq!(dir.read("ana/exercises/fixtures/mine.txt"), "2\n");
    assert_has(exits(0, ana(&dir, &["update", "v2"])), "Already up to date");
    assert_has(exits(2, ana(&dir, &["update", "v1"])), "older than your");

    exits(0, ana(&dir, &["reset", "--given"]));
    assert_has(dir.read("ana/exercises/10_again/tests/visible.rs"), "(4), 8");
    let text = exits(1, ana(&dir, &["check"]));
    assert_has(&text, "1 of 2 exercises done");
    assert_has(
        dir.read("ana/README.md"),
        &format!("`{}`", &text.split("(handout ").nth(1).unwrap()[..8]),
    );
    exits(0, ana(&dir, &["pack", "after.zip"]));
    assert_has(dir.grade("before.zip"), "whose visible tests differ");
    assert_lacks(&dir.grade("after.zip").to_string(), "whose visible tests differ");
}

#[test]
#[ignore = "slow"]
fn week_two_leaves_week_one_working_with_its_own_support() {
    let dir = two_weeks("OLD");
    begin(&dir, &["--assignment", "week1"]);
    dir.write(
        "ana/Cargo.toml",
        dir.read("ana/Cargo.toml") + "# Mine.\n[profile.release]\nlto = true\n",
    );
    for file in ["support/src/lib.rs", "09_words/tests/visible.rs", "10_again/tests/visible.rs"] {
        dir.edit(&format!("course/exercises/{file}"), "OLD", "NEW");
    }
    exits(0, dir.run(&["handout", "v2", "--assignment", "week2"]));
    assert_has(exits(0, ana(&dir, &["update", "v2"])), "10_again   new");
    assert_has(exits(0, ana(&dir, &["update", "v2"])), "Already up to date");
    assert_has(dir.read("ana/Cargo.toml"), "# Mine.\n[profile.release]\nlto = true\n");
    assert_has(dir.read("ana/README.md"), "exercises/09_words/src/lib.rs");
    let text = exits(101, cargo_test(&dir, &["--locked"]));
    assert_has(&text, "ok  09_words\n not yet  10_again\n");
    assert_has(exits(0, ana(&dir, &["pack", "--assignment", "week1"])), "ready to hand in");

    exits(0, dir.run(&["handout", "v3", "--assignment", "week1"]));
    exits(0, ana(&dir, &["update", "v3"]));
    assert!(!dir.path("ana/exercises/kit/earlier").exists());
    exits(0, ana(&dir, &["pack", "--assignment", "week2"]));
    exits(0, ana(&dir, &["check", "9"]));
}

#[test]
#[ignore = "slow"]
fn a_handout_of_the_first_release_is_updated() {
    let dir = two_weeks("OLD");
    begin(&dir, &["--assignment", "week1"]);
    // That release had no list and no version, a store of the exercises alone, and other tools.
    for part in ["exercises/given.toml", "exercises/version.toml"] {
        fs::remove_file(dir.path("ana").join(part)).unwrap();
    }
    for part in [".stubs/kit", ".stubs/support", "exercises/kit/all_exercises"] {
        fs::remove_dir_all(dir.path("ana").join(part)).unwrap();
    }
    let members = "members = [\"exercises/09_words\", \".cargo/all_exercises\"]";
    let by_default = "default-members = [\".cargo/all_exercises\"]";
    dir.write(
        "ana/Cargo.toml",
        format!("[workspace]\nresolver = \"3\"\n{members}\n{by_default}\n"),
    );
    dir.write(
        "ana/exercises/course.toml",
        "format = 1\ntitle = \"Queens and Squares\"\nrust = \"1.95\"\n",
    );
    let gone =
        [".cargo/all_exercises/main.rs", "grader/src/main.rs", "exercises/kit/src/feedback.rs"];
    gone.iter().for_each(|file| dir.write(&format!("ana/{file}"), "// Release 0.1.0.\n"));
    dir.write("ana/grader/src/notes.txt", "mine");
    dir.write("ana/README.md", "My notes\n");
    copy(&dir.path("ana"), &dir.path("old"));

    for file in ["support/src/lib.rs", "09_words/tests/visible.rs", "10_again/tests/visible.rs"] {
        dir.edit(&format!("course/exercises/{file}"), "OLD", "NEW");
    }
    exits(0, dir.run(&["handout", "v2", "--assignment", "week2"]));
    let mut update = command(&dir, "../ana", &["update", "."]);
    assert_has(exits(0, Run::of(update.current_dir(dir.path("v2")))), "did not record");
    assert!(!gone.iter().any(|file| dir.path("ana").join(file).exists()));
    assert_eq!(dir.read("ana/grader/src/notes.txt"), "mine");
    assert_eq!(dir.read("ana/README.md"), "My notes\n");
    assert_has(exits(1, ana(&dir, &["check"])), "1 of 2 exercises done");
    assert_has(exits(101, cargo_test(&dir, &[])), "ok  09_words\n not yet  10_again\n");
    assert_has(exits(2, ana(&dir, &["update", "old"])), "older handout");
}

#[test]
fn a_correction_through_git_is_not_undone() {
    let dir = two_toys();
    let git = |folder: &str, arguments: &[&str]| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", &format!("user.email={folder}@example.org")]);
        exits(0, Run::of(git.args(arguments).current_dir(dir.path(folder))))
    };
    let commit = |folder| [git(folder, &["add", "-A"]), git(folder, &["commit", "-m", "Work"])];
    exits(0, dir.run(&["handout", "shared"]));
    git("shared", &["init"]);
    commit("shared");
    git("", &["clone", "shared", "ana"]);
    dir.write("ana/exercises/09_words/src/lib.rs", TOY_SOLUTION);
    commit("ana");

    correct(&dir);
    exits(0, dir.run(&["handout", "v2"]));
    exits(0, Run::of(&mut command(&dir, "shared", &["update", "v2"])));
    commit("shared");
    git("ana", &["pull", "--no-rebase", "--no-edit"]);
    exits(0, ana(&dir, &["check", "9"]));

    dir.edit(&format!("shared/{TEST}"), "(3), 6", "(4), 8");
    commit("shared");
    git("ana", &["pull", "--no-rebase", "--no-edit"]);
    exits(0, ana(&dir, &["check", "9"]));

    dir.edit(&format!("ana/{TEST}"), "(4), 8", "(5), 10");
    commit("ana");
    assert_has(exits(1, ana(&dir, &["check", "9"])), "has been changed");
}

#[test]
fn a_correction_that_is_copied_in_is_not_undone() {
    let dir = two_toys();
    begin(&dir, &[]);
    correct(&dir);
    exits(0, dir.run(&["handout", "v2"]));
    dir.write(&format!("ana/{TEST}"), dir.read(&format!("v2/{TEST}")));
    assert_has(exits(1, ana(&dir, &["check", "9"])), "instructor's correction, keep it");
    dir.write("ana/exercises/given.toml", dir.read("v2/exercises/given.toml"));
    exits(0, ana(&dir, &["reset", "--given"]));
    exits(0, ana(&dir, &["check", "9"]));
}
