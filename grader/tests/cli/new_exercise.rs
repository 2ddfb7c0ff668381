//! `grader new`, and an instructor's first changes to the exercise that it writes.

use crate::common::*;
use crate::student_common::*;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const NAME: &str = "09_knights_tour";
const CAUSES: &str = "course/exercises/09_knights_tour/causes.toml";
const JUDGE: &str = "course/exercises/09_knights_tour/tests/judge/mod.rs";
const MISTAKES: &str = "course/solutions/09_knights_tour/catalogue/mistakes.toml";
const SUMMARY: &str = "course/book/src/SUMMARY.md";

/// The toy course with a book, and with the example in the toy's place.
pub fn with_example() -> TestFolder {
    let dir = TestFolder::toy();
    dir.write(SUMMARY, "# Summary\n");
    for part in ["exercises", "solutions"] {
        let folder = dir.path("course").join(part);
        fs::rename(folder.join(TOY), folder.join("08_words")).unwrap();
    }
    exits(0, dir.run(&["new", "knights_tour"]));
    for part in ["exercises", "solutions"] {
        fs::remove_dir_all(dir.path("course").join(part).join("08_words")).unwrap();
    }
    dir
}

/// Runs `cargo test` in one exercise of the handout in `out`.
pub fn cargo_test(dir: &TestFolder, exercise: &str) -> Run {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("new").join(exercise);
    Run::of(&mut cargo(&dir.path("out/exercises").join(exercise), &target, &["test", "--locked"]))
}

fn everything(dir: &TestFolder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = WalkDir::new(dir.path("course")).into_iter().map(|e| e.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

#[test]
fn a_new_exercise_verifies_hands_out_and_grades() {
    let dir = TestFolder::real(&["2"]);
    let said = exits(0, dir.run(&["new", "rook-walk2"]));
    assert_has(&said, "exercises/09_rook_walk2/src/lib.rs");
    assert_lacks(&said, "chapter");
    assert_has(dir.read("course/exercises/course.toml"), "set = [\"2\", \"09_rook_walk2\"]");
    let locked = ["tree", "--locked", "--offline", "--depth=0"];
    exits(0, Run::of(&mut cargo(&dir.path("course/exercises"), &dir.path("target"), &locked)));

    dir.edit("course/exercises/course.toml", "[\"2\", ", "[");
    assert_has(exits(0, dir.run(&["verify"])), "09_rook_walk2: ok (4 tests, 100 points");
    let solution = dir.read("course/solutions/09_rook_walk2/src/lib.rs");
    assert_eq!(dir.grade_source("09_rook_walk2", solution)["score"], 100);
    exits(0, dir.run(&["handout", "out"]));
    assert!(dir.path("out/exercises/09_rook_walk2/tests/edges.txt").exists());
    for unused in ["fixtures", "support", "console.rs"] {
        assert!(!dir.path("out/exercises").join(unused).exists(), "{unused}");
    }
}

#[test]
fn the_courses_lists_keep_their_form() {
    let dir = TestFolder::toy();
    let book =
        "\u{feff}# Summary\r\n\r\n* [Rust](rust.md)\r\n  * [More](more.md)\r\n* [Words](w.md)";
    dir.write(SUMMARY, book);
    let settings =
        "\u{feff}format = 1\r\ntitle = 'T'\r\nrust = '1.95'\r\nset = [\r\n '9', # mine\r\n]";
    dir.write("course/exercises/course.toml", settings);
    dir.write(
        "course/Cargo.toml",
        "[workspace]\nmembers = ['solutions/1*']\nexclude = ['exercises']",
    );
    exits(0, dir.run(&["new", "12-first"]));
    let in_root = |arguments| cargo(&dir.path("course"), &dir.path("target"), arguments);
    exits(0, Run::of(&mut in_root(&["generate-lockfile", "--offline"])));
    exits(0, dir.run(&["new", "second"]));
    exits(0, Run::of(&mut in_root(&["tree", "--locked", "--offline", "--depth=0"])));

    let chapters = "(more.md)\r\n* [First](first.md)\r\n* [Second](second.md)";
    assert_eq!(dir.read(SUMMARY), book.replace("(more.md)", chapters));
    let set = settings.replace("'9'", "'9', \"12_first\", \"13_second\"");
    assert_eq!(dir.read("course/exercises/course.toml"), set);
}

#[test]
fn a_bad_name_or_a_failure_changes_nothing() {
    let dir = TestFolder::toy();
    copy(&repository().join("exercises/Cargo.lock"), &dir.path("course/exercises/Cargo.lock"));
    dir.write(SUMMARY, "# Summary\n");
    dir.write("course/book/src/my-page.md", "mine");
    dir.write("course/solutions/03_draft/notes.txt", "mine");
    // It is the last file to be changed.
    dir.write("course/Cargo.lock", b"\xff");
    let before = everything(&dir);
    for (names, said) in [
        (
            &["", "12", "12_", "Tour", "a b", "../up", "a/b", "é", "1st", &"a".repeat(99)][..],
            "no name",
        ),
        (&["fn", "self", "crate", "10_async"], "keyword"),
        (&["kit", "support", "api", "std", "core", "test", "gen", "similar"], "already uses"),
        (&["words", "10-words", "build_words", "draft", "9_tour", "03_tour"], "is taken by"),
        (&["my_page"], "book/src/my-page.md exists"),
        (&["tour"], "cannot read Cargo.lock"),
    ] {
        for name in names {
            assert_has(exits(2, dir.run(&["new", name])), said);
        }
        assert!(everything(&dir) == before, "{names:?}");
    }
    fs::remove_dir_all(dir.path("course/solutions")).unwrap();
    assert_has(exits(2, dir.run(&["new", "tour"])), "instructor's copy");
}

#[test]
#[ignore = "slow"]
fn an_edit_and_a_sentence_diagnose_an_answer_that_is_written_differently() {
    let dir = with_example();
    let answer = "pub fn knight_moves(n: usize, row: usize, column: usize) -> Vec<(usize, usize)> {
        let down = [(1, -2), (1, 2), (2, -1), (2, 1)].into_iter();
        let ends = down.filter_map(|(r, c)| Some((row + r, column.checked_add_signed(c)?)));
        ends.filter(|&(r, c)| r < n && c < n).collect()
    }";
    let sentence = "The knight never moves up.";
    let feedback =
        || tests_of(&dir.grade_source(NAME, answer), "knight_moves")[0]["feedback"].to_string();
    assert_has(feedback(), "this one is missing:\\n");
    assert_has(feedback(), "- (0, 1)");
    assert_lacks(&feedback(), "cause:");

    let mistake = "[[mistake]]\nname = 'down'\nfunction = 'knight_moves'\ncause = 'only-down'\n\
                   edits = [['for r in 0..n', 'for r in row..n']]";
    dir.write(MISTAKES, dir.read(MISTAKES) + mistake);
    dir.write(CAUSES, format!("{}[only-down]\nsentence = '{sentence}'", dir.read(CAUSES)));
    assert_has(exits(1, dir.run(&["verify"])), "signatures.txt:1: it is out of date");
    exits(0, dir.run(&["record"]));
    exits(0, dir.run(&["verify"]));
    assert_has(feedback(), sentence);

    exits(0, dir.run(&["handout", "out"]));
    dir.write(&format!("out/exercises/{NAME}/src/lib.rs"), answer);
    let said = exits(101, cargo_test(&dir, NAME));
    assert_has(&said, sentence);
    assert_has(&said, ". . N . .");
}

#[test]
fn stale_answers_idle_rules_and_unused_sentences_fail_verify() {
    let dir = with_example();
    dir.edit(JUDGE, "&[(\"off-the-board\"", "&[(\"never\", |_, _| false), (\"off-the-board\"");
    dir.write(CAUSES, dir.read(CAUSES) + "[never]\nsentence = 'No.'\n[spare]\nsentence = 'No.'");
    let said = exits(1, dir.run(&["verify"]));
    assert_has(&said, "no answer in the catalogue triggers the rule never");
    assert_has(&said, "causes.toml:9: no mistake and no rule has the cause spare");

    dir.edit("course/solutions/09_knights_tour/src/lib.rs", "push((r, c))", "push((c, r))");
    assert_has(exits(1, dir.run(&["verify"])), "answers.txt:1: it is out of date");
}

#[test]
fn every_rule_that_falsely_fits_a_mistake_is_reported() {
    let dir = with_example();
    let rules =
        "&[(\"small\", |c, _| c.input.0 < 12), (\"large\", |c, _| c.input.0 == 12), (\"off-";
    dir.edit(JUDGE, "&[(\"off-", rules);
    let said = exits(1, dir.run(&["verify"]));
    for rule in ["small", "large"] {
        let line = format!("\"one row too many\" fits the rule {rule} ");
        assert_eq!(said.matches(&line).count(), 1, "{said}");
    }
}
