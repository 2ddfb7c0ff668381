//! One exercise, as its `exercise.toml` and `Cargo.toml` describe it.

use super::TomlFile;
use super::names::{self, Names};
use anyhow::Result;
use kit::protocol;
use kit::rust::Code;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs;
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};
use toml::Spanned;

#[derive(Debug)]
pub struct Exercise {
    /// The folder's name, such as `02_queens`.
    pub name: String,
    pub folder: PathBuf,
    pub crate_name: String,
    pub opt_level: u8,
    /// The folder of the `support` that `update` kept for its tests, from the top of the course.
    pub earlier_support: Option<String>,
    pub settings: Settings,
    pub file: TomlFile,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub title: String,
    /// The book's page, such as `queens.html`.
    pub chapter: Spanned<String>,
    /// How long a student should expect to need.
    pub minutes: u32,
    pub limits: Spanned<Limits>,
    pub points: Spanned<Points>,
    /// For each graded function, hints from the gentlest to the most telling.
    pub hints: Spanned<BTreeMap<Spanned<String>, Vec<String>>>,
    /// By a visible test's name, the hint to begin with when it is its function's first to fail.
    #[serde(default)]
    pub first_hint: BTreeMap<Spanned<String>, NonZeroUsize>,
}

/// CPU time for one test of each size, and memory for any test.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub small_ms: NonZeroU16,
    pub large_ms: NonZeroU16,
    pub pruning_ms: Option<NonZeroU16>,
    pub memory_mb: NonZeroU16,
}

/// Points by the name of the test's function.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Points {
    pub visible: BTreeMap<Spanned<String>, NonZeroU16>,
    /// Left out of the students' copy.
    #[serde(default)]
    pub hidden: BTreeMap<Spanned<String>, NonZeroU16>,
    /// What the students' copy has in its place: the points of each function as a whole.
    #[serde(default)]
    pub functions: BTreeMap<String, u32>,
}

impl Exercise {
    pub fn read(folder: &Path, opt_levels: &BTreeMap<String, u8>) -> Result<Exercise> {
        #[derive(Deserialize)]
        struct Manifest {
            package: Package,
            #[serde(default, rename = "dev-dependencies")]
            for_tests: BTreeMap<String, toml::Value>,
        }
        #[derive(Deserialize)]
        struct Package {
            name: String,
        }

        let manifest: Manifest = TomlFile::read(&folder.join("Cargo.toml"))?.parse()?;
        let file = TomlFile::read(&folder.join("exercise.toml"))?;
        let support = manifest.for_tests.get("support").and_then(|it| it.get("path")?.as_str());
        let support = support.and_then(|path| path.strip_prefix("../kit/"));
        Ok(Exercise {
            earlier_support: support.map(|path| format!("exercises/kit/{path}")),
            name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            folder: folder.to_owned(),
            crate_name: manifest.package.name.replace('-', "_"),
            opt_level: opt_levels.get(&manifest.package.name).copied().unwrap_or(0),
            settings: file.parse()?,
            file,
        })
    }

    /// Stands in for an exercise whose settings cannot be read. It has a name, and no tests.
    pub(super) fn lost(folder: &Path) -> Result<Exercise> {
        const SETTINGS: &str = "title = 'Missing or damaged'\nchapter = ''\nminutes = 0\n\
            limits = { small_ms = 1, large_ms = 1, memory_mb = 1 }\n\
            points = { visible = {} }\nhints = {}";
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let file = TomlFile { path: folder.join("exercise.toml"), text: SETTINGS.into() };
        Ok(Exercise {
            crate_name: name.trim_start_matches(|c: char| !c.is_alphabetic()).replace('-', "_"),
            name,
            folder: folder.to_owned(),
            opt_level: 0,
            earlier_support: None,
            settings: file.parse()?,
            file,
        })
    }

    /// The names of the graded functions, in alphabetical order.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.settings.hints.get_ref().keys().map(|name| name.get_ref().as_str())
    }

    pub fn names(&self) -> Names {
        Names {
            name: self.name.clone(),
            crate_name: self.crate_name.clone(),
            functions: self.functions().map(str::to_owned).collect(),
        }
    }

    pub fn points(&self, test: &str, hidden: bool) -> Option<u32> {
        let points = self.settings.points.get_ref();
        let table = if hidden { &points.hidden } else { &points.visible };
        table.get(test).map(|points| points.get().into())
    }

    /// Each function's points, visible and hidden together. Empty if this copy cannot tell.
    pub fn points_by_function(&self, solution: &Path) -> BTreeMap<String, u32> {
        let points = self.settings.points.get_ref();
        if points.hidden.is_empty() {
            return points.functions.clone();
        }
        // The lists of tests are read as text, since building the hidden ones takes seconds.
        let mut totals = BTreeMap::new();
        let lists = [
            (self.folder.join("tests/visible.rs"), false),
            (solution.join("tests/hidden.rs"), true),
        ];
        for (file, hidden) in lists {
            let text = fs::read_to_string(file).unwrap_or_default();
            for row in Code::new(&text).tokens.windows(3) {
                let (function, size, test) = (row[0].text, row[1].word(), row[2].text);
                if let Some(points) = size.and(self.points(test, hidden))
                    && self.functions().any(|name| name == function)
                {
                    *totals.entry(function.to_owned()).or_default() += points;
                }
            }
        }
        if totals.values().sum::<u32>() == self.max_score() { totals } else { BTreeMap::new() }
    }

    pub fn limits(&self) -> protocol::Limits {
        let Limits { small_ms, large_ms, pruning_ms, memory_mb } = *self.settings.limits.get_ref();
        let [small_ms, large_ms, pruning_ms, memory_mb] =
            [small_ms, large_ms, pruning_ms.unwrap_or(large_ms), memory_mb].map(|n| n.get().into());
        protocol::Limits { small_ms, large_ms, pruning_ms, memory_mb }
    }

    pub fn max_score(&self) -> u32 {
        let points = self.settings.points.get_ref();
        points.visible.values().chain(points.hidden.values()).map(|p| u32::from(p.get())).sum()
    }

    /// Whether `name` is this exercise's folder, number or crate, as a user may type them.
    pub fn answers_to(&self, name: &str) -> bool {
        names::answers_to(&self.name, &self.crate_name, name)
    }
}
