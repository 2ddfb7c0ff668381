//! A handout has all that its exercises need, or `verify` and `handout` both refuse it.

use crate::common::*;
use crate::new_exercise::{cargo_test, with_example};
use crate::student_common::*;

const VISIBLE: &str = "course/exercises/09_words/tests/visible.rs";
const HIDDEN: &str = "course/solutions/09_words/tests/hidden.rs";

#[track_caller]
fn assert_both_refuse(dir: &TestFolder, parts: &[&str]) {
    for said in [exits(1, dir.run(&["verify"])), exits(2, dir.run(&["handout", "out"]))] {
        parts.iter().for_each(|part| assert_has(said.replace('\\', "/"), part));
    }
    assert!(!dir.path("out").exists());
}

const MOVES: &str = "const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];\n";
const GIVEN: &str = "/// Whether the square is on a board of `n` rows.
pub fn is_on_board(n: usize, (row, column): (i32, i32)) -> bool {
    (0..n as i32).contains(&row) && (0..n as i32).contains(&column)
}\n";
const SEARCH: &str = "pub fn tour(n: usize) -> Option<Vec<(i32, i32)>> {
    let mut path = vec![(0, 0)];
    extend(n, &mut path).then_some(path)
}
fn extend(n: usize, path: &mut Vec<(i32, i32)>) -> bool {
    let (row, column) = path[path.len() - 1];
    for next in MOVES.map(|(down, right)| (row + down, column + right)) {
        if is_on_board(n, next) && !path.contains(&next) {
            path.push(next);
            if extend(n, path) { return true; }
            path.pop();
        }
    }
    path.len() == n * n
}\n";
const JUDGES: &str = "use kit::{Case, Cause, Evidence, Judge};
pub struct Tour;
impl Judge for Tour {
    const FUNCTION: &'static str = \"tour\";
    const SECTION: &'static str = \"rust.html#a-knights-tour\";
    type Input = usize;
    type Output = Option<Vec<(i32, i32)>>;
    type Wanted = bool;
    fn is_right(case: &Case<Self>) -> bool {
        let Some(path) = &case.got else { return !case.wanted };
        let squares: std::collections::BTreeSet<_> = path.iter().collect();
        squares.len() == case.input * case.input && path.len() == squares.len()
            && path.windows(2).all(|two| MOVES.contains(&(two[1].0 - two[0].0, two[1].1 - two[0].1)))
    }
    fn wanted(_: &usize, _: &bool) -> String { crate::api::API.functions[0].name.into() }
    fn diagnose(case: &Case<Self>, _: &Evidence<Self>) -> Option<Cause> {
        case.got.is_none().then(|| Cause::new(\"none\", \"rust.html#dead-ends\", \"It gives up.\"))
    }
}
pub struct FromTheCorner;
impl Judge for FromTheCorner {
    const FUNCTION: &'static str = \"tour\";
    const SECTION: &'static str = \"rust.html#dead-ends-1\";
    type Input = usize;
    type Output = Option<Vec<(i32, i32)>>;
    type Wanted = ();
    fn is_right(case: &Case<Self>) -> bool {
        let Some(path) = &case.got else { return false };
        let is_inside = |at: i32| at >= 0 && (at as usize) < case.input;
        path.first() == Some(&(0, 0)) && path.len() == case.input * case.input
            && path.iter().all(|square| is_inside(square.0) && is_inside(square.1))
    }
    fn wanted(_: &usize, _: &()) -> String { \"a tour from the corner\".into() }
}\n";

/// In the toy's place, as release 0.1.0's manual has it written: a `Judge`, and no records.
fn knights_tour() -> TestFolder {
    let dir = TestFolder::toy();
    let stub = "/// A tour.\npub fn tour(n: usize) -> Option<Vec<(i32, i32)>> { todo!(\"{n}\") }\n";
    dir.write(LIB, [GIVEN, stub].concat());
    let given = GIVEN.replace("(0..n as i32).contains(&row)", "row >= 0 && row < n as i32");
    dir.write("course/solutions/09_words/src/lib.rs", [MOVES, &given, SEARCH].concat());
    let api = "kit::api! { crate words; fn tour(n: usize) -> Option<Vec<(i32, i32)>>; }";
    dir.write("course/exercises/09_words/tests/api/mod.rs", api);
    dir.write("course/exercises/09_words/tests/judge.rs", [JUDGES, MOVES].concat());
    let tests = "mod api;\nmod judge;\nuse kit::Judge;\nkit::tests! { tour Small small }
        fn small() { judge::Tour::check([(1, true), (3, false)]); }";
    dir.write(VISIBLE, tests);
    let tests = "#[path = \"../../../exercises/09_words/tests/api/mod.rs\"] mod api;
        #[path = \"../../../exercises/09_words/tests/judge.rs\"] mod judge;
        use kit::Judge;\nkit::tests! { tour Large five }
        fn five() { judge::Tour::check([(5, true)]); judge::FromTheCorner::check([(5, ())]); }";
    dir.write(HIDDEN, tests);
    let settings = "course/exercises/09_words/exercise.toml";
    let text = dir.read(settings);
    let points = "[points]\nvisible.small = 1\nhidden.five = 9\n[hints]\ntour = ['Go back.']";
    dir.write(settings, format!("{}{points}", text.split("[points").next().unwrap()));
    dir.write("course/book/src/SUMMARY.md", "- [Rust](./rust.md)\n");
    dir.write("course/book/src/rust.md", "# A *knight's* `tour`\n## Dead ends\nDead ends\n---\n");
    dir
}

#[test]
#[ignore = "slow"]
fn an_exercise_with_a_judge_in_a_file_and_a_given_helper_goes_out_whole() {
    let dir = knights_tour();
    exits(0, dir.run(&["verify"]));
    exits(0, dir.run(&["handout", "out"]));
    dir.write(
        "out/exercises/09_words/src/lib.rs",
        dir.read("course/solutions/09_words/src/lib.rs"),
    );
    assert_has(exits(0, cargo_test(&dir, TOY)), "1 passed");
}

#[test]
#[ignore = "slow"]
fn what_the_tests_and_the_program_read_goes_along_unless_it_is_secret() {
    let dir = TestFolder::toy();
    let reads = "include_str!(concat!(\"../../common/\", \"a word\", \".in\"))";
    dir.edit(VISIBLE, "\"go\"", reads);
    dir.write("course/exercises/common/a word.in", "go");
    dir.write("course/exercises/common/usage.md", "Run it.");
    dir.write("course/exercises/common/other.in", "unused");
    let program = "fn main() { print!(include_str!(\"../../common/usage.md\")); }";
    dir.write("course/exercises/09_words/src/main.rs", program);
    exits(0, dir.run(&["verify"]));
    exits(0, dir.run(&["handout", "whole"]));
    let is_there = |name| dir.path("whole/exercises/common").join(name).exists();
    assert_eq!(["a word.in", "usage.md", "other.in"].map(is_there), [true, true, false]);

    dir.write("course/solutions/word.txt", "go");
    dir.edit(VISIBLE, reads, "include_str!(\"../../../solutions/word.txt\")");
    assert_both_refuse(&dir, &["visible.rs:13: this reads solutions/word.txt"]);
    #[cfg(unix)]
    {
        let link = dir.path("course/exercises/link");
        std::os::unix::fs::symlink(dir.path("course/solutions"), link).unwrap();
        dir.edit(VISIBLE, "../solutions", "link");
        assert_both_refuse(&dir, &["exercises/link is a link"]);
    }
}

#[test]
fn a_manifest_that_only_cargo_would_trip_over_is_refused() {
    let dir = TestFolder::toy();
    dir.write("course/exercises/support/src/lib.rs", "pub const FOUR: i32 = 4;\n");
    dir.write("course/exercises/support/Cargo.toml", "[package]\nname = 'support'\n");
    dir.edit(VISIBLE, ", 4)", ", support::FOUR)");
    assert_both_refuse(&dir, &["09_words/Cargo.toml:1: the tests use `support`; add"]);
    dir.edit(MANIFEST, "kit =", "support = { path = \"../support\" }\nkit =");
    exits(0, dir.run(&["verify"]));

    let manifest = dir.read(MANIFEST);
    for setting in ["", "harness = false\ntest = false"] {
        dir.write(MANIFEST, manifest.replace("harness = false", setting));
        assert_both_refuse(&dir, &["`cargo test` does not run the visible tests"]);
    }
}

#[test]
fn tests_that_pass_for_the_grader_alone_fail_verify() {
    let dir = TestFolder::toy();
    dir.edit(VISIBLE, ", 4)", ", if cfg!(test) { 5 } else { 4 })");
    let said = exits(1, dir.run(&["verify"]));
    assert_has(&said, "in the handout, the solution fails `cargo test`");
    assert_has(&said, "twice two is four");
}

#[test]
#[ignore = "slow"]
fn a_pointer_that_leads_nowhere_is_refused() {
    let dir = with_example();
    let folder = "course/exercises/09_knights_tour";
    dir.edit(&format!("{folder}/exercise.toml"), ".html", ".html#top");
    dir.edit(&format!("{folder}/causes.toml"), "#the-edges", "#the-egdes");
    dir.edit(&format!("{folder}/tests/judge/mod.rs"), "#the-moves", "#The-moves");
    let places = [
        "exercise.toml:2: knights-tour.html has no anchor #top; it has knights-tour, the-edges",
        "causes.toml:2: knights-tour.html has no anchor #the-egdes",
        "judge/mod.rs:9: knights-tour.html has no anchor #The-moves",
    ];
    assert_both_refuse(&dir, &places);

    let dir = with_example();
    dir.write("course/book/src/SUMMARY.md", "<!-- - [Knights](knights-tour.md) -->\n");
    assert_both_refuse(
        &dir,
        &["exercise.toml:2: book/src/SUMMARY.md does not list knights-tour.md"],
    );
}

#[test]
#[ignore = "slow"]
fn a_causes_pointer_is_checked_however_it_is_made() {
    let dir = knights_tour();
    let judge = "course/exercises/09_words/tests/judge.rs";
    dir.edit(judge, "#dead-ends\"", "#dead-end\"");
    assert_both_refuse(&dir, &["judge.rs:17: rust.html has no anchor #dead-end;"]);

    dir.edit(judge, "\"rust.html#dead-end\"", "concat!(\"rust.html#\", \"gone\")");
    let mistake = "[[mistake]]\nname = 'none'\nfunction = 'tour'\ncause = 'none'\n\
                   edits = [['path.len() == n * n', 'false']]";
    dir.write("course/solutions/09_words/catalogue/mistakes.toml", mistake);
    assert_has(exits(1, dir.run(&["verify"])), "\"small\", rust.html has no anchor #gone");
}
