//! Turns a student's source into results. A wrong answer, a compile error and a timeout are all
//! results; `Err` means that the grader or the machine failed.

mod build;
mod class;
mod compile_cases;
mod compiler;
mod exercise;
pub mod plan;
mod rig;
mod worker;

pub use class::Class;
pub use compiler::Diagnostic;
pub use exercise::Graded;

use crate::cache::{Cache, fingerprint, fingerprint_file};
use crate::course::{Course, Exercise};
use crate::sandbox::{self, Sandbox, Scratch};
use crate::source::Source;
use crate::toolchain::Toolchain;
use anyhow::{Context, Result};
use build::Builder;
use compiler::Compiler;
use plan::Plan;
use rayon::prelude::*;
use rig::Rig;
use std::collections::BTreeMap;
use std::env;
use std::sync::Mutex;

/// Which tests run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// What a student runs: the visible tests, and the compiler's warnings.
    Visible,
    All,
}

pub struct Engine<'a> {
    pub course: &'a Course,
    pub toolchain: Toolchain,
    pub cache: Cache,
    pub sandbox: Sandbox,
    /// Whether results are taken from the cache and kept there. The course's builds always are.
    pub reuse_results: bool,
    /// Whether every source is the same student's, so that one build may start from the last.
    pub keep_builds: bool,
    scope: Scope,
    rigs: BTreeMap<String, Rig>,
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
        Ok(Engine {
            course,
            toolchain: toolchain?,
            cache: Cache::open()?,
            sandbox: Sandbox::Off,
            reuse_results: true,
            keep_builds: false,
            scope,
            rigs: BTreeMap::new(),
            kept: Mutex::default(),
            grader: grader.context("cannot read the grader's own program")?,
        })
    }

    /// Builds the tests of `exercises`, or finds them in the cache.
    pub fn prepare(&mut self, exercises: &[&Exercise]) -> Result<()> {
        let builder = Builder {
            course_root: &self.course.root,
            toolchain: &self.toolchain,
            cache: &self.cache,
            // Optimising takes six times as long, which only a whole class earns back.
            opt_level: if self.scope == Scope::All { 2 } else { 0 },
        };
        let shared = rig::shared_libraries(&builder)?;
        let rig = |exercise: &&Exercise| {
            Ok((exercise.name.clone(), Rig::new(&builder, &shared, exercise, self.scope)?))
        };
        let rigs: Vec<Result<_>> = exercises.par_iter().with_max_len(1).map(rig).collect();
        self.rigs.extend(rigs.into_iter().collect::<Result<Vec<_>>>()?);
        Ok(())
    }

    /// The functions and tests of a prepared exercise.
    pub fn plan(&self, exercise: &Exercise) -> &Plan {
        &self.rigs[&exercise.name].plan
    }

    /// Grades a prepared exercise. `None` stands for one that was not handed in.
    pub fn grade(&self, exercise: &Exercise, source: Option<&Source>) -> Result<Graded> {
        let rig = &self.rigs[&exercise.name];
        let Some(source) = source else { return Ok(exercise::absent(exercise, rig)) };
        let entry = self.cache.result(&self.key(exercise, rig, source));
        if let Some(graded) = self.reuse_results.then(|| self.cache.load(&entry)).flatten() {
            return Ok(graded);
        }

        // Optimising is slow, and a student's next save changes little, so its work is kept.
        let incremental = self.keep_builds && exercise.opt_level > 0;
        let kept = || self.kept.lock().expect("nothing panics while it holds the lock");
        let earlier = kept().remove(&exercise.name);
        let scratch = earlier.map_or_else(|| self.sandbox.scratch(), Ok)?;
        let (toolchain, sandbox) = (&self.toolchain, &self.sandbox);
        let compiler = Compiler { toolchain, sandbox, exercise, scratch: &scratch, incremental };
        let graded = exercise::grade(&compiler, rig, source, self.scope == Scope::Visible);
        if incremental {
            kept().insert(exercise.name.clone(), scratch);
        }
        let graded = graded?;
        if self.reuse_results && graded.repeatable {
            // The mark is right even if it cannot be kept.
            let _ = self.cache.store(&entry, &graded);
        }
        Ok(graded)
    }

    /// Covers everything that can change a result. The rig covers tests, fixtures and compiler.
    fn key(&self, exercise: &Exercise, rig: &Rig, source: &Source) -> String {
        let settings = [
            &self.grader,
            &rig.id,
            &self.toolchain.description,
            self.sandbox.name(),
            &exercise.file.text,
            &exercise.crate_name,
            &exercise.opt_level.to_string(),
        ];
        let files = source.files.iter().flat_map(|(name, content)| [name.as_bytes(), content]);
        fingerprint(settings.iter().map(|part| part.as_bytes()).chain(files))
    }
}
