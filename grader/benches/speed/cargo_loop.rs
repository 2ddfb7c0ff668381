//! What an instructor does without the grader: copy each answer in, and run `cargo test`.

use crate::common::copy;
use crate::{Failures, cores, timed};
use grader_core::course::{Course, Exercise};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::thread;
use tempfile::TempDir;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Tuning {
    /// `cargo test` as a student has it. Each answer starts with only the dependencies built.
    Plain,
    /// The same without the given programs, and each build starts from the last student's.
    Warm,
    /// No debug information, not incremental, only the two test files, optimised dependencies,
    /// and whichever opt-level proves quickest for each exercise.
    Tuned,
}

/// One workspace for each core, with the dependencies built. The tests are the grader's, so they
/// stop an endless loop after the same CPU time.
pub struct CargoLoop<'a> {
    course: &'a Course,
    tuning: Tuning,
    lanes: Vec<TempDir>,
}

impl<'a> CargoLoop<'a> {
    pub fn new(course: &'a Course, tuning: Tuning) -> CargoLoop<'a> {
        let lanes = (0..cores()).map(|_| TempDir::new().unwrap()).collect();
        let cargo = CargoLoop { course, tuning, lanes };
        cargo.on_each_lane(|lane| cargo.lay_out(lane));
        if tuning == Tuning::Tuned {
            let levels: Vec<_> =
                course.exercises.iter().map(|e| (e, cargo.best_level(e))).collect();
            cargo.on_each_lane(|lane| tune(lane, &levels));
        }
        cargo.on_each_lane(|lane| {
            for exercise in &course.exercises {
                assert!(cargo.passes(lane, exercise, &course.solution_folder(exercise)));
            }
        });
        cargo
    }

    pub fn grade(&self, class: &Path) -> Failures {
        let students: Vec<PathBuf> =
            fs::read_dir(class).unwrap().map(|e| e.unwrap().path()).collect();
        let jobs = students.iter().flat_map(|s| self.course.exercises.iter().map(move |e| (s, e)));
        let (jobs, failures) = (Mutex::new(jobs), Mutex::new(Failures::new()));
        let next_job = || jobs.lock().unwrap().next();
        self.on_each_lane(|lane| {
            while let Some((student, exercise)) = next_job() {
                if !self.passes(lane, exercise, &student.join(&exercise.name)) {
                    let id = student.file_name().unwrap().to_string_lossy().into_owned();
                    failures.lock().unwrap().insert((id, exercise.name.clone()));
                }
            }
        });
        failures.into_inner().unwrap()
    }

    fn on_each_lane(&self, work: impl Fn(&Path) + Sync) {
        thread::scope(|scope| {
            for lane in &self.lanes {
                scope.spawn(|| work(lane.path()));
            }
        });
    }

    /// Copies the course, and adds the hidden tests to each exercise.
    fn lay_out(&self, lane: &Path) {
        for part in ["exercises", "solutions"] {
            copy(&self.course.root.join(part), &lane.join(part));
        }
        for exercise in &self.course.exercises {
            let folder = lane.join("exercises").join(&exercise.name);
            let text = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
            let hidden = format!("../../solutions/{}/tests/hidden.rs", exercise.name);
            let text =
                format!("{text}\n[[test]]\nname = 'hidden'\npath = '{hidden}'\nharness = false");
            let mut manifest: toml::Table = text.parse().unwrap();
            if self.tuning != Tuning::Plain && manifest.remove("bin").is_some() {
                fs::remove_file(folder.join("src/main.rs")).unwrap();
            }
            fs::write(folder.join("Cargo.toml"), manifest.to_string()).unwrap();
        }
    }

    fn best_level(&self, exercise: &Exercise) -> u8 {
        let (lane, solution) = (self.lanes[0].path(), self.course.solution_folder(exercise));
        let time = |level: &u8| {
            tune(lane, &[(exercise, *level)]);
            self.passes(lane, exercise, &solution);
            let (seconds, passes) = timed(|| self.passes(lane, exercise, &solution));
            if passes { (seconds * 1000.0) as u64 } else { u64::MAX }
        };
        // An exercise that needs optimising would fail some correct answers without it.
        (exercise.opt_level.min(1)..=2).min_by_key(time).unwrap()
    }

    fn passes(&self, lane: &Path, exercise: &Exercise, answer: &Path) -> bool {
        let folder = lane.join("exercises").join(&exercise.name);
        fs::write(folder.join("src/lib.rs"), fs::read(answer.join("src/lib.rs")).unwrap()).unwrap();
        let mut test = cargo(&folder, &["test", "--no-fail-fast"]);
        if self.tuning == Tuning::Tuned {
            test.args(["--test", "visible", "--test", "hidden"]);
        }
        let passed = test.status().unwrap().success();
        if self.tuning == Tuning::Plain {
            let _ = fs::remove_dir_all(lane.join("exercises/target/debug/incremental"));
        }
        passed
    }
}

fn tune(lane: &Path, levels: &[(&Exercise, u8)]) {
    let mut manifest = "[workspace]\nresolver = '3'\nmembers = ['[0-9]*', 'kit', 'support']\n\
                        [profile.dev]\ndebug = false\nincremental = false\nopt-level = 2\n"
        .to_owned();
    for (exercise, level) in levels {
        manifest += &format!("package.{}.opt-level = {level}\n", exercise.crate_name);
    }
    fs::write(lane.join("exercises/Cargo.toml"), manifest).unwrap();
}

/// The real cargo, without rustup's proxy before it, and with no output.
pub fn cargo(folder: &Path, arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .env("RUSTC", Path::new(env!("CARGO")).with_file_name("rustc"))
        .env_remove("CARGO_TARGET_DIR");
    cargo.args(arguments).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    cargo
}
