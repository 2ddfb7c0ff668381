//! `handout` refuses a solution wherever it was left, and hands out what a stub may fairly hold.

use crate::common::*;
use crate::student_common::*;
use std::fs;

const TOY_FOLDER: &str = "course/exercises/09_words";
const SOLUTION: &str = "course/solutions/09_words/src/lib.rs";
const MAIN: &str = "fn main() { println!(\"{}\", words::double(2)); }\n";

fn append(dir: &TestFolder, file: &str, text: &str) {
    dir.write(file, fs::read_to_string(dir.path(file)).unwrap_or_default() + text + "\n");
}

/// Adds `text` to a file, expects a refusal that names one of the added lines, and undoes it.
#[track_caller]
fn assert_refused(dir: &TestFolder, file: &str, text: &str) {
    let before = fs::read_to_string(dir.path(file)).ok();
    append(dir, file, text);
    let run = dir.run(&["handout", "out"]);
    assert_eq!(run.code, Some(2), "{file} went out with:\n{text}");
    let first = before.as_ref().map_or(0, |text| text.lines().count()) + 1;
    let place = |line| format!("{}:{line}: ", file.trim_start_matches("course/"));
    let is_placed = (first..=first + text.lines().count()).any(|n| run.stderr.contains(&place(n)));
    assert!(is_placed, "{text}\n{}", run.stderr);
    assert!(!dir.path("out").exists());
    match before {
        Some(text) => dir.write(file, text),
        None => fs::remove_file(dir.path(file)).unwrap(),
    }
}

#[test]
fn a_solution_beside_the_todos_is_refused_in_any_form() {
    let dir = two_toys();
    for text in [
        "pub fn twice(n: i32) -> i32 { n + n }",
        "#[allow(dead_code)]\nfn twice(n: i64) -> i64 { n << 1 }",
        &format!("#[cfg(test)]\nmod tests {{\n{TOY_SOLUTION}}}"),
        "#[cfg(test)]\nmod tests {\nfn model(n: i32) -> i32 { n + n }\n\
         #[test]\nfn agrees() { assert_eq!(super::double(3), model(3)); }\n}",
        "#[cfg(any())]\npub fn twice(n: i32) -> i32 { n + n }",
        "pub struct Mine;\nimpl Mine {\npub fn twice(&self, n: i32) -> i32 { n + n }\n}",
        "pub trait Twice {\nfn twice(n: i32) -> i32 { n + n }\n}",
        "#[macro_export]\nmacro_rules! twice { ($n:expr) => { $n + $n }; }",
        "pub const TWICE: fn(i32) -> i32 = |n| n + n;",
        "pub static ANSWERS: [i32; 5] = [0, 2, 4, 6, 8];",
        "/// ```\n/// fn twice(n: i32) -> i32 {\n///     n + n\n/// }\n/// ```\npub struct Mine;",
        "/*\nlet y = x + x;\ny\n*/",
        "// text.to_uppercase()",
        "pub fn spare(x: i32) -> i32 { let _ = x + x; todo!() }",
        "pub fn spare(x: i32) -> i32 { todo!(\"{}\", x + x) }",
    ] {
        assert_refused(&dir, LIB, text);
    }
}

#[test]
fn a_solution_in_any_other_file_that_goes_out_is_refused() {
    let dir = two_toys();
    let twice = "fn twice(n: i32) -> i32 { n + n }";
    let compared = "fn main() { assert_eq!(words::double(1), twice(1)); }";
    let alone = "fn main() { for n in std::env::args() { println!(\"{}\", n.to_uppercase()); } }";
    for (file, text) in [
        ("src/main.rs", &*format!("{MAIN}{TOY_SOLUTION}")),
        ("src/main.rs", &format!("{twice}\n{compared}")),
        ("src/main.rs", alone),
        ("tests/visible.rs", twice),
        ("tests/api/mod.rs", &format!("pub mod mine {{\n{TOY_SOLUTION}}}")),
        ("tests/api/old.rs", TOY_SOLUTION),
    ] {
        assert_refused(&dir, &format!("{TOY_FOLDER}/{file}"), text);
    }
    for (root, declaration, file, text) in [
        ("lib.rs", "#[cfg(test)] #[path = \"my/try.rs\"] mod  mine;", "my/try.rs", twice),
        ("lib.rs", "#[cfg(any())] include!(\"work.in\");", "work.in", twice),
        ("lib.rs", "#[doc = include_str!(\"t.txt\")] pub struct T;", "t.txt", "1 2\n2 4"),
        ("main.rs", "mod mine;\nfn main() {}", "mine.rs", twice),
    ] {
        let dir = two_toys();
        append(&dir, &format!("{TOY_FOLDER}/src/{root}"), declaration);
        assert_refused(&dir, &format!("{TOY_FOLDER}/src/{file}"), text);
    }
}

#[test]
fn given_code_may_not_be_the_answer() {
    let dir = two_toys();
    let twice = "pub fn twice(x: i32) -> i32 { 2 * x }";
    dir.write(SOLUTION, toy_with_double("twice(x)") + twice);
    assert_refused(&dir, LIB, twice);

    dir.edit(LIB, "todo!(\"shout", "let _ = text.to_uppercase();\n    todo!(\"shout");
    assert_has(exits(2, dir.run(&["handout", "out"])), "`shout` holds more");
}

#[test]
fn a_task_that_is_done_in_the_given_types_is_refused() {
    let dir = TestFolder::real(&["08_any_order"]);
    let stub = "course/exercises/08_any_order/src/lib.rs";
    dir.write(stub, dir.read(stub).replace("(pub usize)", "(usize)"));
    assert_has(exits(2, dir.run(&["handout", "out"])), "passes the test");
}

#[test]
fn no_piece_of_a_real_solution_goes_out() {
    let dir = TestFolder::real(&["02_queens"]);
    let solution = dir.read("course/solutions/02_queens/src/lib.rs");
    let search = solution.split("\n\n").find(|item| item.contains("fn find_all")).unwrap();
    let search = &search[search.find("fn find_all").unwrap()..];
    let with =
        |start: &str| search.lines().flat_map(|line| [start, line, "\n"]).collect::<String>();
    for (file, text) in [
        ("src/lib.rs", format!("pub {search}")),
        ("src/lib.rs", format!("#[allow(unused)] {search}")),
        ("src/lib.rs", with("/// ") + "pub struct Mine;"),
        ("src/main.rs", search.replace("find_all", "go").replace("placed", "board")),
        ("tests/visible.rs", search.replace("find_all", "go").replace("placed", "board")),
        ("tests/visible.rs", with("// ")),
        ("tests/visible.rs", format!("const _: &str = r#\"\n{search}\"#;")),
    ] {
        assert_refused(&dir, &format!("course/exercises/02_queens/{file}"), &text);
    }
}

#[test]
fn a_fresh_solution_that_the_library_is_compared_with_is_refused() {
    let dir = TestFolder::real(&["06_siamese"]);
    let build = "fn build(n: usize) -> Vec<Vec<u64>> {
        let mut all = vec![vec![0; n]; n];
        for i in 0..n { for j in 0..n {
            all[i][j] = (n * ((j + n - i + n / 2) % n) + (i + j + n / 2 + 1) % n + 1) as u64;
        } }
        all
    }";
    let test = "#[test] fn same() { assert_eq!(build(3).len(), siamese(3).unwrap().len()); }";
    for file in ["lib.rs", "main.rs"] {
        let text = format!("#[cfg(test)] mod tests {{ use super::*; {test} {build} }}");
        assert_refused(&dir, &format!("course/exercises/06_siamese/src/{file}"), &text);
    }
}

#[test]
fn what_a_stub_may_fairly_hold_goes_out() {
    let dir = two_toys();
    let given = "
#[derive(Debug)]
pub struct Word(pub String);
impl std::fmt::Display for Word {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, \"{}\", self.0) }
}
pub const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];
pub fn square(x: i32) -> i32 { x * x }
#[allow(dead_code)]
fn trimmed(text: &str) -> String { text.trim().to_owned() }
#[path = \"given/more.rs\"]
pub mod  more;";
    for folder in [TOY_FOLDER, "course/solutions/09_words"] {
        append(&dir, &format!("{folder}/src/lib.rs"), given);
        append(
            &dir,
            &format!("{folder}/src/given/more.rs"),
            "const TOP: i32 = 9;\npub fn capped(x: i32) -> i32 { x.min(TOP) }",
        );
    }
    let only_in_the_stub = "
// Hint: the set {1, 2} becomes {2, 4}
/// ```
/// for x in 0..3 {
///     assert_eq!(words::double(x), 2 * x);
/// }
/// ```
pub const LIMIT: i32 = 1000;
#[cfg(test)]
mod tests {
    #[test]
    fn an_example() { assert_eq!(super::double(4), 8); }
}";
    append(&dir, LIB, only_in_the_stub);
    dir.edit(LIB, "double {x}\"", "double number {}\", x + 1");
    let program = "mod talk;
const USAGE: &str = \"Usage: cargo run. It prints one word in capitals, inside a frame, and takes no arguments.\";
fn main() { println!(\"{USAGE} {}\", talk::framed(&loud(\"go\"))); }
fn loud(text: &str) -> String { words::shout(text) + \"!\" }";
    dir.write(&format!("{TOY_FOLDER}/src/main.rs"), program);
    let framed = "pub fn framed(text: &str) -> String { format!(\"[{text}]\") }";
    dir.write(&format!("{TOY_FOLDER}/src/talk.rs"), framed);

    exits(0, dir.run(&["handout", "out"]));
    for file in ["main.rs", "talk.rs", "given/more.rs"] {
        let path = format!("exercises/09_words/src/{file}");
        assert_eq!(dir.read(&format!("out/{path}")), dir.read(&format!("course/{path}")));
    }
}

#[test]
#[ignore = "slow"]
fn the_real_stubs_go_out() {
    assert_has(exits(0, TestFolder::real(&[]).run(&["handout", "out"])), "8 exercises");
}
