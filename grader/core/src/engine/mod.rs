//! Turns a student's source into results. A wrong answer, a compile error and a timeout are all
//! results; `Err` means that the grader or the machine failed.

mod build;
mod built_tests;
mod compile_cases;
mod compiler;
mod diagnostic;
mod exercise;
mod host;
mod joined;
mod places;
mod plain;
mod plan;
mod proof;
mod results;
mod worker;

pub use build::Built;
pub use diagnostic::{Diagnostic, Warning};
pub use exercise::{BrokenTests, Flaw, Run};
pub use joined::Answer;
pub use worker::{Loan, Missing};

use crate::cache::{Cache, fingerprint, fingerprint_file};
use crate::course::{Course, Exercise};
use crate::results::{ExerciseReport, Status};
use crate::sandbox::{self, Sandbox, Scratch};
use crate::source::Source;
use crate::toolchain::Toolchain;
use anyhow::{Context, Result};
use build::{Builder, Root};
use built_tests::BuiltTests;
use compiler::Compiler;
use host::Host;
use kit::feedback::Catalogue;
use kit::protocol::{Orders, Plan, Test, Wish};
use places::Places;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::{env, fs};

/// Which tests run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// What a student runs: the visible tests, and the compiler's warnings.
    Visible,
    All,
}

pub struct Graded {
    pub report: ExerciseReport,
    pub run: Run,
}

pub struct Engine<'a> {
    pub course: &'a Course,
    pub toolchain: Toolchain,
    pub cache: Cache,
    pub sandbox: Sandbox,
    /// Whether results are taken from the cache. The course's builds always are.
    pub reuse_results: bool,
    /// The names of the withdrawn tests, by exercise.
    pub withdrawn: BTreeMap<String, Vec<String>>,
    /// Whether every source is the same student's, so that one build may start from the last.
    pub keep_builds: bool,
    scope: Scope,
    places: Places,
    built: BTreeMap<String, BuiltTests>,
    host: Option<Host>,
    /// The folders of the builds that are kept, by exercise.
    kept: Mutex<BTreeMap<String, Scratch>>,
    /// The fingerprint of this very program.
    grader: String,
}

impl<'a> Engine<'a> {
    /// An engine with no sandbox, and no exercise prepared.
    pub fn new(course: &'a Course, scope: Scope) -> Result<Engine<'a>> {
        sandbox::remove_abandoned();
        let this_program = || fingerprint_file(&env::current_exe()?);
        let (toolchain, grader) = rayon::join(|| Toolchain::find(course), this_program);
        let (toolchain, cache) = (toolchain?, Cache::open()?);
        let places = [
            (toolchain.sysroot.clone(), "<rust>"),
            (course.root.clone(), "<course>"),
            (cache.folder.clone(), "<cache>"),
            (Scratch::prefix(), "<job>"),
        ];
        let home = dirs::home_dir().map(|home| (home, "~"));
        Ok(Engine {
            course,
            toolchain,
            cache,
            places: Places::new(places.into_iter().chain(home)),
            withdrawn: BTreeMap::new(),
            sandbox: Sandbox::Off,
            reuse_results: true,
            keep_builds: false,
            scope,
            built: BTreeMap::new(),
            host: None,
            kept: Mutex::default(),
            grader: grader.context("cannot read the grader's own program")?,
        })
    }

    /// Builds the tests of `exercises`, or finds them in the cache.
    pub fn prepare(&mut self, exercises: &[&Exercise]) -> Result<()> {
        let builder = self.builder();
        // Optimising takes seven times as long. Only a class earns that back, and only on the code
        // that all the tests share.
        let opt_level = if self.scope == Scope::All { 2 } else { 0 };
        let shared = built_tests::shared_libraries(&Builder { opt_level, ..builder })?;
        let built = |exercise: &&Exercise| {
            Ok((exercise.name.clone(), BuiltTests::new(&builder, &shared, exercise, self.scope)?))
        };
        let built: Vec<Result<_>> = exercises.par_iter().with_max_len(1).map(built).collect();
        if self.host.is_none() {
            self.host = Host::new(&builder, &shared[0])?;
        }
        self.built.extend(built.into_iter().collect::<Result<Vec<_>>>()?);
        Ok(())
    }

    /// The functions and tests of a prepared exercise.
    pub fn plan(&self, exercise: &Exercise) -> &Plan {
        &self.built[&exercise.name].plan
    }

    /// The files that the compiler read for one crate of an exercise's tests: `visible`, `hidden`
    /// or `support`. There are none unless it has been built.
    pub fn files_read(&self, exercise: &Exercise, name: &str) -> Vec<String> {
        let parts = self.built.get(&exercise.name).into_iter().flat_map(|built| &built.parts);
        parts.filter(|part| part.name == name).flat_map(|part| part.inputs.clone()).collect()
    }

    pub fn catalogue(&self, exercise: &Exercise) -> &Catalogue {
        &self.built[&exercise.name].catalogue
    }

    /// Grades a prepared exercise. `None` stands for one that was not handed in.
    pub fn grade(&self, exercise: &Exercise, source: Option<&Source>) -> Result<Graded> {
        let Some(source) = source else {
            let run = results::absent(exercise, &self.built[&exercise.name]);
            return Ok(self.graded(exercise, &Source::default(), run));
        };
        Ok(self.graded(exercise, source, self.test(exercise, source, |_| true, None)?))
    }

    /// Runs the tests that are `chosen`.
    pub fn test(
        &self,
        exercise: &Exercise,
        source: &Source,
        chosen: impl Fn(&Test) -> bool,
        loan: Option<&Loan>,
    ) -> Result<Run> {
        let run = |orders| self.run(exercise, source, orders, loan);
        self.test_with(exercise, source, chosen, loan, run)
    }

    /// `run` is called for what is not in the cache.
    fn test_with(
        &self,
        exercise: &Exercise,
        source: &Source,
        chosen: impl Fn(&Test) -> bool,
        loan: Option<&Loan>,
        run: impl Fn(Orders) -> Result<Run>,
    ) -> Result<Run> {
        let run = |withdrawn| {
            let orders = self.orders(exercise, &chosen, withdrawn);
            self.cached(&self.key(exercise, source, &orders, loan), || run(orders))
        };
        // Withdrawing a test changes few runs, and the others stay in the cache.
        let (plain, withdrawn) = (run(&[]), self.withdrawn_from(exercise));
        let is_whole = |run: &Run| run.outcomes.iter().all(|one| one.status != Status::Skipped);
        if withdrawn.is_empty() || plain.as_ref().is_ok_and(is_whole) {
            plain
        } else {
            run(withdrawn)
        }
    }

    /// Runs the tests on `source`, and has them write down its answers as the right ones.
    pub fn record(&self, exercise: &Exercise, source: &Source) -> Result<Graded> {
        let orders = Orders { recording: true, ..self.orders(exercise, |_| true, &[]) };
        let key = self.key(exercise, source, &orders, None);
        let run = self.cached(&key, || self.run(exercise, source, orders, None))?;
        Ok(self.graded(exercise, source, run))
    }

    /// Has the tests draw what `source` does, in place of judging it.
    pub fn show(&self, exercise: &Exercise, source: &Source, input: Option<&str>) -> Result<Run> {
        let show = Some(Wish { input: input.map(str::to_owned) });
        self.run(exercise, source, Orders { show, ..self.orders(exercise, |_| true, &[]) }, None)
    }

    /// Puts a run of `source` into words and points.
    pub fn graded(&self, exercise: &Exercise, source: &Source, run: Run) -> Graded {
        let built = &self.built[&exercise.name];
        Graded { report: results::report(exercise, built, source, &run, &self.places), run }
    }

    /// The exercise's solution, as a library called `solution`.
    pub fn build_solution(&self, exercise: &Exercise) -> Result<Built> {
        let root = Root::Library(format!("solutions/{}/src/lib.rs", exercise.name));
        Builder { opt_level: 2, ..self.builder() }.build("solution", &root, &[])
    }

    fn builder(&self) -> Builder<'_> {
        Builder {
            course_root: &self.course.root,
            toolchain: &self.toolchain,
            cache: &self.cache,
            opt_level: 0,
        }
    }

    fn orders(
        &self,
        exercise: &Exercise,
        chosen: impl Fn(&Test) -> bool,
        withdrawn: &[String],
    ) -> Orders {
        let tests = self.plan(exercise).tests.iter().filter(|test| chosen(test));
        let tests = tests.map(|test| test.name.clone()).collect();
        Orders {
            tests,
            limits: exercise.limits(),
            withdrawn: withdrawn.to_vec(),
            ..Orders::default()
        }
    }

    /// `text` without the paths of this machine, for a student to read.
    pub fn hide_paths(&self, text: &str) -> String {
        self.places.hide(text)
    }

    fn withdrawn_from(&self, exercise: &Exercise) -> &[String] {
        self.withdrawn.get(&exercise.name).map_or(&[], Vec::as_slice)
    }

    /// The run from the cache, or else a new one, which takes the place of any that was there.
    fn cached(&self, key: &str, run: impl FnOnce() -> Result<Run>) -> Result<Run> {
        let entry = self.cache.result(key);
        if let Some(run) = self.reuse_results.then(|| self.cache.load(&entry)).flatten() {
            return Ok(run);
        }
        let _ = fs::remove_file(&entry);
        let run = run()?;
        if run.repeatable {
            // The mark is right even if it cannot be kept.
            let _ = self.cache.store(&entry, &run);
        }
        Ok(run)
    }

    fn run(
        &self,
        exercise: &Exercise,
        source: &Source,
        orders: Orders,
        loan: Option<&Loan>,
    ) -> Result<Run> {
        let kept = || self.kept.lock().expect("nothing panics while it holds the lock");
        let earlier = kept().remove(&exercise.name);
        let scratch = earlier.map_or_else(|| self.sandbox.scratch(), Ok)?;
        let compiler = self.compiler(exercise, source, &scratch);
        let (built, with_warnings) = (&self.built[&exercise.name], self.scope == Scope::Visible);
        let run = exercise::run(&compiler, built, source, orders, loan, with_warnings);
        if compiler.incremental {
            kept().insert(exercise.name.clone(), scratch);
        }
        run
    }

    fn compiler<'b>(
        &'b self,
        exercise: &'b Exercise,
        source: &Source,
        scratch: &'b Scratch,
    ) -> Compiler<'b> {
        Compiler {
            toolchain: &self.toolchain,
            sandbox: &self.sandbox,
            places: &self.places,
            exercise,
            scratch,
            host: self.host.as_ref().filter(|_| Host::can_load(source)),
            needs_assertions: compiler::needs_assertions(source),
            // Optimising is slow, and a student's next save changes little, so its work is kept.
            incremental: self.keep_builds && exercise.opt_level > 0,
        }
    }

    /// Covers everything that can change a result. The id covers tests, fixtures and compiler.
    fn key(
        &self,
        exercise: &Exercise,
        source: &Source,
        orders: &Orders,
        loan: Option<&Loan>,
    ) -> String {
        let settings = [
            &self.grader,
            &self.built[&exercise.name].id,
            &self.toolchain.description,
            self.sandbox.name(),
            &format!("{orders:?} {loan:?}"),
            &exercise.crate_name,
            &exercise.opt_level.to_string(),
        ];
        let files = source.files.iter().flat_map(|(name, content)| [name.as_bytes(), content]);
        fingerprint(settings.iter().map(|part| part.as_bytes()).chain(files))
    }
}
