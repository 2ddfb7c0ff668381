//! A stub is known by what it is, so correcting the course does not change which copy is graded.

use crate::common::*;
use crate::intake_common::*;
use grader_core::course::Course;
use std::fs;

#[test]
fn rewording_the_stub_and_the_program_changes_no_mark() {
    let dir = TestFolder::toy();
    let main = "course/exercises/09_words/src/main.rs";
    let given: &[u8] = b"pub use words::double;\nfn main() { println!(\"{}\", double(2)); }";
    let reworded = String::from_utf8_lossy(STUB).replace("double {x}", "twice {x}");
    dir.write(main, given);
    let class: Files = &[
        ("both/09_words/src/lib (1).rs", reworded.as_bytes()),
        ("both/09_words/src/lib.rs", STUB),
        ("copy/09_words/src/lib (1).rs", RIGHT),
        ("copy/09_words/src/lib.rs", STUB),
        ("given/09_words/src/lib.rs", STUB),
        ("given/09_words/src/main.rs", given),
        ("in_main/09_words/src/lib.rs", STUB),
        ("in_main/09_words/src/main.rs", RIGHT),
    ];
    lay_out(&dir, "class", class);
    let before = dir.grade("class");
    assert_eq!(marks(&before).join(" "), "both=0 copy=10 given=0 in_main=null");

    dir.write(&format!("course/exercises/{LIB}"), &reworded);
    dir.write(main, "fn main() { println!(\"{}\", words::double(3)); }");
    let after = dir.grade("class");
    assert_eq!(marks(&after), marks(&before));
    assert_has(&student(&after, "copy")["notes"], "the untouched stub");
}

#[test]
fn a_task_that_is_no_function_is_graded_alone_and_never_lost_silently() {
    let (exercise, lib) = ("08_any_order", "08_any_order/src/lib.rs");
    let stub = fs::read_to_string(repository().join("exercises").join(lib)).unwrap();
    let sealed = stub.replace("(pub usize)", "(usize)");
    let begun = stub.replace("todo!(\"build a magic square of order {n}\")", "None");
    assert!(sealed != stub && begun != stub);
    let course = Course::find(repository()).unwrap();
    let beside_sealed = |other: &str| {
        let dir = TestFolder::toy();
        lay_out(&dir, "ana", &[(lib, sealed.as_bytes()), ("other.rs", other.as_bytes())]);
        grader::read_submission(&dir.path("ana"), &course)
    };
    assert_eq!(beside_sealed("").work.unwrap()[exercise].root(), sealed);
    assert!(beside_sealed(&sealed.replace("decide", "say")).work.is_ok());
    assert_has(beside_sealed(&stub).work.unwrap_err(), "different copies");
    let both = beside_sealed(&begun);
    assert_eq!(both.work.unwrap()[exercise].root(), begun);
    assert_has(both.notes.join("\n"), "its other code differs");
}
