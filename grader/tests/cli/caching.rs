//! A result is reused only while everything that made it is unchanged.

use crate::common::*;
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use walkdir::WalkDir;

/// A toy course with a cache of its own, and a student whose wrong answer is the time of the run.
/// Two results are therefore equal exactly when the second came from the cache.
struct Witness {
    dir: TestFolder,
    last: Value,
}

impl Witness {
    fn new() -> Witness {
        let dir = TestFolder::toy();
        let now = "std::time::UNIX_EPOCH.elapsed().unwrap().subsec_nanos() as i32";
        dir.submit("ana", TOY, toy_with_double(now));
        let mut witness = Witness { dir, last: Value::Null };
        assert!(witness.ran_afresh(|_| {}));
        witness
    }

    fn ran_afresh(&mut self, adjust: impl FnOnce(&mut Command)) -> bool {
        let mut grader = self.dir.grader(&["grade", "class", "--format", "json"]);
        adjust(grader.env("GRADER_CACHE", self.dir.path("cache")));
        let results = Run::of(&mut grader).json();
        assert!(student(&results, "ana")["score"].is_number(), "{results}");
        std::mem::replace(&mut self.last, results) != self.last
    }

    fn files(&self, kind: &str) -> Vec<PathBuf> {
        let entries = WalkDir::new(self.dir.path("cache").join(kind)).into_iter().flatten();
        entries.filter(|entry| entry.file_type().is_file()).map(|e| e.into_path()).collect()
    }

    fn feedback(&self) -> &Value {
        &tests_of(student(&self.last, "ana"), "double")[0]["feedback"]
    }

    /// Edits a file, and checks that this leads to one fresh run, which is cached in its turn.
    #[track_caller]
    fn notices(&mut self, file: &str, old: &str, new: &str) {
        let before = self.feedback().clone();
        self.dir.edit(file, old, new);
        self.ran_afresh(|_| {});
        assert_ne!(*self.feedback(), before, "a change of {file} went unnoticed");
        assert!(!self.ran_afresh(|_| {}));
    }
}

#[test]
#[ignore = "slow"]
fn the_source_the_tests_the_fixtures_and_the_limits_are_all_in_the_key() {
    let mut witness = Witness::new();
    assert!(!witness.ran_afresh(|_| {}));
    assert!(witness.ran_afresh(|grader| _ = grader.arg("--no-cache")));
    assert!(!witness.ran_afresh(|_| {}), "a fresh result takes the place of the old one");

    witness.notices(
        "class/ana/09_words/src/lib.rs",
        "text.to_uppercase()",
        "text.to_ascii_uppercase()",
    );
    witness.dir.write("course/solutions/fixtures/words.txt", " go on ");
    let fixture = "include_str!(\"../../fixtures/words.txt\")";
    let both = format!("{fixture}), {fixture}.to_uppercase()");
    witness.notices(
        "course/solutions/09_words/tests/hidden.rs",
        "\" go on \"), \" GO ON \"",
        &both,
    );
    // The student's `shout` knows no such letter.
    witness.notices("course/solutions/fixtures/words.txt", "go", "gö");
    assert_eq!(student(&witness.last, "ana")["score"], 1);
    witness.notices("course/exercises/09_words/exercise.toml", "small_ms = 500", "small_ms = 600");
    let optimised = "[profile.dev.package.words]\nopt-level = 1\n[profile.dev]";
    witness.notices("course/exercises/Cargo.toml", "[profile.dev]", optimised);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn the_grader_and_the_compiler_are_in_the_key() {
    let mut witness = Witness::new();
    let longer = [fs::read(env!("CARGO_BIN_EXE_grader")).unwrap(), vec![0]].concat();
    let other_grader = witness.dir.program("bin/grader", longer);
    assert!(witness.ran_afresh(|grader| {
        let mut other = Command::new(other_grader);
        other.args(grader.get_args()).current_dir(grader.get_current_dir().unwrap());
        other.envs(grader.get_envs().map(|(name, value)| (name, value.unwrap())));
        *grader = other;
    }));

    // The real compiler, under a description that we choose. The sandbox would not let it start.
    let sysroot = Run::of(Command::new("rustc").arg("--print=sysroot")).stdout;
    let (rustc, home) = (format!("{}/bin/rustc", sysroot.trim()), witness.dir.path("rust"));
    let script = format!(
        "#!/bin/sh\ncase $1 in\n--print=sysroot) echo '{0}';;\n-vV) '{rustc}' -vV; cat '{0}/build';;\n*) exec '{rustc}' \"$@\";;\nesac\n",
        home.display()
    );
    let compiler = witness.dir.program("rust/bin/rustc", script);
    for (build, afresh) in [("first", true), ("first", false), ("second", true)] {
        witness.dir.write("rust/build", build);
        let ran =
            witness.ran_afresh(|grader| _ = grader.env("RUSTC", &compiler).arg("--no-sandbox"));
        assert_eq!(ran, afresh);
    }
}

#[test]
#[ignore = "slow"]
fn damaged_entries_are_made_again_and_the_size_is_bounded() {
    let mut witness = Witness::new();
    let [result] = &witness.files("results")[..] else { panic!("one result should be kept") };
    let forged = fs::read_to_string(result).unwrap().replace("\"failed\"", "\"passed\"");
    assert_ne!(forged, fs::read_to_string(result).unwrap());
    fs::write(result, forged).unwrap();
    assert!(witness.ran_afresh(|_| {}));
    assert_eq!(student(&witness.last, "ana")["score"], 5);

    for build in witness.files("builds").iter().filter(|path| path.file_stem().unwrap() == "tests")
    {
        fs::write(build, "cut short").unwrap();
    }
    assert!(witness.ran_afresh(|grader| _ = grader.arg("--no-cache")));
    assert_eq!(student(&witness.last, "ana")["score"], 5);

    witness.dir.edit("class/ana/09_words/src/lib.rs", "pub fn", "\npub fn");
    witness.ran_afresh(|grader| _ = grader.env("GRADER_CACHE_MB", "1"));
    let sizes = witness.files("").into_iter().map(|path| path.metadata().unwrap().len());
    assert!(sizes.sum::<u64>() <= 1 << 20);
}
