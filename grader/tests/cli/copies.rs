//! Copies and tables. Every student here is invented.

use crate::common::*;
use crate::intake_common::zip;
use serde_json::{Value, json};

/// A right answer to the toy exercise that is long enough to be one person's.
const LONG: &str = "
pub fn double(x: i32) -> i32 {
    let mut total = 0;
    for _ in 0..x.abs() {
        total += step(x);
    }
    total
}

struct Pace { size: i32 }

fn step(x: i32) -> i32 {
    let size = if x < 0 { -2 } else { 2 };
    let pace = Pace { size };
    pace.size
}

pub fn shout(text: &str) -> String {
    let mut loud = String::with_capacity(text.len());
    for word in text.split_inclusive(' ') {
        for letter in word.chars() {
            match letter.is_lowercase() {
                true => loud.extend(letter.to_uppercase()),
                false => loud.push(letter),
            }
        }
    }
    loud
}
";

/// The same, with other names, layout and order, a module, a spare function and tests.
const DISGUISED: &str = "
mod parts;
pub use parts::yell as shout;
fn spare(v: &[i32]) -> i32 { v.iter().map(|x| x * x).sum() }
/// All my own work.
pub fn double(n: i32) -> i32 { let mut sum = 0; for _i in 0..n.abs() { sum += crate::parts::by(n) ; } sum }
#[cfg(test)]
mod tests { #[test] fn double() { assert_eq!(super::double(1), 2); } }
";
const PARTS: &str = "
pub fn yell(s: &str) -> String {
    let mut out = String::with_capacity(s.len());
    for w in s.split_inclusive(' ') { for c in w.chars() { match c.is_lowercase() {
        true => { out.extend(c.to_uppercase()) }
        false => { out.push(c) }
    } } }
    out
}
struct Stride { length: i32 }
pub(crate) fn by(n: i32) -> i32 {
    let l = if n < 0 { -2 } else { 2 }; let s = Stride { length: l, }; s.length
}
";

fn wrong() -> String {
    LONG.replace("0..x.abs()", "1..x.abs()")
}

fn messages(results: &Value, id: &str, kind: &str) -> Vec<String> {
    let flags = student(results, id)["flags"].as_array().into_iter().flatten();
    let flags = flags.filter(|flag| flag["kind"] == kind);
    flags.map(|flag| flag["message"].as_str().unwrap().to_owned()).collect()
}

fn groups(results: &Value) -> Value {
    results["copies"].as_array().into_iter().flatten().map(|g| g["students"].clone()).collect()
}

#[test]
fn disguised_copies_are_grouped_for_staff_only() {
    let dir = TestFolder::toy();
    for (id, source) in [("ana", LONG), ("bea", LONG), ("cai", DISGUISED)] {
        dir.submit(id, TOY, source);
    }
    dir.write("class/cai/09_words/src/parts.rs", PARTS);
    for id in ["dan", "eva"] {
        dir.submit(id, TOY, wrong());
        dir.submit(&format!("short-{id}"), TOY, TOY_SOLUTION);
    }
    let run = dir.run(&["grade", "class", "--out", "out"]);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    let results: Value = serde_json::from_str(&dir.read("out/results.json")).unwrap();

    assert_eq!(groups(&results), json!([["dan", "eva"], ["ana", "bea", "cai"]]));
    assert_eq!(results["copies"][0]["shared_mistake"], true);
    assert_eq!(results["copies"][1]["shared_mistake"], false);
    assert_eq!(messages(&results, "cai", "same_code"), ["The same code as ana, bea."]);
    assert_has(&messages(&results, "dan", "same_code")[0], "2 copies fail the same");
    assert_eq!(student(&results, "cai")["score"], 10);
    assert_has(&run.stdout, "dan, eva: 09_words, with a shared mistake");
    assert_has(&run.stdout, "100  same code");
    assert_has(dir.read("out/grades.csv"), ",flags\r\n");
    assert_has(dir.read("out/grades.csv"), "\"09_words: The same code as ana, bea.\"\r\n");
    let feedback = dir.read("out/feedback/dan.txt");
    assert!(!feedback.contains("same code") && !feedback.contains("copies"), "{feedback}");
}

#[test]
fn a_long_answer_may_differ_in_one_function_and_a_message_stays_short() {
    let dir = TestFolder::toy();
    let padding = "let _ = text.chars().filter(|c| c.is_alphabetic()).count();\n".repeat(10);
    let long = LONG.replace("let mut loud", &format!("{padding}let mut loud"));
    for number in 0..300 {
        dir.submit(&format!("s{number:03}"), TOY, &long);
    }
    dir.submit("zoe", TOY, long.replace("if x < 0 { -2 } else { 2 }", "2 * x.signum()"));
    let results = dir.grade("class");
    let wanted = "The same code, or nearly, as s000, s001, s002 and 297 more.";
    assert_eq!(messages(&results, "zoe", "same_code"), [wanted]);
}

#[test]
fn the_solution_the_handout_and_earlier_years_are_compared() {
    let dir = TestFolder::toy();
    dir.write("course/solutions/09_words/src/lib.rs", LONG);
    dir.submit("ana", TOY, LONG);
    dir.submit("bea", TOY, wrong());
    dir.write("2025.zip", zip(&[("old/lib.rs", wrong().as_bytes()), ("new/lib.rs", b"")]));
    dir.write("2024/a/lib.rs", LONG.replace("0..x", "2..x"));
    dir.write("2024/b/lib.rs", LONG.replace("0..x", "2..x"));
    let sums = "let x = [x, 0].iter().map(|x| x + 1).sum::<i32>() - 2;".repeat(5);
    let given = format!("pub fn twice(x: i32) -> i32 {{ {sums} 2 * x }}");
    dir.write("course/exercises/console.rs", &given);
    dir.submit("cai", TOY, format!("mod m {{ {given} }}{}", toy_with_double("m::twice(x)")));

    let earlier = ["--earlier", "2025.zip", "--earlier", "2024"];
    let run = dir.run(&[&["grade", "class", "--format", "json"], &earlier[..]].concat());
    let results = run.json();
    assert_eq!(groups(&results), json!([["ana"], ["bea"], ["cai"]]));
    assert_eq!(messages(&results, "ana", "same_code"), ["The same code as the solution."]);
    assert_eq!(messages(&results, "bea", "same_code"), ["The same code as 2025/old."]);
    assert_has(&messages(&results, "cai", "same_code")[0], "the handout's exercises/console.rs");
    assert!(!run.stdout.contains("split_inclusive"), "the solution is in the results");

    for (path, cause) in [("2023", "cannot read --earlier 2023"), ("class", "is being graded")] {
        let run = dir.run(&["grade", "class", "--earlier", path]);
        assert_ne!(run.code, Some(0));
        assert_has(run.stderr, cause);
    }
}

#[test]
fn what_the_stub_gave_or_the_book_prints_is_no_copy() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, LONG);
    dir.submit("bea", TOY, LONG);
    let shout = &LONG[LONG.find("pub fn shout").unwrap()..];
    dir.write("course/book/src/words.md", format!("Like so:\n```rust\n{shout}```\n"));
    assert_eq!(groups(&dir.grade("class")), json!([]));

    dir.write("course/book/src/words.md", "{{#listing book/all.rs:loud}}");
    dir.write("course/book/all.rs", format!("// ANCHOR: loud\n{shout}// ANCHOR_END: loud\n"));
    assert_eq!(groups(&dir.grade("class")), json!([]));

    dir.write("course/book/src/words.md", "");
    assert_eq!(groups(&dir.grade("class")), json!([["ana", "bea"]]));
    let stub = format!("pub fn double(x: i32) -> i32 {{ todo!(\"{{x}}\") }}\n{shout}");
    dir.write("course/exercises/09_words/src/lib.rs", stub);
    assert_eq!(groups(&dir.grade("class")), json!([]));
}

#[test]
fn members_of_one_group_are_not_copies_of_each_other() {
    let dir = TestFolder::toy();
    let team = "submission_1:\n  :submitters:\n  - :name: Ana\n    :sid: '1'\n  \
        - :name: Bea\n    :sid: '2'\n";
    dir.write("export/submission_metadata.yml", team);
    dir.write("export/submission_1/lib.rs", wrong());
    assert_eq!(groups(&dir.grade("export")), json!([]));

    let third = "submission_2:\n  :submitters:\n  - :name: Cai\n    :sid: '3'\n";
    dir.write("export/submission_metadata.yml", format!("{team}{third}"));
    dir.write("export/submission_2/lib.rs", wrong());
    let message = &messages(&dir.grade("export"), "Ana_1", "same_code")[0];
    assert_has(message, "The same code as Cai_3. 2 copies");

    let mut sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,\
        Last modified (submission),Last modified (grade),Feedback comments\n"
        .to_owned();
    for (name, number) in [("Ana", 1), ("Bea", 2)] {
        dir.write(&format!("moodle/Red-{name}_{number}_assignsubmission_file_/lib.rs"), LONG);
        sheet +=
            &format!("Participant {number},{name},Submitted for grading,Red,,10.00,Yes,-,-,\n");
    }
    dir.write("sheet.csv", sheet);
    let arguments =
        ["grade", "moodle", "--gradebook", "sheet.csv", "--out", "o", "--format", "json"];
    assert_eq!(groups(&dir.run(&arguments).json()), json!([]));
}

#[test]
fn tables_are_flagged_in_any_disguise() {
    let dir = TestFolder::toy();
    let list = |each: &dyn Fn(i32) -> String| (-1000..=1000).map(each).collect::<String>();
    let numbers = list(&|x| format!("{},", 2 * x));
    let packed: String = (0..40).map(|x| format!("0x{:016x}u64,", x * 0x0101_0101)).collect();
    let pick = ".split(',').nth((x + 1000) as usize).unwrap().parse().unwrap()";
    let tables = [
        ("array", format!("const T: &[i32] = &[{numbers}]; T[(x + 1000) as usize]")),
        ("string", format!("\"{numbers}\"{pick}")),
        ("file", format!("include_str!(\"t.txt\"){pick}")),
        ("arms", format!("match x {{ {} _ => 0 }}", list(&|x| format!("{x} => {},", 2 * x)))),
        ("packed", format!("[{packed}][x as usize % 40] as i32")),
    ];
    for (id, body) in &tables {
        dir.submit(id, TOY, toy_with_double(body));
    }
    dir.write("class/file/09_words/src/t.txt", &numbers);
    let tests = format!("#[cfg(test)] mod tests {{ fn double() {{ let _ = [{numbers}]; }} }}");
    let talk = format!("assert!(x < 5000, \"{}\"); 2 * x", "that is too much. ".repeat(30));
    dir.submit("honest", TOY, toy_with_double(&talk) + &tests);

    let results = dir.grade("class");
    for (id, _) in tables {
        assert_has(messages(&results, id, "table").concat(), "for double.");
    }
    assert_eq!(student(&results, "array")["score"], 10);
    assert_eq!(student(&results, "honest")["flags"], Value::Null);
}

#[test]
fn sources_are_laid_out_for_other_tools() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, LONG);
    dir.submit("cai", TOY, DISGUISED);
    dir.write("class/cai/09_words/src/parts.rs", PARTS);
    dir.write("2025/a/lib.rs", LONG);
    dir.write("2025/b/lib.rs", TOY_SOLUTION);
    let run = dir.run(&["grade", "class", "--out", "out", "--sources", "--earlier", "2025"]);
    assert_has(run.stdout, "sources/");
    let read = |name| dir.read(&format!("out/sources/09_words/{name}.rs"));
    assert_eq!(read("class/cai"), format!("{DISGUISED}\n{PARTS}"));
    assert_eq!(read("others/2025-a"), LONG);
    assert_eq!(read("others/the-solution"), TOY_SOLUTION);
    assert_has(read("base/stub"), "todo!");
}
