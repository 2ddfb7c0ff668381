//! Running out of time costs the tests that the code is too slow for, and no others.

use crate::common::*;
use serde_json::Value;

/// The toy, with one test of `double` for each size given. Test number `n` calls `double(n)`.
fn with_sizes(sizes: &[&str]) -> TestFolder {
    let dir = TestFolder::toy();
    let (mut list, mut tests, mut points) = (String::new(), String::new(), String::new());
    for (n, size) in (10..).zip(sizes) {
        list += &format!("double {size} test_{n}\n");
        tests += &format!("fn test_{n}() {{ assert_eq!(api::double({n}), {}); }}\n", 2 * n);
        points += &format!("\ntest_{n} = 1");
    }
    let hidden = "course/solutions/09_words/tests/hidden.rs";
    dir.edit(hidden, "    shout   Small", &format!("{list}shout Small"));
    dir.write(hidden, dir.read(hidden) + &tests);
    let settings = "course/exercises/09_words/exercise.toml";
    dir.edit(settings, "[points.hidden]", &format!("[points.hidden]{points}"));
    dir
}

/// A `double` that first uses as many milliseconds of CPU time as `time`, a match on `x`, says.
fn busy(time: &str) -> String {
    let body = format!(
        r#"unsafe extern "C" {{ safe fn clock() -> i64; }}
        let end = clock() + 1000 * match x {{ {time}, _ => 0 }};
        while clock() < end {{}}
        2 * x"#
    );
    toy_with_double(&body)
}

fn statuses(student: &Value) -> String {
    let tests = tests_of(student, "double");
    tests.iter().map(|test| test["status"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "slow"]
fn a_narrow_miss_costs_that_test_alone() {
    let student = with_sizes(&["Large"]).grade_source(TOY, busy("2 => 700, -7 => 250, 10 => 800"));
    assert_eq!(statuses(&student), "timeout passed passed");
    assert_eq!(tests_of(&student, "double")[0]["cause"], "narrow-miss");
}

#[test]
#[ignore = "slow"]
fn a_hang_cuts_short_only_harder_tests() {
    let dir = with_sizes(&["Small", "Edge", "Large", "Large"]);
    for (time, wanted) in [
        ("12 => 99_000, 13 => 300", "passed passed passed passed timeout passed"),
        ("11 => 99_000, 12 => 300", "passed passed passed timeout passed passed"),
        ("-7 => 99_000, 10..=12 => 300", "passed timeout passed passed skipped passed"),
        ("2 => 99_000, 10..=12 => 300", "timeout passed skipped passed skipped passed"),
    ] {
        assert_eq!(statuses(&dir.grade_source(TOY, busy(time))), wanted, "{time}");
    }
}

#[test]
#[ignore = "slow"]
fn an_edge_test_gets_no_overtime_after_a_hang_in_the_first_test() {
    let dir = with_sizes(&["Edge"]);
    let visible = "course/exercises/09_words/tests/visible.rs";
    let usual = dir.read(visible);
    for (first, hanging, is_narrow_miss) in
        [("Small", -7, true), ("Small", 2, false), ("Edge", 2, true)]
    {
        dir.write(visible, usual.replacen(" Small", &format!(" {first}"), 1));
        let student = dir.grade_source(TOY, busy(&format!("{hanging} => 99_000, 10 => 800")));
        let edge = &tests_of(&student, "double")[2];
        assert_eq!(edge["status"], "timeout");
        assert_eq!(edge["cause"] == "narrow-miss", is_narrow_miss, "{edge}");
    }
}

#[test]
#[ignore = "slow"]
fn withdrawing_a_test_releases_those_that_it_cut_short() {
    let dir = with_sizes(&["Large"]);
    dir.submit("ana", TOY, busy("-7 => 99_000, 10 => 300"));
    assert_eq!(statuses(student(&dir.grade("class"), "ana")), "passed timeout skipped");

    let entry = "exercise = 9\ntest = 'negative numbers are doubled'\nreason = 'Never taught'";
    dir.write("mine.toml", format!("[[withdrawn]]\n{entry}"));
    let results = dir.run(&["grade", "class", "--overrides=mine.toml", "--format=json"]).json();
    assert_eq!(statuses(student(&results, "ana")), "passed timeout passed");
    assert_eq!(student(&results, "ana")["score"], 11);
    assert_eq!(student(&dir.grade("class"), "ana")["score"], 6);
}

#[test]
#[ignore = "slow"]
fn code_that_sleeps_or_blocks_fails() {
    let dir = TestFolder::toy();
    let nap = "loop { std::thread::sleep(std::time::Duration::from_millis(5)) }";
    dir.submit("naps", TOY, toy_with_double(nap));
    dir.submit("blocks", TOY, toy_with_double("loop { std::thread::park() }"));
    let results = dir.grade("class");
    for name in ["naps", "blocks"] {
        assert_eq!(statuses(student(&results, name)), "timeout skipped");
        assert_eq!(tests_of(student(&results, name), "double")[0]["cause"], "waits");
    }
}
