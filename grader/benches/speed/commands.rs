//! The other commands, on an ordinary answer and on one near the limit of size. Nothing that they
//! build is timed, as `first_time` has that.

use crate::common::{Run, repository};
use crate::{prepared, timed};
use std::process::Command;

const EXERCISE: &str = "02_queens";
const COMMANDS: [&str; 8] = [
    "check",
    "hint 02_queens",
    "show 02_queens",
    "pack",
    "update ../newer",
    "reset 02_queens",
    "reset 02_queens --undo",
    "grade exercises --course ../course",
];

pub fn time() {
    let (dir, _) = prepared(&[]);
    let run = |folder: &str, words: &str| {
        let mut grader = Command::new(env!("CARGO_BIN_EXE_grader"));
        grader.args(words.split(' ')).env("GRADER_CACHE", crate::common::cache());
        let (seconds, run) = timed(|| Run::of(grader.current_dir(dir.path(folder))));
        assert!(matches!(run.code, Some(0 | 1)), "{words}: {}", run.stderr);
        seconds
    };
    crate::common::copy(&repository().join("grader"), &dir.path("course/grader"));
    for file in ["Cargo.toml", "Cargo.lock"].into_iter().chain(grader_core::PLAYER_FILES) {
        crate::common::copy(&repository().join(file), &dir.path("course").join(file));
    }
    run("course", "handout ../student");
    let stub = format!("course/exercises/{EXERCISE}/src/lib.rs");
    let correct = || {
        dir.write(&stub, dir.read(&stub).replacen("//! ", "//! Corrected. ", 1));
        let _ = std::fs::remove_dir_all(dir.path("newer"));
        run("course", "handout ../newer")
    };
    println!("{:<36} {:5.2} s", "handout, less the book", correct());
    // `record` grades the exercise's whole catalogue, and `verify` finds those results cached.
    crate::forget_results();
    for words in ["gradescope ../upload.zip", "record 06_siamese", "verify 06_siamese"] {
        println!("{words:<36} {:5.2} s", run("course", words));
    }

    let solution = dir.read(&format!("course/solutions/{EXERCISE}/src/lib.rs"));
    let function =
        |n| format!("/// {}\npub fn own_{n}(x: u64) -> u64 {{ x + {n} }}\n", "word ".repeat(80));
    let save = |extra: usize, round: u64| {
        let wrong = solution.replacen("true", "false", 1) + &format!("// {round}\n");
        let text: String = [wrong].into_iter().chain((0..extra).map(function)).collect();
        dir.write(&format!("student/exercises/{EXERCISE}/src/lib.rs"), text);
    };
    save(0, 0);
    run("student", "check");
    run("student", "grade exercises --course ../course");
    println!("\n{:<38} 3 kB  900 kB", "an answer, with no result cached");
    for words in COMMANDS {
        let [small, large] = [0, 2000].map(|extra| {
            save(extra, fastrand::u64(..));
            if words.starts_with("update") {
                correct();
            }
            run("student", words)
        });
        println!("{words:<36} {small:5.2} s {large:5.2} s");
    }
    // This comes last, so that the handouts above do not gain an exercise.
    println!("\n{:<36} {:5.2} s\n", "new 09_more", run("course", "new 09_more"));
}
