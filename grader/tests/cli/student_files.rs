//! `reset` and `pack`, which must never lose anybody's work.

use crate::common::*;
use crate::student_common::*;
use std::fs::{self, File};

#[test]
fn reset_restores_the_stub_and_keeps_every_backup() {
    let dir = toy_handout();
    let manifest = dir.read(MANIFEST);
    dir.write(SECOND_LIB, "// another exercise");
    dir.write(MANIFEST, format!("{manifest}\n[dependencies]\nrand = \"0.9\"\n"));
    dir.write("course/exercises/09_words/src/parts/two.rs", "// a module");
    for attempt in ["// first", "// second"] {
        dir.write(LIB, attempt);
        assert_has(exits(0, dir.run(&["reset", "9"])), ".backups/09_words-");
        assert_eq!(dir.read(LIB), TOY_STUB);
    }
    assert_eq!(dir.read("course/.backups/09_words-1/src/lib.rs.bak"), "// first");
    assert_eq!(dir.read("course/.backups/09_words-1/src/parts/two.rs.bak"), "// a module");
    assert_eq!(dir.read("course/.backups/09_words-2/src/lib.rs.bak"), "// second");
    assert_eq!(dir.read(MANIFEST), manifest);
    assert_eq!(dir.read(SECOND_LIB), "// another exercise");
    assert_has(exits(0, dir.run(&["reset", "9"])), "already");

    fs::remove_dir_all(dir.path("course/exercises/09_words/src")).unwrap();
    exits(0, dir.run(&["reset", "9"]));
    assert_eq!(dir.read(LIB), TOY_STUB);
}

#[test]
fn reset_changes_nothing_without_a_backup_or_a_stub() {
    let dir = toy_handout();
    dir.write(LIB, "// my work");
    dir.write("course/.backups", "a file in the way");
    assert_has(exits(2, dir.run(&["reset", "9"])), "backup");
    assert_eq!(dir.read(LIB), "// my work");

    let dir = TestFolder::toy();
    dir.write(LIB, "// my work");
    assert_has(exits(2, dir.run(&["reset", "9"])), "git stash");
    assert_eq!(dir.read(LIB), "// my work");
}

#[test]
fn stubs_and_backups_are_not_taken_for_work() {
    let dir = toy_handout();
    dir.write(LIB, toy_with_double("x"));
    exits(0, dir.run(&["reset", "9"]));
    dir.write(LIB, TOY_SOLUTION);
    fs::rename(dir.path("course"), dir.path("ana")).unwrap();
    fs::rename(dir.path("instructor"), dir.path("course")).unwrap();
    assert_eq!(dir.grade("ana")["submissions"][0]["score"], 10);
}

fn names_in(dir: &TestFolder, zip: &str) -> Vec<String> {
    let mut archive = zip::ZipArchive::new(File::open(dir.path(zip)).unwrap()).unwrap();
    (0..archive.len()).map(|i| archive.by_index(i).unwrap().name().unwrap().into()).collect()
}

#[test]
fn pack_holds_the_sources_and_says_what_is_unfinished() {
    let dir = two_toys();
    dir.write(
        LIB,
        format!("mod two;\n{}", TOY_STUB.replace("todo!(\"double {x}\")", "two::TWO * x")),
    );
    dir.write("course/exercises/09_words/src/two.rs", "pub const TWO: i32 = 2;");
    dir.write("course/exercises/09_words/src/.lib.rs.swp", "an editor's file");
    let text = exits(0, dir.run(&["pack"]));
    assert_has(&text, "to write  shout");
    assert_has(&text, "2 exercises unfinished");
    let wanted = ["09_words/src/lib.rs", "09_words/src/two.rs", "10_again/src/lib.rs"];
    assert_eq!(
        names_in(&dir, "course/submission.zip"),
        wanted.map(|name| format!("exercises/{name}"))
    );
    assert_eq!(dir.grade("course/submission.zip")["submissions"][0]["score"], 5);
}

#[test]
fn pack_leaves_out_a_spare_copy_and_keeps_every_file_in_use() {
    let dir = two_toys();
    let src = "course/exercises/09_words/src";
    dir.write(LIB, "mod a;\nmod b;\npub use a::double;\npub use b::shout;\n");
    dir.write(&format!("{src}/a.rs"), toy_with_double("include_str!(\"two\").len() as i32 * x"));
    dir.write(&format!("{src}/b/mod.rs"), TOY_SOLUTION);
    dir.write(&format!("{src}/two"), "..");
    dir.write(&format!("{src}/lib_old.rs"), toy_with_double("x"));
    assert_has(exits(0, dir.run(&["pack"])), "Left out 09_words/src/lib_old.rs");
    assert_eq!(dir.grade("course/submission.zip")["submissions"][0]["score"], 10);
}

#[test]
fn pack_warns_of_a_zero_but_still_hands_in_the_rest() {
    let dir = two_toys();
    dir.write(LIB, TOY_SOLUTION);
    dir.write(SECOND_LIB, "pub fn double(");
    assert_has(exits(1, dir.run(&["pack", "ana.zip"])), "10_again may score 0");
    assert_eq!(dir.grade("ana.zip")["submissions"][0]["score"], 10);
}

#[test]
fn pack_follows_the_set_and_replaces_only_its_own_zip() {
    let dir = two_toys();
    exits(0, dir.run(&["pack", "ana.zip"]));
    let settings = "course/exercises/course.toml";
    dir.write(settings, dir.read(settings) + "set = [\"10\"]\n");
    exits(0, dir.run(&["pack", "ana.zip"]));
    assert_eq!(names_in(&dir, "ana.zip"), ["exercises/10_again/src/lib.rs"]);

    dir.write("essay.txt", "my essay");
    zip::ZipWriter::new(File::create(dir.path("other.zip")).unwrap()).finish().unwrap();
    for name in ["essay.txt", "other.zip"] {
        let before = fs::read(dir.path(name)).unwrap();
        assert_has(exits(2, dir.run(&["pack", name])), "did not write it");
        assert_eq!(fs::read(dir.path(name)).unwrap(), before);
    }
}
