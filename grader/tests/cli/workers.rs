//! However a worker is built and started, an answer means what it means under cargo.

use crate::common::*;
use serde_json::Value;

/// The `unsafe` in it has the library compiled by itself, as any answer may be.
const APART: &str = "\nconst _: () = unsafe {};";

fn grade_all(answers: &[(String, String)]) -> Value {
    let dir = TestFolder::toy();
    answers.iter().for_each(|(name, source)| dir.submit(name, TOY, source));
    dir.grade("class")
}

#[test]
fn what_compiles_only_inside_the_worker_does_not_compile() {
    let with_start = |start: &str| format!("{start}\n{TOY_SOLUTION}");
    let answers = [
        TOY_SOLUTION.replace("pub fn double", "fn double"),
        TOY_SOLUTION.replace("pub fn double", "pub(crate) fn double"),
        TOY_SOLUTION.replace("pub fn double", "pub(super) fn double"),
        toy_with_double("kit::fingerprint(&x); 2 * x"),
        toy_with_double("::r#kit /* */ :: fingerprint(&x); 2 * x"),
        toy_with_double("use {kit as k}; k::fingerprint(&x); 2 * x"),
        toy_with_double(
            "macro_rules! at { ($c:ident) => { $c::fingerprint(&1) } } at!(kit); 2 * x",
        ),
        toy_with_double("let _ = api::API; 2 * x"),
        toy_with_double("words::shout(\"\"); 2 * x"),
        toy_with_double("super::shout(\"\"); 2 * x"),
        with_start("use super::*;"),
        with_start("use kit;"),
        with_start("mod inner { use super::super::*; }"),
        with_start("#![no_std]"),
        with_start("#![feature(never_type)]"),
    ];
    let answers: Vec<_> = (10..).map(|number| format!("s{number}")).zip(answers).collect();
    let apart =
        answers.iter().map(|(name, source)| (format!("{name}-apart"), source.clone() + APART));
    let results = grade_all(&[answers.clone(), apart.collect()].concat());
    for (name, source) in &answers {
        let (plain, apart) = (student(&results, name), student(&results, &format!("{name}-apart")));
        assert_eq!(plain["score"], apart["score"], "{source}");
        assert_eq!(tests_of(plain, "double")[0]["status"], "not_compiled", "{source}");
    }
}

#[test]
fn a_plain_answer_gets_the_report_that_it_would_get_apart() {
    let bodies = [
        "2 * x",
        "x + 1",
        "x * i32::MAX",
        "[i32::MAX, x.abs()].iter().sum()",
        "[1][x as usize]",
        "double(x) + 1",
        "todo!()",
        "x.nothing()",
        "let kit = x; let words = kit; words + kit",
        "thread_local!(static TWO: i32 = 2); TWO.with(|two| two * x)",
    ];
    let items = [
        "",
        "#[cfg(test)] mod tests { use super::*; #[test] fn one() { double(1); } }",
        "pub struct Entry; pub fn main() {}",
        "pub mod the_worker {} pub mod serve {}",
        "mod inner { use super::double; pub fn quadruple(x: i32) -> i32 { double(double(x)) } }",
    ];
    let mut random = fastrand::Rng::with_seed(16);
    let sources = bodies.map(|body| toy_with_double(body) + random.choice(items).unwrap());
    let both = |(number, source): (usize, &String)| {
        [(format!("a{number}"), source.clone()), (format!("b{number}"), source.clone() + APART)]
    };
    let results = grade_all(&sources.iter().enumerate().flat_map(both).collect::<Vec<_>>());
    for (number, source) in sources.iter().enumerate() {
        let [plain, apart] = ["a", "b"].map(|kind| student(&results, &format!("{kind}{number}")));
        assert_eq!(plain["exercises"], apart["exercises"], "{source}");
    }
    assert_eq!(student(&results, "a0")["score"], 10);
}

#[test]
fn one_answer_of_a_student_has_no_effect_on_another() {
    let dir = TestFolder::real(&["04_magic_constant", "06_siamese"]);
    let solution = |name: &str| dir.read(&format!("course/solutions/{name}/src/lib.rs"));
    let others = [
        ("right", ""),
        ("broken", "pub fn broken() -> u8 { \"\" }"),
        ("borrows", "pub use siamese::up_right;"),
        ("includes", "#[path = \"../../06_siamese/src/lib.rs\"] mod other;"),
    ];
    for (name, extra) in others {
        dir.submit(name, "04_magic_constant", solution("04_magic_constant") + extra);
        dir.submit(name, "06_siamese", solution("06_siamese") + "// " + name);
    }
    let results = dir.run(&["grade", "class", "--format=json", "--no-cache"]).json();
    for (name, score) in [("right", 100), ("broken", 100), ("borrows", 0), ("includes", 0)] {
        let exercises = &student(&results, name)["exercises"];
        assert_eq!([&exercises[0]["score"], &exercises[1]["score"]], [score, 100], "{name}");
    }
}

#[test]
fn no_test_sees_what_another_left() {
    // It is right only in a worker that has had no call for `double`, and was loaded just once.
    let state = r#"
        use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
        static DOUBLED: AtomicU32 = AtomicU32::new(0);
        static LOADED: AtomicU32 = AtomicU32::new(0);
        extern "C" fn load() { LOADED.store(std::process::id(), SeqCst) }
        #[used] #[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
        static LOAD: extern "C" fn() = load;"#;
    let shout = "assert_eq!(DOUBLED.load(SeqCst), 0);
        assert!(!cfg!(target_os = \"linux\") || LOADED.load(SeqCst) == std::process::id());
        text.to_uppercase()";
    let source = toy_with_double("DOUBLED.store(1, SeqCst); 2 * x");
    let source = source.replace("text.to_uppercase()", shout) + state;
    assert_eq!(TestFolder::toy().grade_source(TOY, source)["score"], 10);
}

#[test]
fn assertions_and_allocators_work_as_at_home() {
    let bump = "
        use std::{alloc::*, sync::atomic::*};
        static mut HEAP: [u128; 1 << 20] = [0; 1 << 20];
        static USED: AtomicUsize = AtomicUsize::new(0);
        struct Bump;
        unsafe impl GlobalAlloc for Bump {
            unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
                let start = USED.fetch_add(layout.size() + layout.align(), Ordering::SeqCst);
                let start = (&raw mut HEAP).cast::<u8>().wrapping_add(start);
                start.wrapping_add(start.align_offset(layout.align()))
            }
            unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
        }
        #[global_allocator] static BUMP: Bump = Bump;";
    let results = grade_all(&[
        ("asserts".into(), toy_with_double("debug_assert!(x > 99, \"too small\"); 2 * x")),
        ("unchecked".into(), toy_with_double("let _ = unsafe { [1].get_unchecked(9) }; 2 * x")),
        ("allocates".into(), format!("{TOY_SOLUTION}{bump}")),
    ]);
    assert_has(&tests_of(student(&results, "asserts"), "double")[0]["feedback"], "too small");
    assert_eq!(student(&results, "unchecked")["score"], 5);
    assert_eq!(student(&results, "allocates")["score"], 10);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
#[ignore = "slow"]
fn only_an_answer_that_fails_the_joint_build_is_compiled_apart() {
    let exercises = ["04_magic_constant", "06_siamese", "07_complements", "08_any_order"];
    let dir = TestFolder::real(&exercises);
    let solution = |name: &str| dir.read(&format!("course/solutions/{name}/src/lib.rs"));
    // The compiler finds each of these in a round of its own.
    dir.submit("ana", exercises[0], solution(exercises[0]) + "fn broken() -> u8 { \"\" }");
    dir.submit("ana", exercises[1], solution(exercises[1]) + "// plain");
    dir.submit(
        "ana",
        exercises[2],
        solution(exercises[2]).replace("pub fn complement", "fn complement"),
    );
    dir.submit("ana", exercises[3], solution(exercises[3]) + "fn broken() { let }");
    let usual = dir.grade("class");

    let sysroot = Run::of(std::process::Command::new("rustc").arg("--print=sysroot")).stdout;
    let (real, home) = (sysroot.trim(), dir.path("rust").display().to_string());
    let script = format!(
        "#!/bin/sh\n[ \"$1\" = --print=sysroot ] && exec echo '{home}'\n\
         echo \"$*\" >> '{home}/calls'\nexec '{real}/bin/rustc' \"$@\"\n"
    );
    let mut grader = dir.grader(&["grade", "class", "--format=json", "--no-sandbox", "--no-cache"]);
    grader.env("RUSTC", dir.program("rust/bin/rustc", script));
    std::os::unix::fs::symlink(format!("{real}/lib"), dir.path("rust/lib")).unwrap();
    // The first run also tries the course's solutions.
    Run::of(&mut grader);
    dir.write("rust/calls", "");
    let results = Run::of(&mut grader).json();

    let is_apart = |name| dir.read("rust/calls").contains(&format!("{name}/src/lib.rs"));
    assert_eq!(exercises.map(is_apart), [true, false, true, true]);
    assert_eq!(student(&results, "ana")["exercises"], student(&usual, "ana")["exercises"]);
    assert_eq!(student(&results, "ana")["exercises"][1]["score"], 100);
}
