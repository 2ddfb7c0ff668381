//! Checks a student's own work in the way that it will be graded, with the visible tests.

use super::{COMPILE_DEADLINE, Progress, clippy, newer_rust, obstacles, warnings};
use crate::course::{Course, Exercise};
use crate::engine::{Engine, Run, Scope};
use crate::source::Source;
use crate::text::first_lines;
use crate::{cancel, process};
use anyhow::{Result, bail};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// A wait that is longer than this gets an explanation.
const PATIENCE: Duration = Duration::from_millis(500);

/// Whether a stub is worth the seconds that building its tests takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Untouched {
    Skip,
    Test,
}

pub struct Checker<'a> {
    engine: Engine<'a>,
    prepared: BTreeSet<&'a str>,
    /// The times that were last measured, by exercise and test.
    paces: BTreeMap<&'a str, BTreeMap<String, String>>,
}

impl<'a> Checker<'a> {
    pub fn new(course: &'a Course) -> Result<Checker<'a>> {
        let mut engine = Engine::new(course, Scope::Visible)?;
        engine.keep_builds = true;
        Ok(Checker { engine, prepared: BTreeSet::new(), paces: BTreeMap::new() })
    }

    /// Checks every exercise that is set and has been begun.
    pub fn check_course(&mut self) -> Result<Vec<Progress<'a>>> {
        self.check(&self.engine.course.exercises.iter().collect::<Vec<_>>(), Untouched::Skip)
    }

    pub fn check(
        &mut self,
        exercises: &[&'a Exercise],
        untouched: Untouched,
    ) -> Result<Vec<Progress<'a>>> {
        let read = exercises.par_iter().map(|exercise| self.read(exercise));
        let (mut all, can_be_tested): (Vec<_>, Vec<_>) = read.collect::<Result<_>>()?;
        let mut chosen = Vec::new();
        for (progress, can_be_tested) in all.iter_mut().zip(can_be_tested) {
            if can_be_tested && (untouched == Untouched::Test || !progress.is_untouched) {
                chosen.push(progress);
            }
        }
        // This is never cancelled by a save, as it does not depend on the student's code.
        self.prepare(&chosen.iter().map(|progress| progress.exercise).collect::<Vec<_>>())?;
        let chosen = chosen.into_par_iter().with_max_len(1);
        cancel::allowing(|| chosen.try_for_each(|progress| self.test(progress)))?;
        for progress in &mut all {
            let known = self.paces.entry(&progress.exercise.name).or_default();
            progress.earlier_paces = known.clone();
            known.extend(progress.paces());
        }
        Ok(all)
    }

    /// Clippy's advice. It takes time, so it is no part of a check. A save cancels it.
    pub fn advice(&self, progress: &Progress) -> Result<String> {
        let Some(source) = &progress.source else { return Ok(String::new()) };
        if clippy::program(&self.engine.toolchain).is_none() {
            return Ok("For advice on style, run `rustup component add clippy`.\n".into());
        }
        let run = || clippy::run(&self.engine, progress.exercise, source, &["--cap-lints=warn"]);
        Ok(warnings::advice(&progress.exercise.name, cancel::allowing(run)?))
    }

    /// Has the tests draw the student's runs, on `input` or on inputs of their own.
    pub fn show(&mut self, exercise: &'a Exercise, input: Option<&str>) -> Result<Run> {
        let (progress, can_be_tested) = self.read(exercise)?;
        let Some(source) = progress.source.filter(|_| can_be_tested) else {
            bail!(progress.obstacles.join("\n"));
        };
        self.prepare(&[exercise])?;
        self.engine.show(exercise, &source, input)
    }

    /// Builds the tests that have not been built yet.
    pub fn prepare(&mut self, exercises: &[&'a Exercise]) -> Result<()> {
        let is_new = |exercise: &&Exercise| !self.prepared.contains(exercise.name.as_str());
        let new: Vec<_> = exercises.iter().copied().filter(is_new).collect();
        if new.is_empty() {
            return Ok(());
        }
        let names: Vec<_> = new.iter().map(|exercise| exercise.name.as_str()).collect();
        let excuse = format!("Building the tests of {}. This is done only once.", names.join(", "));
        let (_done, finished) = mpsc::channel::<()>();
        thread::spawn(move || {
            if finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                let _ = writeln!(io::stderr(), "{excuse}");
            }
        });
        self.engine.prepare(&new)?;
        self.prepared.extend(names);
        Ok(())
    }

    /// What this machine cannot promise about grading, if anything.
    pub fn caveat(&self) -> Option<String> {
        newer_rust::caveat(self.engine.course, &self.engine.toolchain)
    }

    /// All that shows without a compiler, and whether running the tests would mean anything.
    fn read(&self, exercise: &'a Exercise) -> Result<(Progress<'a>, bool)> {
        let course = self.engine.course;
        let mut obstacles = Vec::from_iter(obstacles::damage(course, exercise));
        let source = Source::read(&exercise.folder.join("src"))
            .map_err(|error| obstacles.push(first_lines(&format!("{error}."), 5)))
            .ok();
        let can_be_tested = obstacles.is_empty();
        let dependency = obstacles::added_dependency(course, exercise);
        obstacles.extend(dependency.unwrap_or_else(|e| Some(first_lines(&format!("{e}."), 5))));
        let mut progress = Progress {
            exercise,
            source,
            is_untouched: false,
            obstacles,
            graded: None,
            shadowing: None,
            points: exercise.points_by_function(&course.solution_folder(exercise)),
            earlier_paces: BTreeMap::new(),
        };
        progress.is_untouched = self.is_untouched(&progress);
        Ok((progress, can_be_tested))
    }

    fn is_untouched(&self, progress: &Progress) -> bool {
        let Some(source) = &progress.source else { return false };
        let given = &self.engine.course.given;
        if !given.is_empty() {
            let src = format!("{}/src", progress.exercise.name);
            let mut files = source.files.iter();
            return files.all(|(name, content)| given.holds(&format!("{src}/{name}"), content));
        }
        // With no copy to compare it to, a stub is what has only `todo!`s and compiles in silence.
        let compiles_in_silence = || {
            let mut rustc = self.engine.toolchain.command(&progress.exercise.folder);
            rustc.args(["src/lib.rs", "--crate-type=rlib", "--emit=metadata", "--out-dir"]);
            let scratch = self.engine.sandbox.scratch().ok()?;
            rustc.arg(scratch.path());
            let finished = process::run(rustc, None, COMPILE_DEADLINE).ok()?;
            Some(finished.succeeded() && finished.output.is_empty())
        };
        progress.has_only_todos() && compiles_in_silence() == Some(true)
    }

    fn test(&self, progress: &mut Progress) -> Result<()> {
        let (engine, exercise) = (&self.engine, progress.exercise);
        let Some(source) = &progress.source else { return Ok(()) };
        let (graded, found) = rayon::join(
            || engine.grade(exercise, Some(source)),
            || -> Result<_> {
                let outside = obstacles::file_outside(&engine.toolchain, exercise, source)?;
                Ok([outside, newer_rust::find(engine, exercise, source)?])
            },
        );
        progress.obstacles.extend(found?.into_iter().flatten());
        progress.graded = Some(graded?);
        progress.shadowing = engine.catalogue(exercise).causes.get("warning-shadowed").cloned();
        Ok(())
    }
}
