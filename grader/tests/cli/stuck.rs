//! Code that never returns is shown its own line, and a failing call can be watched alone.

use crate::common::*;
use crate::student_common::*;

/// Bodies of `double`, in which the line to be named ends with `// here`.
const STUCK: [(&str, &str); 10] = [
    ("bare", "let y = x;\nloop {} // here\ny"),
    (
        "helper",
        "fn sum(n: i32) -> i32 {\nlet mut i = 0;\nwhile i < n {\ni += 1;\n}\ni\n}\n\
         let mut y = 0;\nwhile x != 0 { // here\ny = sum(3);\ny += sum(4);\n}\ny",
    ),
    ("nested", "let mut y = 0;\nwhile x != 0 { // here\nfor i in 0..9999 {\ny ^= i;\n}\n}\ny"),
    ("prints", "let y = x;\nwhile y != 0 { // here\nprintln!(\"{y}\");\n}\ny"),
    ("recurses", "let y = Box::new(x);\nlet z = double(*y); // here\nz + *y"),
    ("grows", "let mut all = Vec::new();\nloop { // here\nall.push(vec![x | 1; 4000]);\n}"),
    ("boxes", "let mut all = Vec::new();\nloop { // here\nall.push(Box::new([x; 300]));\n}"),
    ("huge", "let y = x;\nlet all = vec![y; 1 << 44]; // here\nall[7]"),
    (
        "blocks",
        "let lock = std::sync::Mutex::new(x);\nlet _a = lock.lock();\n\
                let _b = lock.lock(); // here\nx",
    ),
    (
        "callee",
        "fn find(all: &[i32]) -> i32 {\nlet mut i = 0;\nwhile i < all.len() { // here\n\
         if all[i] != 0 {\ncontinue;\n}\ni += 1;\n}\n0\n}\nfind(&[x])",
    ),
];

fn place(body: &str) -> String {
    let index = toy_with_double(body).lines().position(|line| line.ends_with("// here"));
    format!("at:     09_words/src/lib.rs:{}\n", index.unwrap() + 1)
}

fn cargo_test(dir: &TestFolder, source: &str, arguments: &[&str]) -> Run {
    dir.write(LIB, source);
    let folder = dir.path("course/exercises/09_words");
    Run::of(cargo(&folder, &dir.path("target"), &["test", "--"]).args(arguments))
}

#[test]
#[ignore = "slow"]
fn grading_names_the_line() {
    let dir = TestFolder::toy();
    STUCK.iter().for_each(|(name, body)| dir.submit(name, TOY, toy_with_double(body)));
    let results = dir.grade("class");
    for (name, body) in STUCK {
        let student = student(&results, name);
        assert_has(tests_of(student, "double")[0]["feedback"].as_str().unwrap(), &place(body));
        assert_eq!(student["score"], 5, "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn cargo_test_names_the_line() {
    let dir = two_toys();
    for (_, body) in [STUCK[1], STUCK[4], STUCK[5]] {
        assert_has(exits(101, cargo_test(&dir, &toy_with_double(body), &[])), &place(body));
    }
}

#[test]
fn a_call_that_is_not_stuck_by_itself_gets_no_line() {
    let dir = TestFolder::toy();
    dir.edit(
        "course/exercises/09_words/tests/visible.rs",
        "    assert_eq!",
        "api::double(1);\nassert_eq!",
    );
    let body = "static LOCK: std::sync::Once = std::sync::Once::new();\n\
                while LOCK.is_completed() {}\nLOCK.call_once(|| ());\n2 * x";
    let student = dir.grade_source(TOY, toy_with_double(body));
    let test = tests_of(&student, "double")[0];
    assert_eq!(test["status"], "timeout");
    assert_lacks(test["feedback"].as_str().unwrap(), "lib.rs");
}

#[test]
#[ignore = "slow"]
fn a_failing_call_is_made_alone() {
    let dir = two_toys();
    let visible = "course/exercises/09_words/tests/visible.rs";
    dir.edit(visible, "    assert_eq!", "api::double(1);\nassert_eq!");
    let source = toy_with_double("print!(\"saw {x} in {:?}\", std::thread::current().name()); x");

    let text = exits(101, cargo_test(&dir, &source, &["--nocapture"]));
    assert_has(&text, "-- double(1) prints:\nsaw 1 in None\n-- double(2) prints:\nsaw 2 in None\n");
    assert_eq!(text.matches(" prints:").count(), 2, "{text}");

    let rerun = text.lines().find_map(|line| line.strip_prefix("rerun:  cargo test -- ")).unwrap();
    let text = exits(101, cargo_test(&dir, &source, &rerun.split(' ').collect::<Vec<_>>()));
    assert_has(&text, "-- double(2) prints:\nsaw 2");
    assert_has(&text, "--debug --exact double::twice_two_is_four");
    assert_lacks(&text, "saw 1");
}

#[test]
#[ignore = "slow"]
fn a_debugger_gets_the_call_in_its_own_process() {
    let dir = two_toys();
    let source =
        toy_with_double("if std::env::args().any(|a| a == \"--debug\") { panic!(\"here\") } x");
    let run = cargo_test(&dir, &source, &["--test-threads=1", "--debug"]);
    assert_has(&run.stdout, "Calling double(2) in this process");
    assert_has(&run.stderr, "panicked at 09_words/src/lib.rs:2");
    assert_has(exits(0, cargo_test(&dir, TOY_SOLUTION, &["--debug"])), "No call fails");
}

#[test]
#[ignore = "slow"]
fn a_students_own_test_hides_nothing() {
    let dir = two_toys();
    let with_own = |body| format!("{TOY_SOLUTION}#[test]\nfn mine() {{ {body} }}\n");
    let text = exits(101, cargo_test(&dir, &with_own("panic!()"), &[]));
    assert_has(&text, "2 passed; 0 failed");
    assert_eq!(text.matches("test mine ... FAILED").count(), 1, "{text}");
    assert_has(exits(101, cargo_test(&dir, &with_own("no_such()"), &[])), "2 passed; 0 failed");
    assert_has(exits(0, cargo_test(&dir, &with_own(""), &["mine"])), "test mine ... ok");
    assert_has(exits(0, cargo_test(&dir, &with_own(""), &["--list"])), "mine: test");
}
