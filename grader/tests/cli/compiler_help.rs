//! The compiler's messages reach the student whole, and lead to the right part of the book.

use crate::common::*;
use crate::student_common::*;
use std::process::Command;

const PAGE: &str = include_str!("../../../book/src/rust.md");

/// Each message on the page, with its section's anchor and the code above it.
fn examples() -> Vec<(String, &'static str, &'static str)> {
    let (mut examples, mut anchor, mut code) = (Vec::new(), String::new(), "");
    for (index, part) in PAGE.split("```").enumerate() {
        match part.split_once('\n').filter(|_| index % 2 == 1) {
            Some(("text", message)) => examples.push((anchor.clone(), code, message)),
            Some((_, block)) => code = block,
            None => {
                if let Some(heading) = part.lines().rfind(|line| line.starts_with('#')) {
                    anchor = heading.trim_matches(['#', ' ']).to_lowercase().replace(' ', "-");
                }
            }
        }
    }
    assert!(examples.len() >= 10);
    examples
}

#[test]
fn the_books_messages_are_the_compilers() {
    let dir = TestFolder::toy();
    let version = Run::of(Command::new("rustc").arg("-V")).stdout;
    let is_courses = version.starts_with(concat!("rustc ", env!("CARGO_PKG_RUST_VERSION")));
    for (_, code, message) in examples() {
        dir.write("src/lib.rs", code);
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "--crate-type=rlib", "--diagnostic-width=140", "src/lib.rs"]);
        let printed = Run::of(rustc.current_dir(dir.path(""))).stderr;
        // Another compiler may word it differently, but must still object.
        let wanted = if is_courses { message } else { message.split(':').next().unwrap() };
        assert_has(printed, wanted);
    }
}

#[test]
fn each_error_is_sent_to_the_section_that_shows_it() {
    let dir = TestFolder::toy();
    let errors = examples().into_iter().filter(|(.., message)| message.starts_with("error"));
    let more = [
        ("mixing-number-types", "fn f(a: usize, b: isize) -> usize { a + b }"),
        ("mixing-number-types", "fn f(a: &[u8], b: i32) -> u8 { a[b] }"),
        ("mixing-number-types", "fn f(a: usize) -> usize { -a }"),
        ("changing-a-value", "fn f(a: &Vec<u8>) { a.push(1) }"),
        ("closures-in-recursion", "fn f(a: u8) { fn g() -> u8 { a } }"),
        ("closures-in-recursion", "fn f() {\n let go = |n: u8| {\n go(n);\n };\n}"),
    ];
    let errors = errors.map(|(anchor, code, _)| (anchor, code));
    for (anchor, code) in errors.chain(more.map(|(anchor, code)| (anchor.to_owned(), code))) {
        dir.write(LIB, format!("{TOY_SOLUTION}{code}"));
        let anchor = anchor.replace("reading-a-compiler-message", "borrowing");
        let text = exits(1, dir.run(&["check"]));
        assert_has(&text, &format!("reread: book/book/rust.html#{anchor}\n"));
        assert_lacks(&text, "long-type");
    }
}

#[test]
fn a_long_message_keeps_its_suggestions_with_the_nearest_first() {
    let dir = TestFolder::toy();
    let code = "trait P {\n type C;\n fn ok(&self, c: &Self::C) -> bool;\n}\n\
                fn f<T: P>(p: &T, c: T::C) -> bool {\n\n p.ok(c)\n}\n";
    dir.write(LIB, format!("{TOY_SOLUTION}{code}"));
    let text = exits(1, dir.run(&["check"]));
    assert!(text.find("p.ok(&c)").unwrap() < text.find("consider constraining").unwrap(), "{text}");
}

#[test]
fn a_closure_that_grows_in_a_generic_function_is_found() {
    let dir = TestFolder::real(&["01_scheme"]);
    let solution = include_str!("../../../solutions/01_scheme/src/lib.rs");
    let own = "
pub fn best_solution<P: Problem>(problem: &mut P, cost: impl Fn(&[P::Choice]) -> i64) -> Option<Vec<P::Choice>> {
    deeper(problem, cost)
}
fn deeper<P: Problem, F: Fn(&[P::Choice]) -> i64>(problem: &mut P, price: F) -> Option<Vec<P::Choice>> {
    if price(&[]) == 0 { return None; }
    deeper(problem, &price)
}";
    let source = solution.replace("pub fn best_solution", "pub fn unused") + own;
    let results = dir.grade_source("01_scheme", source);
    let test = tests_of(&results, "best_solution")[0];
    assert_eq!(test["section"], "rust.html#closures-in-recursion", "{test}");
    assert_has(&test["feedback"], "deeper(problem, &price)");
    assert_eq!(tests_of(&results, "first_solution")[0]["status"], "passed");
}

#[test]
fn a_warning_in_what_the_failing_function_runs_comes_first() {
    let dir = TestFolder::toy();
    let helper = "fn twice(x: i32) -> i32 { let mut y = x; if x != 0 { let y = 2 * x; } y }";
    dir.write(LIB, toy_with_double("twice(x)") + helper);
    let text = exits(1, dir.run(&["check"]));
    let at = |words| text.find(words).unwrap_or_else(|| panic!("no {words} in:\n{text}"));
    assert!(at("unused variable: `y`") < at("does not need to be mutable"));
    assert!(at("rust.html#shadowing") < at("FAILED"));
    assert_lacks(&text, "no effect on your mark");
}

#[test]
fn clippy_speaks_only_after_a_pass() {
    let dir = TestFolder::toy();
    dir.write(LIB, toy_with_double("return x;"));
    assert_lacks(&exits(1, dir.run(&["check"])), "unneeded `return`");
    dir.write(LIB, format!("#![deny(clippy::all)]\n{}", toy_with_double("return 2 * x;")));
    assert_has(exits(0, dir.run(&["check"])), "unneeded `return`");
    dir.write(LIB, TOY_SOLUTION);
    assert_has(exits(0, dir.run(&["check"])), "Clippy has no advice on 09_words");
}
