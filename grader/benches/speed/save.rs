//! From a save to its feedback: `grader watch` against the four commands that rustlings runs.

use crate::cargo_loop::cargo;
use crate::{forget_results, prepared, timed};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const SAVES: usize = 9;

pub fn compare() {
    println!("a save, median of {SAVES}     watch    cargo");
    for (name, order) in [("02_queens", "4"), ("05_magic_search", "3"), ("06_siamese", "5")] {
        let (dir, _) = prepared(&[name]);
        forget_results();
        let file = format!("course/exercises/{name}/src/lib.rs");
        let solution = dir.read(&format!("course/solutions/{name}/src/lib.rs"));
        // The last function is unfinished, so that `watch` stays on the exercise.
        let last = solution.rfind("pub fn").unwrap();
        let (start, rest) = solution.split_at(last + solution[last..].find('{').unwrap() + 1);
        let save = |n: usize| {
            dir.write(
                &file,
                format!("{start} if std::hint::black_box({n}) < 99 {{ todo!() }} {rest}"),
            );
        };

        save(0);
        let mut watch = dir.grader(&["watch"]);
        let mut watch = watch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut await_report = || assert!(lines.any(|line| line.starts_with("Watching")));
        await_report();
        let ours = median(|n| {
            save(n);
            await_report();
        });
        watch.kill().unwrap();
        watch.wait().unwrap();

        let folder = dir.path(&format!("course/exercises/{name}"));
        let four_commands = |n| {
            save(n);
            for command in ["build", "test", "clippy"] {
                let passed = cargo(&folder, &[command]).status().unwrap().success();
                assert_eq!(passed, command != "test");
            }
            let program = format!("course/exercises/target/debug/{}", &name[3..]);
            std::process::Command::new(dir.path(&program)).arg(order).output().unwrap();
        };
        four_commands(0);
        let theirs = median(four_commands);
        println!("{name:<20} {ours:6.2} s {theirs:6.2} s {:5.1}x", theirs / ours);
    }
    println!();
}

fn median(mut save_and_wait: impl FnMut(usize)) -> f64 {
    let mut times: Vec<_> = (1..=SAVES).map(|n| timed(|| save_and_wait(n)).0).collect();
    times.sort_by(f64::total_cmp);
    times[SAVES / 2]
}
