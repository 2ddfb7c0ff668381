//! What an exercise's tests say about themselves, checked against its `exercise.toml`.

use crate::course::Exercise;
use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs;
use std::num::NonZeroU16;
use std::path::Path;

#[derive(Debug, Deserialize)]
pub struct Plan {
    pub functions: Vec<Function>,
    /// The visible tests in the order of the lesson, then the hidden ones.
    pub tests: Vec<Test>,
    limits: BTreeMap<String, Option<u16>>,
}

#[derive(Debug, Deserialize)]
pub struct Function {
    pub name: String,
    pub signature: String,
    /// The Rust expression that reaches the student's function.
    pub reach: String,
}

#[derive(Debug, Deserialize)]
pub struct Test {
    pub name: String,
    pub function: String,
    pub size: Size,
    file: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Size {
    Small,
    Edge,
    Large,
    Pruning,
}

impl Function {
    /// Whether this stands for a task that is no function, such as sealing a type.
    pub fn is_other_task(&self) -> bool {
        !self.signature.contains("fn ")
    }
}

impl Test {
    pub fn is_hidden(&self) -> bool {
        self.file.ends_with("hidden.rs")
    }

    pub fn title(&self) -> String {
        self.name.replace('_', " ")
    }

    /// An error in the form `file:line: cause`, at this test's line in its file's list.
    pub fn mistake(&self, course_root: &Path, cause: &str) -> anyhow::Error {
        let path = course_root.join(&self.file);
        let text = fs::read_to_string(&path).unwrap_or_default();
        let lines = text.lines().zip(1..).filter(|(line, _)| line.ends_with(&self.name));
        let line = lines.last().map_or(1, |(_, number)| number);
        anyhow!("{}:{line}: the test {} {cause}", path.display(), self.name)
    }
}

impl Plan {
    /// Refuses a course that would give wrong marks, such as one with a test that has no points.
    pub fn check(&self, exercise: &Exercise, course_root: &Path, with_hidden: bool) -> Result<()> {
        let (settings, file) = (&exercise.settings, &exercise.file);
        let points = settings.points.get_ref();
        let tables = [(false, &points.visible), (true, &points.hidden)];
        for (hidden, table) in tables.into_iter().filter(|(hidden, _)| with_hidden || !hidden) {
            for name in table.keys() {
                if !self.tests.iter().any(|t| t.name == *name.get_ref() && t.is_hidden() == hidden)
                {
                    let list = if hidden { "hidden.rs" } else { "visible.rs" };
                    let cause = format!("{name} has points, but {list} lists no such test");
                    return Err(file.mistake(name.span(), cause));
                }
            }
        }
        for (index, test) in self.tests.iter().enumerate() {
            let cause = if self.tests[..index].iter().any(|other| other.name == test.name) {
                "is listed twice".to_owned()
            } else if !self.functions.iter().any(|function| function.name == test.function) {
                format!("names `{}`, which tests/api/mod.rs does not list", test.function)
            } else if exercise.points(&test.name, test.is_hidden()).is_none() {
                let table = if test.is_hidden() { "hidden" } else { "visible" };
                format!("has no points under [points.{table}] in {}", file.path.display())
            } else {
                continue;
            };
            return Err(test.mistake(course_root, &cause));
        }

        for name in settings.hints.get_ref().keys() {
            if !self.functions.iter().any(|function| function.name == *name.get_ref()) {
                let cause = format!("{name} has hints, but tests/api/mod.rs does not list it");
                return Err(file.mistake(name.span(), cause));
            }
        }
        for function in &self.functions {
            if settings.hints.get_ref().get(function.name.as_str()).is_none_or(Vec::is_empty) {
                let cause = format!("`{}` has no hints", function.name);
                return Err(file.mistake(settings.hints.span(), cause));
            }
        }
        self.check_limits(exercise)
    }

    /// The tests look their limits up without a TOML parser, and must have found the same ones.
    fn check_limits(&self, exercise: &Exercise) -> Result<()> {
        let limits = exercise.settings.limits.get_ref();
        let mistake = |cause: String| exercise.file.mistake(exercise.settings.limits.span(), cause);
        if limits.pruning_ms.is_none() && self.tests.iter().any(|test| test.size == Size::Pruning) {
            bail!(mistake("the tests of pruning need a limit, pruning_ms".into()));
        }
        for (key, value) in [
            ("small_ms", Some(limits.small_ms)),
            ("large_ms", Some(limits.large_ms)),
            ("pruning_ms", limits.pruning_ms),
            ("memory_mb", Some(limits.memory_mb)),
        ] {
            if self.limits.get(key) != Some(&value.map(NonZeroU16::get)) {
                bail!(mistake(format!("write {key} on a line of its own, as `{key} = 500`")));
            }
        }
        Ok(())
    }
}
