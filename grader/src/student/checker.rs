//! Checks a student's own work in the way that it will be graded, with the visible tests.

use super::originals::{self, Originals};
use super::{Standing, newer_rust, obstacles, stub};
use crate::cancel;
use crate::course::{Course, Exercise};
use crate::engine::{Engine, Scope};
use crate::source::Source;
use crate::text::first_lines;
use anyhow::Result;
use rayon::prelude::*;
use std::collections::BTreeSet;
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
}

impl<'a> Checker<'a> {
    pub fn new(course: &'a Course) -> Result<Checker<'a>> {
        Ok(Checker { engine: Engine::new(course, Scope::Visible)?, prepared: BTreeSet::new() })
    }

    /// Checks every exercise that is set and has been begun.
    pub fn check_course(&mut self) -> Result<Vec<Standing<'a>>> {
        self.check(&self.engine.course.exercises.iter().collect::<Vec<_>>(), Untouched::Skip)
    }

    pub fn check(
        &mut self,
        exercises: &[&'a Exercise],
        untouched: Untouched,
    ) -> Result<Vec<Standing<'a>>> {
        let mut standings = Vec::new();
        let mut to_test = Vec::new();
        for &exercise in exercises {
            let (standing, can_be_tested) = self.read(exercise)?;
            if can_be_tested && (untouched == Untouched::Test || !standing.is_untouched) {
                to_test.push(exercise);
            }
            standings.push(standing);
        }
        // This is never cancelled by a save, as it does not depend on the student's code.
        self.prepare(&to_test)?;
        let chosen = standings.par_iter_mut().with_max_len(1).filter(|standing| {
            to_test.iter().any(|exercise| exercise.name == standing.exercise.name)
        });
        cancel::allowing(|| chosen.try_for_each(|standing| self.test(standing)))?;
        Ok(standings)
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
    fn read(&self, exercise: &'a Exercise) -> Result<(Standing<'a>, bool)> {
        let originals = originals::read(self.engine.course, exercise)?;
        let mut obstacles = Vec::from_iter(obstacles::changed_test(exercise, &originals));
        let source = Source::read(&exercise.folder.join("src"))
            .map_err(|error| obstacles.push(first_lines(&format!("{error}."), 5)))
            .ok();
        let can_be_tested = obstacles.is_empty();
        obstacles.extend(obstacles::added_dependency(exercise, &originals)?);
        let mut standing =
            Standing { exercise, source, is_untouched: false, obstacles, graded: None };
        standing.is_untouched = is_untouched(&standing, &originals);
        Ok((standing, can_be_tested))
    }

    fn test(&self, standing: &mut Standing) -> Result<()> {
        let (engine, exercise) = (&self.engine, standing.exercise);
        let Some(source) = &standing.source else { return Ok(()) };
        let (graded, found) = rayon::join(
            || engine.grade(exercise, Some(source)),
            || -> Result<_> {
                let outside = obstacles::file_outside(&engine.toolchain, exercise, source)?;
                Ok([outside, newer_rust::find(engine, exercise, source)?])
            },
        );
        standing.obstacles.extend(found?.into_iter().flatten());
        standing.graded = Some(graded?);
        Ok(())
    }
}

fn is_untouched(standing: &Standing, originals: &Originals) -> bool {
    let library = standing.library();
    let Some(source) = &standing.source else { return false };
    if originals.is_empty() {
        return standing.exercise.functions().all(|name| stub::is_unwritten(&library, name));
    }
    source.files.iter().all(|(name, content)| {
        let original = originals.get(&format!("src/{name}"));
        original.is_some_and(|original| originals::is_same(original, content))
    })
}
