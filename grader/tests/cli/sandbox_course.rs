//! The whole course is out of a submission's reach wherever it lies, or nothing is graded.

use crate::common::*;
use crate::sandbox_hosts::{Host, set_mode};
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

const GRADE: &[&str] = &["grade", "class", "--format=json", "--no-cache"];
const SAMPLE: &str = "grader/sample-class/ana/09_words/src/lib.rs";

fn dir() -> TestFolder {
    let dir = TestFolder::toy();
    dir.write(&format!("course/{SAMPLE}"), TOY_SOLUTION);
    dir.write("home/.profile", "");
    dir.submit("ana", TOY, toy_with_double("x + x"));
    dir
}

#[track_caller]
fn assert_refused(grader: &mut Command, words: &str) {
    let run = Run::of(grader);
    assert_eq!(run.code, Some(2), "{}", run.stderr);
    assert_has(run.stderr, words);
}

#[test]
#[ignore = "needs root"]
fn as_root_closing_the_solutions_is_not_enough() {
    let dir = dir();
    let mut grader = Host::ClosedFolders.grader(&dir, GRADE);
    set_mode(&dir.path("course/solutions"), 0o700);
    for mode in [0o755, 0o711] {
        set_mode(&dir.path("course"), mode);
        assert_refused(&mut grader, &format!("could read {};", dir.path("course").display()));
    }
}

#[test]
#[ignore = "needs root"]
fn as_root_a_part_that_a_link_leads_to_must_be_closed_too() {
    let dir = dir();
    dir.write("course/target/debug/build.log", "");
    dir.write("course/book/src/instructors.md", "");
    let mut grader = Host::ClosedFolders.grader(&dir, GRADE);
    for part in ["grader/sample-class", "solutions/09_words/tests/hidden.rs", "book", "target"] {
        let (inside, outside) = (dir.path("course").join(part), dir.path(&part.replace('/', "-")));
        fs::rename(&inside, &outside).unwrap();
        symlink(&outside, &inside).unwrap();
        assert_refused(&mut grader, &format!("could read {};", outside.display()));
        set_mode(&outside, 0o700);
    }
    // A student's link is no part of the course, even in a class that was unpacked there.
    fs::create_dir(dir.path("course/class")).unwrap();
    symlink(dir.path("rust"), dir.path("course/class/link")).unwrap();
    assert_eq!(student(&Run::of(&mut grader).json(), "ana")["score"], 10);
}

#[test]
#[ignore = "needs root and the right to mount"]
fn as_root_with_mounts_a_course_among_the_libraries_is_refused_behind_every_wall() {
    let dir = dir();
    let mut grader = Host::ClosedFolders.grader(&dir, GRADE);
    // The toolchain's libraries are open to the compiler in the same way as /usr/lib.
    let place = dir.path("rust/lib/course");
    fs::rename(dir.path("course"), &place).unwrap();
    symlink(&place, dir.path("course")).unwrap();
    for mode in [0o755, 0o711] {
        set_mode(&place, mode);
        let run = Run::of(grader.env("GRADER_SANDBOX_WITHOUT", ""));
        assert_eq!(run.code, Some(2), "{}", run.stderr);
        for wall in ["landlock", "namespaces", "closed-folders"] {
            assert_has(
                &run.stderr,
                &format!("{wall}: a submission could read {};", place.display()),
            );
        }
    }
}

#[test]
#[ignore = "needs root and the right to mount"]
fn as_root_with_mounts_what_a_job_needs_may_lie_in_the_course() {
    let dir = dir();
    dir.submit("copies", TOY, format!("include!({:?});", dir.path("course").join(SAMPLE)));
    let mut grader = Host::ClosedFolders.grader(&dir, GRADE);
    fs::create_dir(dir.path("course/tmp")).unwrap();
    grader.env("TMPDIR", dir.path("course/tmp")).env("GRADER_CACHE", dir.path("course/cache"));
    assert_refused(
        &mut grader,
        "course/tmp is closed to other users; name an open folder in TMPDIR",
    );

    fs::rename(dir.path("rust"), dir.path("course/rust")).unwrap();
    grader.env("RUSTC", dir.path("course/rust/bin/rustc"));
    assert_refused(
        &mut grader,
        "course/rust/lib is closed to other users; put it in an open place",
    );

    for others in ["namespaces,closed-folders", "landlock,closed-folders"] {
        let results = Run::of(grader.env("GRADER_SANDBOX_WITHOUT", others)).json();
        assert_eq!(["ana", "copies"].map(|name| &student(&results, name)["score"]), [10, 0]);
    }
}
