//! What the handout holds, what it must never hold, and a student's whole way through it.

use crate::common::*;
use crate::student_common::*;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// Every file under `folder` as text, by its path there.
fn texts(folder: &Path) -> BTreeMap<String, String> {
    let entries = WalkDir::new(folder).into_iter().filter_entry(|e| e.file_name() != "target");
    let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let read = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
        (name, String::from_utf8_lossy(&fs::read(entry.path()).unwrap()).into_owned())
    };
    files.map(read).collect()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn code_of(text: &str) -> String {
    text.lines().filter(|line| !line.trim().starts_with("//")).map(squeezed).collect()
}

/// The real course, in place, so that the book's tools need not be built again.
#[test]
#[ignore = "slow"]
fn the_real_handout_has_the_book_and_no_secret() {
    let dir = TestFolder::toy();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_grader"));
    command.arg("handout").arg(dir.path("out")).env("GRADER_CACHE", cache());
    exits(0, Run::of(command.current_dir(repository())));
    let handout = texts(&dir.path("out"));

    assert_has(&handout["README.md"], "book/book/index.html");
    assert!(handout.contains_key("book/book/manual/students.html"));
    for path in handout.keys() {
        let words =
            ["solutions/", "hidden", "catalogue", "sample-class", "instructors", "book/src"];
        assert!(!words.iter().any(|word| path.contains(word)), "{path}");
    }

    let everything = squeezed(&handout.values().cloned().collect::<Vec<_>>().join("\n"));
    let (mut secrets, mut leaks) = (0, Vec::new());
    let mut look_for = |secret: &str, path: &str| {
        secrets += 1;
        if everything.contains(&squeezed(secret)) {
            leaks.push(format!("from {path}: {secret}"));
        }
    };
    for (path, text) in texts(&repository().join("solutions")) {
        if path.starts_with("fixtures/") && path.ends_with(".txt") {
            look_for(&text, &path);
        }
        let (exercise, rest) = path.split_once('/').unwrap();
        let Some(stub) = handout.get(&format!("exercises/{exercise}/src/lib.rs")) else { continue };
        // An item or a catalogue's entry runs from one empty line to the next.
        let is_given = |item: &str| code_of(stub).contains(&code_of(item));
        let has_substance =
            |item: &&str| item.lines().filter(|l| !l.starts_with("use ")).count() > 2;
        if rest != "Cargo.toml" {
            let items = text.split("\n\n").filter(has_substance).filter(|item| !is_given(item));
            items.for_each(|item| look_for(item, &path));
        }
    }
    // Whole words, as a visible test's name may begin with a hidden one's.
    let words: BTreeSet<_> = everything.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    for (path, text) in texts(&repository().join("exercises")) {
        if path.ends_with("/exercise.toml") {
            let settings: toml::Table = text.parse().unwrap();
            let hidden = settings["points"]["hidden"].as_table().unwrap();
            let leaked = hidden.keys().filter(|name| words.contains(name.as_str()));
            leaks.extend(leaked.map(|name| format!("from {path}: {name}")));
        }
    }
    assert!(leaks.is_empty(), "{}", leaks.join("\n"));
    assert!(secrets > 100, "only {secrets} secrets were looked for");

    let versions = |lock: &str| -> BTreeSet<String> {
        let lock: toml::Table = lock.parse().unwrap();
        let packages = lock["package"].as_array().unwrap().iter();
        packages.filter_map(|package| Some(package.get("checksum")?.to_string())).collect()
    };
    let ours = versions(&fs::read_to_string(repository().join("Cargo.lock")).unwrap());
    let theirs = versions(&handout["Cargo.lock"]);
    assert!(theirs.is_subset(&ours) && theirs.len() < ours.len());
}

#[test]
#[ignore = "slow"]
fn from_the_handout_to_full_marks() {
    let set = ["02_queens", "06_siamese"];
    let dir = TestFolder::real(&set);
    for part in ["grader/core", "Cargo.lock"] {
        copy(&repository().join(part), &dir.path("course").join(part));
    }
    assert_has(exits(0, dir.run(&["handout", "ana"])), "no book");
    // Kept between runs, so that the grader's dependencies are built once.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("handout");
    let student = |folder: &str, arguments: &[&str]| {
        let run = Run::of(&mut cargo(&dir.path("ana").join(folder), &target, arguments));
        assert_lacks(&run.stderr, "warning");
        run
    };

    let text = exits(101, student("", &["test", "--locked"]));
    assert_has(&text, "not started  diagonals");
    assert_has(&text, "not yet  02_queens\n not yet  06_siamese\n");
    assert_has(exits(1, student("exercises/06_siamese/src", &["grader", "check"])), "> 06_siamese");
    assert_lacks(&exits(0, student("", &["grader", "--help"])), "handout");

    fs::remove_dir_all(dir.path("ana/exercises/02_queens")).unwrap();
    assert_has(exits(1, student("", &["grader", "pack"])), "exercises/02_queens is missing");
    exits(0, student("", &["grader", "reset", "2"]));

    for name in set {
        let solution = dir.read(&format!("course/solutions/{name}/src/lib.rs"));
        dir.write(&format!("ana/exercises/{name}/src/lib.rs"), solution);
    }
    assert_has(exits(0, student("", &["test"])), "ok  02_queens\n      ok  06_siamese\n");
    assert_has(exits(0, student("", &["grader", "check"])), "2 of 2 exercises done");
    assert_has(exits(0, student("exercises", &["grader", "pack"])), "ready to hand in");

    let result = &dir.grade("ana/submission.zip")["submissions"][0];
    assert_eq!((&result["score"], &result["max_score"]), (&200.into(), &200.into()));
}

#[test]
fn only_listed_files_of_set_exercises_go_out() {
    let dir = two_toys();
    let settings = "course/exercises/course.toml";
    dir.write(settings, dir.read(settings) + "set = [\"9\"]\n");
    for stray in [
        "notes.md",
        "exercises/answers.rs",
        "exercises/kit/notes.txt",
        "exercises/09_words/answer.rs",
        "exercises/09_words/src/lib.rs.orig",
        "exercises/09_words/src/my_try.rs",
        "exercises/09_words/tests/hidden.rs",
        "exercises/09_words/tests/old/lib.rs",
        "exercises/fixtures/unused.txt",
        "exercises/support/src/lib.rs",
        "exercises/09_words/target/debug/words.rs",
    ] {
        dir.write(&format!("course/{stray}"), "// SECRET");
    }
    dir.write(LIB, format!("pub mod given;\n{TOY_STUB}"));
    dir.write("course/exercises/09_words/src/given.rs", "pub const TWO: i32 = 2;\n");

    assert_has(exits(0, dir.run(&["handout", "new/out"])), "no `cargo grader` commands");
    let handout = texts(&dir.path("new/out"));
    assert!(handout.contains_key("exercises/09_words/src/given.rs"));
    for (path, text) in &handout {
        for secret in ["SECRET", "10_again", "negative_numbers", "points.hidden"] {
            assert_lacks(&format!("{path}\n{text}"), secret);
        }
    }
}

#[test]
fn an_exercise_that_was_tried_in_place_is_refused() {
    let dir = two_toys();
    for (source, sign) in [
        (TOY_SOLUTION.to_owned(), "`double` holds more"),
        (TOY_STUB.replace("    todo!(\"double", "    let y = 2 * x;\n    todo!(\"{y}"), "`double`"),
        (format!("{TOY_STUB}fn twice(x: i32) -> i32 {{ 2 * x }}\n"), "`twice` is never used"),
        (format!("{TOY_STUB}// fn twice(x: i32) -> i32 {{ 2 * x }}\n"), "commented out"),
        (
            format!("mod a {{ {TOY_SOLUTION} }}\npub use a::*;").replace("\npub fn", " pub fn"),
            "`double` holds more",
        ),
    ] {
        dir.write(LIB, source);
        let text = exits(2, dir.run(&["handout", "out"]));
        assert_has(&text, "exercises/09_words/src is no longer a stub");
        assert_has(&text, sign);
        assert!(!dir.path("out").exists());
    }
}

#[test]
fn nothing_is_overwritten_or_left_half_made() {
    let dir = two_toys();
    dir.write("taken/README.md", "mine");
    for name in ["taken", "taken/README.md"] {
        assert_has(exits(2, dir.run(&["handout", name])), "already exists");
    }
    assert_eq!(texts(&dir.path("taken")), [("README.md".into(), "mine".into())].into());

    dir.write("clone/.git/HEAD", "mine");
    exits(0, dir.run(&["handout", "clone"]));
    assert_eq!(dir.read("clone/.git/HEAD"), "mine");
    assert_eq!(dir.read("clone/exercises/09_words/src/lib.rs"), TOY_STUB);

    // The book is the last step, and this one cannot be built.
    dir.write("course/Cargo.toml", "[workspace]\n");
    dir.write("course/book/Cargo.toml", "");
    assert_has(exits(2, dir.run(&["handout", "deep/out"])), "cannot build the book");
    let left = dir.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(left.collect::<BTreeSet<_>>(), ["clone", "course", "taken"].map(Into::into).into());
}
