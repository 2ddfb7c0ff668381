//! Each way in which a function can go wrong costs that function, and is explained.

use crate::common::*;
use serde_json::Value;

/// Grades a toy whose `double` has this body, and returns the first test of `double`.
#[track_caller]
fn broken_double(body: &str, status: &str) -> Value {
    let student = TestFolder::toy().grade_source(TOY, toy_with_double(body));
    assert_eq!(student["score"], 5, "only `double` loses its points: {student:#}");
    let test = tests_of(&student, "double")[0].clone();
    assert_eq!(test["status"], status, "{test:#}");
    test
}

#[test]
fn a_right_answer_gets_full_marks_and_an_absent_one_none() {
    let dir = TestFolder::real(&["02_queens", TOY]);
    dir.add_toy();
    dir.submit("ana", TOY, TOY_SOLUTION);
    let results = dir.grade("class");
    let ana = student(&results, "ana");
    assert_eq!((&ana["score"], &ana["max_score"]), (&10.into(), &110.into()));
    assert_eq!(tests_of(ana, "is_safe")[0]["status"], "not_attempted");
}

#[test]
fn a_wrong_answer_shows_the_call() {
    let test = broken_double("x + 1", "failed");
    assert_has(&test["feedback"], "call:   double(2)\\ngot:    3");
}

#[test]
fn a_panic_names_the_students_line() {
    let test = broken_double("[0, 1][x.unsigned_abs() as usize + 1]", "panicked");
    assert_has(&test["feedback"], "09_words/src/lib.rs:2");
}

#[test]
fn a_panic_inside_the_standard_library_names_the_students_line_too() {
    let test = broken_double("[i32::MAX, x.abs()].iter().sum()", "panicked");
    assert_has(&test["feedback"], "09_words/src/lib.rs:2");
}

#[test]
fn an_endless_loop_times_out_and_skips_the_functions_later_tests() {
    let student = TestFolder::toy().grade_source(TOY, toy_with_double("loop {}"));
    let statuses: Vec<_> = tests_of(&student, "double").iter().map(|t| &t["status"]).collect();
    assert_eq!(statuses, ["timeout", "skipped"]);
    assert_eq!(student["score"], 5);
}

#[test]
fn endless_recursion_is_a_stack_overflow() {
    assert_has(&broken_double("double(x) + 1", "crashed")["feedback"], "stack overflow");
}

#[test]
fn too_much_memory_fails_even_with_the_right_answer() {
    let dir = TestFolder::toy();
    dir.edit("course/exercises/09_words/exercise.toml", "memory_mb = 256", "memory_mb = 32");
    let body = "std::hint::black_box(vec![1u8; 40 << 20]); 2 * x";
    let student = dir.grade_source(TOY, toy_with_double(body));
    assert_eq!(tests_of(&student, "double")[0]["status"], "memory");
    assert_eq!(student["score"], 5);
}

#[test]
fn printing_a_verdict_and_exiting_earns_nothing() {
    let body = r#"println!("test result: ok. 4 passed"); std::process::exit(0)"#;
    assert_has(&broken_double(body, "crashed")["diagnosis"], "calls `exit`");
}

#[test]
fn reading_standard_input_fails_even_with_the_right_answer() {
    let body = "std::io::stdin().read_line(&mut String::new()).unwrap(); 2 * x";
    assert_has(&broken_double(body, "failed")["diagnosis"], "standard input");
}

#[test]
fn a_todo_is_not_attempted() {
    assert_has(&broken_double("todo!()", "not_attempted")["feedback"], "Not started");
}

#[test]
fn printing_changes_no_mark() {
    let body = r#"for i in 0..5000 { println!("{i}"); } eprint!("\0\x1b[2J"); dbg!(2 * x)"#;
    assert_eq!(TestFolder::toy().grade_source(TOY, toy_with_double(body))["score"], 10);
}

#[test]
fn a_compile_error_is_shown_against_the_students_file() {
    let student = TestFolder::toy().grade_source(TOY, toy_with_double("2 * y"));
    assert_eq!(student["score"], 5);
    let test = tests_of(&student, "double")[0];
    assert_eq!(test["status"], "not_compiled");
    assert_has(&test["feedback"], "--> 09_words/src/lib.rs:2:9");
}

#[test]
fn a_missing_private_or_changed_function_costs_only_itself() {
    for (old, new, cause) in [
        ("fn double", "fn twice", "missing-function"),
        ("pub fn double", "fn double", "private-function"),
        ("(x: i32) -> i32", "(x: i64) -> i64", "changed-signature"),
    ] {
        let student = TestFolder::toy().grade_source(TOY, TOY_SOLUTION.replace(old, new));
        assert_eq!(student["score"], 5, "{student:#}");
        let test = tests_of(&student, "double")[0];
        assert_eq!((&test["status"], &test["cause"]), (&"not_compiled".into(), &cause.into()));
        assert_has(&test["feedback"], "wanted: pub fn double(x: i32) -> i32");
    }
}

#[test]
fn any_ordinary_library_works() {
    let dir = TestFolder::toy();
    dir.write(
        "class/only/09_words/src/sums/mod.rs",
        "pub fn double(x: i32) -> i32 { x * crate::TWO }",
    );
    let source = r#"
        #![deny(warnings)]
        mod sums;
        pub use sums::double;
        const TWO: i32 = 2;
        #[global_allocator]
        static ALLOCATOR: std::alloc::System = std::alloc::System;
        fn main() { println!(concat!(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_AUTHORS"))) }
        pub const ABOUT: [&str; 2] = [env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_LICENSE")];
        pub fn shout(text: &str) -> String {
            std::thread::scope(|scope| scope.spawn(|| text.to_uppercase()).join().unwrap())
        }
        #[cfg(test)]
        mod tests { use a_crate_of_their_own::*; }
    "#;
    assert_eq!(dir.grade_source(TOY, source)["score"], 10);
}

#[test]
fn only_the_library_source_is_used() {
    let dir = TestFolder::toy();
    for file in ["Cargo.toml", "build.rs", "tests/visible.rs", ".cargo/config.toml", "src/main.rs"]
    {
        dir.write(&format!("class/only/09_words/{file}"), "this is neither Rust nor TOML");
    }
    assert_eq!(dir.grade_source(TOY, TOY_SOLUTION)["score"], 10);
}

#[test]
fn feedback_shows_no_solution_test_or_hidden_fixture() {
    let dir = TestFolder::real(&["02_queens", "06_siamese"]);
    copy(&repository().join("grader/sample-class"), &dir.path("class"));
    // With nothing to compare, a judge would be most tempted to show all that it wanted.
    let nothing = dir.read("course/solutions/02_queens/src/lib.rs").replace("1..=n", "1..1");
    dir.submit("empty", "02_queens", nothing);
    // These start from sample answers, as feedback may quote a student's own line.
    let (queens, siamese) = ("bruno/02_queens/src/lib.rs", "carla/06_siamese/src/lib.rs");
    let mistakes = [
        (queens, "wanted && is_safe(board, column)", "wanted && !board.contains(&column)"),
        (queens, "column as isize - row as isize", "(column - row) as isize"),
        (queens, "column as isize - row as isize", "column - row"),
        (siamese, "((r + 1) % n, c)", "((up + 1) % n, right)"),
        (siamese, "((r + 1) % n, c)", "loop {}"),
        (siamese, "1..=(n * n)", "1..(n * n)"),
    ];
    for (number, (sample, old, new)) in mistakes.into_iter().enumerate() {
        let file = format!("class/{number}-{sample}");
        dir.write(&file, dir.read(&format!("class/{sample}")));
        dir.edit(&file, old, new);
    }
    let results = dir.grade("class");
    let students = results["submissions"].as_array().unwrap().iter();
    let tests =
        students.flat_map(|one| ["all_solutions", "is_safe", "siamese"].map(|f| tests_of(one, f)));
    let feedback: String = tests.flatten().map(|test| test["feedback"].as_str().unwrap()).collect();
    assert_has(&feedback, "wanted: 92 boards");

    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    for file in ["02_queens/src/lib.rs", "02_queens/tests/hidden.rs", "06_siamese/src/lib.rs"] {
        let text = dir.read(&format!("course/solutions/{file}"));
        for line in text.lines().map(str::trim).filter(|line| line.len() > 30) {
            assert!(!feedback.contains(line), "{file} shows through: {line}");
        }
    }
    for row in dir.read("course/solutions/fixtures/siamese_9.txt").lines().skip(1) {
        assert!(row.is_empty() || !digits(&feedback).contains(&digits(row)), "{row}");
    }
    assert!(!feedback.contains("[8, 4, 1, 3, 6, 2, 7, 5]"), "the last of the 92 is shown");
}
