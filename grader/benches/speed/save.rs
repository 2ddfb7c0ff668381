//! From a save to its feedback: `grader watch` against rustlings' watch mode.

use crate::{common, forget_results, prepared, timed};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::fd::FromRawFd;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{ptr, thread};

const SAVES: usize = 9;
const RUSTLINGS: &str = "6.5.0";
/// Each exercise, and the few assertions that it would have as one of rustlings' own.
const EXERCISES: [(&str, &str); 3] = [
    (
        "02_queens",
        "assert_eq!((diagonals(1, 2), is_safe(&[1], 3)), ((1, 3), true));
         assert_eq!(first_solution(8), all_solutions(8).first().cloned());
         assert_eq!((count_completions(8, &[]), trace(4).is_empty()), (92, false));
         assert!(!format_solution(1, &[1]).is_empty());",
    ),
    (
        "05_magic_search",
        "let squares = all_squares(4);
         assert_eq!(squares.len(), 7040);
         assert_eq!(count_fundamental(&squares), 880);",
    ),
    ("06_siamese", "assert_eq!(siamese(3).unwrap()[1][1], 5);"),
];

pub fn compare() {
    let rustlings = install();
    println!(
        "a save, median of {SAVES}  watch  rustlings {RUSTLINGS}: our tests, a few assertions"
    );
    for (name, assertions) in EXERCISES {
        let (dir, _) = prepared(&[name]);
        forget_results();
        let solution = dir.read(&format!("course/solutions/{name}/src/lib.rs"));
        // The last function is unfinished, so that both stay on the exercise.
        let last = solution.rfind("pub fn").unwrap();
        let (start, rest) = solution.split_at(last + solution[last..].find('{').unwrap() + 1);
        let answer = |n| format!("{start} if std::hint::black_box({n}) < 99 {{ todo!() }} {rest}");
        let folder = dir.path(&format!("course/exercises/{name}"));
        let ours = median(dir.grader(&["watch"]), "Watching", &folder.join("src/lib.rs"), answer);

        // Rustlings finds the answer in `exercises`, and builds and tests the program of its name.
        let name = &name[3..];
        let file = folder.join(format!("exercises/{name}.rs"));
        fs::create_dir(folder.join("exercises")).unwrap();
        let list = format!("format_version = 1\n[[exercises]]\nname = '{name}'\nhint = ''");
        fs::write(folder.join("info.toml"), list).unwrap();
        let theirs = |targets: &str, answer: &dyn Fn(usize) -> String| {
            let package = format!("[package]\nname = '{name}'\nedition = '2024'\nautobins = false");
            let manifest = format!("{package}\nautolib = false\nautotests = false\n{targets}");
            fs::write(folder.join("Cargo.toml"), manifest).unwrap();
            let mut watch = Command::new(&rustlings);
            watch.current_dir(&folder).env_remove("CARGO_TARGET_DIR").env_remove("RUST_BACKTRACE");
            // The real cargo, without rustup's proxy before it.
            let tools = Path::new(env!("CARGO")).parent().unwrap().display();
            watch.env("PATH", format!("{tools}:{}", std::env::var("PATH").unwrap()));
            median(watch, "Current exercise", &file, answer)
        };

        let visible = fs::read_to_string(folder.join("tests/visible.rs")).unwrap();
        fs::write(folder.join("tests/list.rs"), visible.replace("//!", "//")).unwrap();
        let root = "#[cfg(test)] include!(\"list.rs\"); #[cfg(not(test))] fn main() {}";
        fs::write(folder.join("tests/root.rs"), root).unwrap();
        let program = format!("[[bin]]\nname = '{name}'\npath =");
        let targets = format!(
            "[lib]\npath = 'exercises/{name}.rs'\n{program} 'tests/root.rs'\nharness = false\n\
             [dev-dependencies]\nkit.path = '../kit'\nsupport.path = '../support'"
        );
        let same = theirs(&targets, &answer);
        let tests = format!("fn main() {{}}\n#[test]\nfn works() {{ {assertions} }}");
        let few = theirs(&format!("{program} 'exercises/{name}.rs'"), &|n| answer(n) + &tests);
        let (to_same, to_few) = (same / ours, few / ours);
        println!("{name:<17} {ours:5.2} s {same:8.2} s {to_same:4.1}x {few:8.2} s {to_few:4.1}x");
    }
    println!();
}

fn install() -> PathBuf {
    let root = common::cache().with_file_name("rustlings");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["install", "--quiet", "--locked", "rustlings", "--version", RUSTLINGS, "--root"]);
    assert!(cargo.arg(&root).status().unwrap().success());
    root.join("bin/rustlings")
}

/// Runs `watch` in a terminal, and times saves of `file`. Its reports end with `last_words`.
fn median(
    mut watch: Command,
    last_words: &str,
    file: &Path,
    answer: impl Fn(usize) -> String,
) -> f64 {
    let (mut screen, mut terminal) = (0, 0);
    let mut size = libc::winsize { ws_row: 50, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the pointers are null or to live locals, and the two new files are ours alone.
    let [screen, terminal] = unsafe {
        let (no_name, no_settings) = (ptr::null_mut(), ptr::null_mut());
        assert_eq!(
            libc::openpty(&mut screen, &mut terminal, no_name, no_settings, &raw mut size),
            0
        );
        [screen, terminal].map(|number| File::from_raw_fd(number))
    };
    fs::write(file, answer(0)).unwrap();
    let mut child = watch.stdin(terminal.try_clone().unwrap()).stdout(terminal).spawn().unwrap();
    drop(watch);
    let mut lines = BufReader::new(screen).lines().map(Result::unwrap);
    let mut await_report = || {
        let report: Vec<_> = lines.by_ref().take_while(|line| !line.contains(last_words)).collect();
        report.join("\n")
    };
    await_report();
    let save = |n| {
        // Nobody saves again at the moment when the last report comes.
        thread::sleep(Duration::from_millis(500));
        timed(|| {
            fs::write(file, answer(n)).unwrap();
            await_report()
        })
    };
    let (mut times, reports): (Vec<_>, Vec<_>) = (1..=SAVES).map(save).unzip();
    child.kill().unwrap();
    child.wait().unwrap();
    for report in reports {
        assert!(["todo!", "not yet implemented"].iter().any(|it| report.contains(it)), "{report}");
    }
    times.sort_by(f64::total_cmp);
    times[SAVES / 2]
}
