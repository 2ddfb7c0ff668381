//! `update` refuses what it should not take, stays in its folder, and survives a kill.

use crate::common::*;
use crate::intake_common::zip;
use crate::student_common::*;
use crate::student_update::*;
use std::process::Stdio;

#[test]
fn what_is_no_newer_handout_is_refused() {
    let dir = two_toys();
    begin(&dir, &[]);
    for name in ["other", "partial", "used"] {
        copy(&dir.path("v1"), &dir.path(name));
    }
    dir.edit("other/exercises/course.toml", "Queens", "Knights");
    std::fs::remove_file(dir.path("partial").join(TEST)).unwrap();
    dir.write("used/exercises/09_words/src/lib.rs", TOY_SOLUTION);
    dir.write("notes/essay.txt", "words");
    dir.write("up.zip", zip(&[("exercises/course.toml", b""), ("../outside.txt", b"")]));
    copy(&dir.path("v1"), &dir.path("large"));
    std::fs::File::create(dir.path("large/film")).unwrap().set_len(200_000_001).unwrap();
    let before = tree(&dir.path("ana"));
    for (path, cause) in [
        ("notes", "no handout"),
        ("notes/essay.txt", "no zip"),
        ("other", "another course"),
        ("partial", "not whole"),
        ("used", "somebody has worked"),
        ("ana", "--course"),
        ("course", "instructor's own"),
        ("up.zip", "leads out"),
        ("large", "200 MB"),
    ] {
        assert_has(exits(2, ana(&dir, &["update", path])), cause);
    }
    assert!(tree(&dir.path("ana")) == before && !dir.path("ana/.backups").exists());
    assert_has(exits(2, dir.run(&["update", "v1"])), "instructor's own");
}

#[cfg(unix)]
#[test]
fn no_link_is_written_through() {
    use std::os::unix::fs::symlink;
    let dir = two_toys();
    begin(&dir, &[]);
    correct(&dir);
    exits(0, dir.run(&["handout", "v2"]));
    std::fs::rename(dir.path("ana/exercises/09_words/tests"), dir.path("outside")).unwrap();
    symlink(dir.path("outside"), dir.path("ana/exercises/09_words/tests")).unwrap();
    assert_has(exits(0, ana(&dir, &["update", "v2"])), "tests is a link");
    assert_has(dir.read("outside/visible.rs"), "(2), 4");
    symlink(dir.path("outside"), dir.path("v2/more")).unwrap();
    assert_has(exits(2, ana(&dir, &["update", "v2"])), "more is a link");
}

#[test]
fn a_killed_update_is_finished_by_the_next() {
    let dir = two_toys();
    // A stand-in for the students' grader, which builds only if all its files are of one version.
    let tools = |version: &str| {
        let core = |file: &str, text: &str| dir.write(&format!("course/grader/core/{file}"), text);
        core("Cargo.toml", "[package]\nname = 'grader_core'\nedition = '2024'\n");
        let mut library = "pub mod cli { pub fn for_students() -> std::process::ExitCode \
            { 0.into() } }"
            .to_owned();
        for n in 0..200 {
            core(&format!("src/m{n}.rs"), &format!("pub fn {version}() {{}}"));
            library += &format!("pub mod m{n}; const _: fn() = m{n}::{version};");
        }
        core("src/lib.rs", &library);
    };
    tools("old");
    begin(&dir, &[]);
    tools("new");
    correct(&dir);
    exits(0, dir.run(&["handout", "v2"]));
    copy(&dir.path("ana"), &dir.path("whole"));
    exits(0, Run::of(&mut command(&dir, "whole", &["update", "v2"])));

    let mut unfinished = 0;
    let signs = [".update", ".backups", ".update/steps.json", "grader/core/src/m100.rs"];
    for (index, sign) in signs.into_iter().enumerate() {
        let name = &format!("killed{index}");
        copy(&dir.path("ana"), &dir.path(name));
        let sign = dir.path(name).join(sign);
        let mut child =
            command(&dir, name, &["update", "v2"]).stdout(Stdio::null()).spawn().unwrap();
        let is_waiting =
            || !sign.exists() || std::fs::read(&sign).is_ok_and(|it| it == b"pub fn old() {}");
        while is_waiting() && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        let (inside, target) = (dir.path(name).join("exercises"), dir.path(name).join("target"));
        exits(0, Run::of(&mut cargo(&inside, &target, &["grader"])));
        if dir.path(name).join(".update/steps.json").exists() {
            unfinished += 1;
            assert_has(exits(2, Run::of(&mut command(&dir, name, &["check"]))), "not finished");
        }
        exits(0, Run::of(&mut command(&dir, name, &["update", "v2"])));
        assert!(tree(&dir.path(name)) == tree(&dir.path("whole")), "killed at {sign:?}");
    }
    assert!(unfinished > 0);
}
