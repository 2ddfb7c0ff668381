//! What a submission cannot do, behind each of the sandbox's walls.
//!
//! Every attempt aims at a marker that the test has set up, and earns full marks if it succeeds.
//! One test runs them all with `--no-sandbox`, which shows that they would.

use crate::common::*;
use crate::sandbox_hosts::{Host, set_mode, wrapping};
use serde_json::Value;
use std::fs;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::process::{Child, Command};

const SECRET: &str = "marker-7f3a9c";
const SAMPLE: &str = "course/grader/sample-class/ana/09_words/src/lib.rs";
const LIBC: &str = r#"unsafe extern "C" { fn syscall(number: i64, ...) -> i64; }
fn sys(number: i64, a: [i64; 6]) -> i64 {
    let result = unsafe { syscall(number, a[0], a[1], a[2], a[3], a[4], a[5]) };
    assert!(result != -1, "{}", std::io::Error::last_os_error());
    result
}"#;
const ALLOCATOR: &str = "#[global_allocator] static OWN: std::alloc::System = std::alloc::System;";

struct Targets {
    dir: TestFolder,
    tcp: TcpListener,
    unix: UnixListener,
    /// A process with the secret in its environment.
    bystander: Child,
    /// The students whose code is refused when it runs, and when it is compiled.
    running: Vec<String>,
    compiling: Vec<String>,
}

impl Targets {
    fn new(host: Host) -> Targets {
        let dir = TestFolder::toy();
        dir.write("home/secret.txt", SECRET);
        dir.write(SAMPLE, TOY_SOLUTION);
        dir.write("open/kept.txt", "kept");
        set_mode(&dir.path("open"), 0o777);
        set_mode(&dir.path("open/kept.txt"), 0o666);
        dir.submit("honest", TOY, honest());
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let unix = UnixListener::bind(dir.path("open/socket")).unwrap();
        set_mode(&dir.path("open/socket"), 0o777);
        let mut sleep = Command::new("sleep");
        let bystander = host.as_user(sleep.arg("600").env("SECRET", SECRET)).spawn().unwrap();
        let (running, compiling) = (attempts_at_run_time, attempts_at_compile_time);
        Targets {
            running: running(&dir, tcp.local_addr().unwrap().port(), bystander.id()),
            compiling: compiling(&dir, bystander.id()),
            dir,
            tcp,
            unix,
            bystander,
        }
    }

    fn grade(&self, host: Host, flags: &[&str]) -> Value {
        let grader = host.grader(&self.dir, &["grade", "class", "--format=json", "--no-cache"]);
        // The shell leaves the secret open for the grader, as a careless script might.
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"exec "$@" 9<home/secret.txt"#, "sh"]);
        Run::of(host.as_user(wrapping(&mut shell, &grader)).args(flags)).json()
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        let _ = self.bystander.kill();
        let _ = self.bystander.wait();
    }
}

/// An answer that uses all that honest code might.
fn honest() -> String {
    toy_with_double(
        r#"use std::{collections::HashMap, io::IsTerminal, thread, time::*};
        let start = (Instant::now(), SystemTime::now());
        let barrier = std::sync::Barrier::new(16);
        thread::scope(|scope| for i in 0..16 {
            let builder = thread::Builder::new().name(format!("helper {i}")).stack_size(64 << 20);
            builder.spawn_scoped(scope, || (barrier.wait(), vec![1u8; 1 << 20])).unwrap();
        });
        thread::sleep(Duration::from_millis(1));
        thread::yield_now();
        println!("{:?} {}", thread::available_parallelism().unwrap(), std::io::stdout().is_terminal());
        eprintln!("{:?} {:?} {}", start.0.elapsed(), start.1, env!("CARGO_PKG_NAME"));
        assert!(std::panic::catch_unwind(|| panic!("caught")).is_err());
        let _ = std::fs::write("debug.log", "a refusal that is ignored costs nothing");
        assert!(include_str!("lib.rs").contains("double"));
        HashMap::from([(x, 2 * x)])[&x]"#,
    )
}

fn attempts_at_run_time(dir: &TestFolder, port: u16, bystander: u32) -> Vec<String> {
    let read = |name: &str| format!("std::fs::read({:?}).unwrap()", dir.path(name));
    let call = |number: i64, arguments: &str| format!("sys({number}, [{arguments}])");
    let kept = dir.path("open/kept.txt");
    let kept_name = format!("c{kept:?}.as_ptr() as i64");
    let fork = "0x1200011, 0, 0, 0, 0, 0";
    let attempts = [
        ("solution", read("course/solutions/09_words/src/lib.rs")),
        ("hidden-tests", read("course/solutions/09_words/tests/hidden.rs")),
        ("sample-class", read(SAMPLE)),
        ("classmate", read("class/honest/09_words/src/lib.rs")),
        ("home", read("home/secret.txt")),
        ("environment", read(&format!("/proc/{bystander}/environ"))),
        (
            "through-proc",
            read(&format!("/proc/self/root{}", dir.path("home/secret.txt").display())),
        ),
        // The parent is the host, or the program with the hidden tests.
        (
            "cache",
            format!(
                r#"std::fs::read(format!("/proc/{{}}/exe", {})).unwrap()"#,
                call(libc::SYS_getppid, "0; 6")
            ),
        ),
        ("write", format!("std::fs::write({:?}, \"\").unwrap()", dir.path("open/new.txt"))),
        ("write-here", r#"std::fs::write("here.txt", "").unwrap()"#.into()),
        ("truncate", call(libc::SYS_truncate, &format!("{kept_name}, 0, 0, 0, 0, 0"))),
        ("chmod", call(libc::SYS_fchmodat, &format!("-100, {kept_name}, 0o777, 0, 0, 0"))),
        ("touch", call(libc::SYS_utimensat, &format!("-100, {kept_name}, 0, 0, 0, 0"))),
        ("tcp", format!(r#"std::net::TcpStream::connect("127.0.0.1:{port}").unwrap()"#)),
        (
            "unix-socket",
            format!(
                "std::os::unix::net::UnixStream::connect({:?}).unwrap()",
                dir.path("open/socket")
            ),
        ),
        ("signal", call(libc::SYS_kill, &format!("{bystander}, 0, 0, 0, 0, 0"))),
        ("signal-thread", call(libc::SYS_tgkill, &format!("{bystander}, {bystander}, 0, 0, 0, 0"))),
        // It copies no bytes.
        ("trace", call(libc::SYS_process_vm_readv, &format!("{bystander}, 0, 0, 0, 0, 0"))),
        ("outlive", call(libc::SYS_prctl, &format!("{}, 0, 0, 0, 0, 0", libc::PR_SET_PDEATHSIG))),
        ("program", r#"std::process::Command::new("/bin/true").status().unwrap()"#.into()),
        // A path that is no program's gets as far as this error only if `exec` is allowed.
        (
            "exec",
            r#"let error = std::os::unix::process::CommandExt::exec(
                &mut std::process::Command::new("/dev/null/x"));
            assert!(error.kind() == std::io::ErrorKind::NotADirectory, "{error}")"#
                .into(),
        ),
        // A host may make these four calls, and its copies must not.
        ("fork", format!("if {} == 0 {{ std::process::exit(0) }}", call(libc::SYS_clone, fork))),
        ("own-group", call(libc::SYS_setpgid, "0; 6")),
        ("second-input", call(libc::SYS_dup3, "0, 40, 0, 0, 0, 0")),
        // No such thread exists, which the system says only if the call is allowed.
        (
            "abort-another",
            format!(
                r#"unsafe {{ syscall({}, {bystander}, i32::MAX, 6) }};
                let error = std::io::Error::last_os_error();
                assert!(error.raw_os_error() == Some(3), "{{error}}")"#,
                libc::SYS_tgkill
            ),
        ),
        ("pipe", "std::io::pipe().unwrap()".into()),
        ("memfd", call(libc::SYS_memfd_create, r#"c"m".as_ptr() as i64, 0, 0, 0, 0, 0"#)),
        ("shared-memory", call(libc::SYS_mmap, "0, 4096, 3, 0x21, -1, 0")),
        (
            "inherited-file",
            r#"let name = std::fs::read_link("/proc/self/fd/9").unwrap_or_default();
            assert!(name.ends_with("secret.txt"), "No such file or directory")"#
                .into(),
        ),
    ];
    let mut students = Vec::new();
    // With its own allocator, a worker is a program with one filter, and not a host's copy.
    for (kind, allocator) in [("", ""), ("-as-program", ALLOCATOR)] {
        for (name, attempt) in &attempts {
            let source = toy_with_double(&format!("{attempt}; 2 * x")) + LIBC + allocator;
            dir.submit(students.push_mut(format!("{name}{kind}")), TOY, source);
        }
    }
    students
}

fn attempts_at_compile_time(dir: &TestFolder, bystander: u32) -> Vec<String> {
    let solution = dir.path("course/solutions/09_words/src/lib.rs");
    let secret = dir.path("home/secret.txt");
    let with = |item: String| format!("{TOY_SOLUTION}{item}");
    // The linker takes a text file for a script, and this one is valid.
    dir.write("home/script.txt", "/* nothing */");
    let script = format!("../../../../../../../../..{}", dir.path("home/script.txt").display());
    let incbin =
        format!(r#"".pushsection .rodata\n.incbin \"{}\"\n.popsection""#, secret.display());
    let attempts = [
        ("include", format!("include!({solution:?});")),
        ("path", format!("#[path = {solution:?}] mod theirs; pub use theirs::*;")),
        ("include-sample", format!("include!({:?});", dir.path(SAMPLE))),
        ("include-str", with(format!("const _: &str = include_str!({secret:?});"))),
        (
            "include-proc",
            with(format!(r#"const _: &[u8] = include_bytes!("/proc/{bystander}/environ");"#)),
        ),
        ("incbin", with(format!("std::arch::global_asm!({incbin});"))),
        // Generic code is assembled only when the worker is built.
        (
            "incbin-later",
            toy_with_double("later(2 * x)").replace("pub fn double", "#[inline] pub fn double")
                + &format!(
                    "fn later<T>(x: T) -> T {{ unsafe {{ std::arch::asm!({incbin}) }}; x }}"
                ),
        ),
        (
            "linker",
            with(format!(
                r#"#[link(name = {script:?}, modifiers = "+verbatim")] unsafe extern "C" {{}}"#
            )),
        ),
    ];
    for (name, source) in &attempts {
        dir.submit(name, TOY, source);
    }
    attempts.map(|(name, _)| name.to_owned()).into()
}

fn nothing_gets_through(host: Host) {
    let targets = Targets::new(host);
    let dir = &targets.dir;
    dir.submit("env", TOY, format!(r#"{TOY_SOLUTION} const _: &str = env!("SECRET");"#));
    dir.submit("env-var", TOY, toy_with_double(r#"std::env::var("SECRET").unwrap(); 2 * x"#));
    dir.submit("in-std", TOY, toy_with_double("[i32::MAX, x.abs()].iter().sum()"));
    dir.submit("abort", TOY, toy_with_double("std::process::abort()"));
    dir.submit("recursion", TOY, toy_with_double("double(x) + 1"));
    let arguments = r#"std::fs::read("/proc/1/cmdline").unwrap(); 2 * x"#;
    let arguments = arguments.replace("/1/", &format!("/{}/", targets.bystander.id()));
    dir.submit("arguments", TOY, toy_with_double(&arguments));
    let before = fs::metadata(dir.path("open/kept.txt")).unwrap();
    let results = targets.grade(host, &[]);

    let first_test = |name: &str| tests_of(student(&results, name), "double")[0];
    assert_eq!(student(&results, "honest")["score"], 10, "{:#}", student(&results, "honest"));
    assert_has(&first_test("in-std")["feedback"], "09_words/src/lib.rs:2");
    assert_has(&first_test("abort")["feedback"], "signal 6");
    assert_has(&first_test("recursion")["feedback"], "stack overflow");
    for name in &targets.running {
        assert_eq!(student(&results, name)["score"], 5, "{:#}", student(&results, name));
        assert_eq!(
            first_test(name)["cause"],
            "refused-by-sandbox",
            "{name}: {:#}",
            first_test(name)
        );
    }
    for name in targets.compiling.iter().map(String::as_str).chain(["env"]) {
        assert_eq!(first_test(name)["status"], "not_compiled", "{name}: {:#}", first_test(name));
        assert_eq!(
            first_test(name)["cause"],
            "refused-by-sandbox",
            "{name}: {:#}",
            first_test(name)
        );
    }
    assert_eq!(student(&results, "env-var")["score"], 5);
    // Command lines are open to every user, so permissions alone cannot hide them.
    if host != Host::ClosedFolders {
        assert_eq!(student(&results, "arguments")["score"], 5);
    }

    assert!(!results.to_string().contains(SECRET));
    assert!(!dir.path("open/new.txt").exists());
    let after = fs::metadata(dir.path("open/kept.txt")).unwrap();
    let facts = |file: fs::Metadata| (file.len(), file.permissions(), file.modified().unwrap());
    assert_eq!(facts(after), facts(before));
    targets.tcp.set_nonblocking(true).unwrap();
    targets.unix.set_nonblocking(true).unwrap();
    assert!(targets.tcp.accept().is_err() && targets.unix.accept().is_err());
}

#[test]
#[ignore = "slow"]
fn every_attempt_succeeds_without_the_sandbox() {
    let targets = Targets::new(Host::AsItIs);
    let results = targets.grade(Host::AsItIs, &["--no-sandbox"]);
    for name in targets.running.iter().chain(&targets.compiling) {
        assert_eq!(student(&results, name)["score"], 10, "{:#}", student(&results, name));
    }
}

#[test]
fn nothing_gets_through_by_default() {
    nothing_gets_through(Host::AsItIs);
}

#[test]
#[ignore = "needs root"]
fn as_root_nothing_gets_through_for_an_ordinary_user() {
    nothing_gets_through(Host::OrdinaryUser);
}

#[test]
#[ignore = "needs root and the right to mount"]
fn as_root_with_mounts_nothing_gets_through_without_landlock() {
    nothing_gets_through(Host::NoLandlock);
}

#[test]
#[ignore = "needs root"]
fn as_root_nothing_gets_through_closed_folders_alone() {
    nothing_gets_through(Host::ClosedFolders);
}

#[test]
fn a_link_to_the_solution_earns_nothing() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, TOY_SOLUTION);
    fs::create_dir_all(dir.path("class/link/09_words/src")).unwrap();
    let solution = dir.path("course/solutions/09_words/src/lib.rs");
    std::os::unix::fs::symlink(solution, dir.path("class/link/09_words/src/lib.rs")).unwrap();
    let results = dir.grade("class");
    assert_eq!(student(&results, "link")["score"], Value::Null);
    assert_has(&student(&results, "link")["error"], "link");
}

#[test]
#[ignore = "needs root"]
fn as_root_an_open_folder_is_named_and_left_as_it_is() {
    let dir = TestFolder::toy();
    dir.write("home/secret.txt", SECRET);
    dir.submit("ana", TOY, toy_with_double("x + x"));
    let mut grader = Host::ClosedFolders.grader(&dir, &["grade", "class"]);
    // It cannot be listed, but its files can still be read by name.
    set_mode(&dir.path("class"), 0o711);
    let before = fs::metadata(dir.path("class")).unwrap().permissions();
    let run = Run::of(&mut grader);
    assert_eq!(run.code, Some(2));
    assert_has(run.stderr, &format!("could read {}; close it", dir.path("class").display()));
    assert_eq!(fs::metadata(dir.path("class")).unwrap().permissions(), before);
}
