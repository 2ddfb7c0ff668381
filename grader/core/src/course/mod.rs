//! A course is a folder with `exercises/` and, in the instructor's copy, `solutions/`.

mod assignment;
mod exercise;
pub mod given;
pub(crate) mod names;
pub mod runner;
mod toml_file;
pub mod version;

pub use assignment::Assignment;
pub use exercise::{Exercise, Limits, Points, Settings};
pub use names::Names;
pub use toml_file::TomlFile;

use anyhow::{Context, Result, bail};
use given::Given;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use toml::Spanned;

pub(crate) const COURSE_FILE: &str = "exercises/course.toml";
/// It is there only while the course is part old and part new.
pub(crate) const UNFINISHED_UPDATE: &str = ".update/steps.json";
/// The version of the course files that this grader reads.
pub const FORMAT: u32 = 1;

#[derive(Debug)]
pub struct Course {
    pub root: PathBuf,
    pub title: String,
    /// The Rust version that submissions are written for, such as `1.95`.
    pub rust: String,
    pub marking: Marking,
    /// The exercises that are set, in the order of their folders.
    pub exercises: Vec<Exercise>,
    /// The others. Only reading a submission needs them, to tell whose file is whose.
    pub not_set: Vec<Names>,
    pub assignments: Vec<Assignment>,
    /// The one that was chosen. Its exercises are then those that are set.
    pub assignment: Option<Assignment>,
    pub given: Given,
}

/// The three ways in which grading gives more than the tests alone would.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marking {
    /// The callers of a wrong helper are tested again with the course's own.
    pub carry: bool,
    /// A function that does not compile is set aside, and the rest are graded.
    pub set_aside: bool,
    /// A small slip keeps a share of its function's points.
    pub credits: bool,
}

impl Default for Marking {
    fn default() -> Marking {
        Marking { carry: true, set_aside: true, credits: true }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseFile {
    #[serde(rename = "format")]
    _format: u32,
    title: String,
    rust: Spanned<String>,
    #[serde(default)]
    marking: Marking,
    set: Option<Spanned<Vec<Spanned<String>>>>,
    /// Exercises whose folders this copy of the course leaves out.
    #[serde(default)]
    not_set: Vec<Names>,
    #[serde(default)]
    assignment: Vec<assignment::Entry>,
}

impl Course {
    /// Opens the course that holds `folder`, looking upwards from it.
    pub fn find(folder: &Path) -> Result<Course> {
        let root = Course::find_root(folder)?;
        if root.join(UNFINISHED_UPDATE).exists() {
            bail!("an update is not finished. Run `cargo grader update`, which finishes it");
        }
        Course::open(&root, None)
    }

    pub(crate) fn find_root(folder: &Path) -> Result<PathBuf> {
        let start = dunce::canonicalize(folder)
            .with_context(|| format!("cannot open the folder {}", folder.display()))?;
        match start.ancestors().find(|root| root.join(COURSE_FILE).is_file()) {
            Some(root) => Ok(root.to_owned()),
            None => bail!(
                "no course here: neither {} nor a folder above it has {COURSE_FILE}. \
                 Change to the course's folder, or name it with --course DIR",
                start.display()
            ),
        }
    }

    /// Narrows the course to the assignment that is named, or to its only one. A course without
    /// assignments stays as it is.
    pub fn for_assignment(self, name: Option<&str>) -> Result<Course> {
        match assignment::choose(&self.assignments, name)? {
            Some(chosen) => Course::open(&self.root, Some(chosen.clone())),
            None => Ok(self),
        }
    }

    fn open(root: &Path, assignment: Option<Assignment>) -> Result<Course> {
        let file = TomlFile::read(&root.join(COURSE_FILE))?;
        let settings: CourseFile = file.parse_format(FORMAT)?;
        if parse_version(settings.rust.get_ref()).is_none() {
            return Err(file.mistake(settings.rust.span(), "write the Rust version as \"1.95\""));
        }

        let given = Given::read(root)?;
        let mut exercises = read_exercises(&root.join("exercises"), &given)?;
        let mut not_set = Vec::<Exercise>::new();
        let assignments = assignment::read(&file, &settings.assignment, &exercises)?;
        if let Some(Assignment { weights, .. }) = &assignment {
            (exercises, not_set) =
                exercises.into_iter().partition(|e| weights.contains_key(&e.name));
        } else if let Some(set) = &settings.set {
            if set.get_ref().is_empty() {
                let cause = "`set` is empty; name an exercise, or remove the line to set them all";
                return Err(file.mistake(set.span(), cause));
            }
            let mut chosen = Vec::new();
            for name in set.get_ref() {
                let exercise = named(&exercises, name.get_ref())
                    .map_err(|cause| file.mistake(name.span(), cause))?;
                chosen.push(exercise.name.clone());
            }
            (exercises, not_set) = exercises.into_iter().partition(|e| chosen.contains(&e.name));
        }
        Ok(Course {
            root: root.to_owned(),
            title: settings.title,
            marking: settings.marking,
            rust: settings.rust.into_inner(),
            exercises,
            not_set: not_set.iter().map(Exercise::names).chain(settings.not_set).collect(),
            assignments,
            assignment,
            given,
        })
    }

    /// The exercise that a user means by `2`, `02`, `queens` or `02_queens`.
    pub fn exercise(&self, name: &str) -> Result<&Exercise> {
        if let Some(exercise) = self.not_set.iter().find(|other| other.answers_to(name)) {
            match &self.assignment {
                Some(chosen) => bail!("{} is not part of {}", exercise.name, chosen.name),
                None => bail!("{} is not set; see `set` in {COURSE_FILE}", exercise.name),
            }
        }
        named(&self.exercises, name)
    }

    pub fn max_score(&self) -> u32 {
        self.exercises.iter().map(Exercise::max_score).sum()
    }

    /// The folder with an exercise's solution, hidden tests and catalogue.
    pub fn solution_folder(&self, exercise: &Exercise) -> PathBuf {
        self.root.join("solutions").join(&exercise.name)
    }
}

/// A handout has its workspace at its top, and the instructor's course has one in `exercises`.
pub(crate) fn is_instructors(root: &Path) -> bool {
    root.join("exercises/Cargo.toml").is_file() && !root.join(given::LIST).exists()
}

/// The major and minor numbers of `1.95` or `1.95.0`.
pub fn parse_version(version: &str) -> Option<(u32, u32)> {
    let mut numbers = version.split('.').map(|number| number.parse().ok());
    Some((numbers.next()??, numbers.next()??))
}

fn named<'a>(exercises: &'a [Exercise], name: &str) -> Result<&'a Exercise> {
    let matches: Vec<_> = exercises.iter().filter(|e| e.answers_to(name)).collect();
    if let [exercise] = matches[..] {
        return Ok(exercise);
    }
    let names: Vec<_> = exercises.iter().map(|e| e.name.as_str()).collect();
    let count = if matches.is_empty() { "no" } else { "more than one" };
    bail!("{count} exercise is called {name:?}; choose from {}", names.join(", "))
}

/// Every folder with an `exercise.toml` is an exercise. One that has visible tests and lacks that
/// file is an error, so that it cannot drop out of the marks unnoticed. One that was handed out
/// stays an exercise whatever becomes of its folder, so that it is missed and can be restored.
fn read_exercises(folder: &Path, given: &Given) -> Result<Vec<Exercise>> {
    let opt_levels = match opt_levels(folder) {
        Err(_) if !given.opt_levels.is_empty() => BTreeMap::new(),
        opt_levels => opt_levels?,
    };
    let mut exercises = Vec::new();
    for name in given.exercises() {
        let path = folder.join(name);
        let mut exercise = Exercise::read(&path, &opt_levels).or_else(|_| Exercise::lost(&path))?;
        exercise.opt_level = given.opt_levels.get(name).copied().unwrap_or(exercise.opt_level);
        exercises.push(exercise);
    }
    let handed_out: Vec<_> = exercises.iter().map(Exercise::names).collect();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let is_known = handed_out.iter().any(|known| path.ends_with(&known.name));
        let has = |file| path.join(file).is_file();
        if !is_known && (has("exercise.toml") || has("tests/visible.rs")) {
            let exercise = Exercise::read(&path, &opt_levels)?;
            // A student's spare copy of a folder is not one more exercise.
            if !handed_out.iter().any(|known| known.crate_name == exercise.crate_name) {
                exercises.push(exercise);
            }
        }
    }
    if exercises.is_empty() {
        bail!("no folder in {} has an exercise.toml", folder.display());
    }
    exercises.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(exercises)
}

/// The opt-level of each crate that has one of its own. It is read from the manifest that
/// `cargo test` uses, so that the two cannot differ.
fn opt_levels(exercises: &Path) -> Result<BTreeMap<String, u8>> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Manifest {
        profile: BTreeMap<String, Profile>,
    }
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "kebab-case")]
    struct Profile {
        opt_level: u8,
        package: BTreeMap<String, Profile>,
    }

    // The students' copy has its workspace one folder up.
    let path = exercises.ancestors().map(|folder| folder.join("Cargo.toml")).find(|p| p.is_file());
    let path = path.with_context(|| format!("{} has no Cargo.toml", exercises.display()))?;
    let mut manifest: Manifest = TomlFile::read(&path)?.parse()?;
    let packages = manifest.profile.remove("dev").unwrap_or_default().package;
    Ok(packages.into_iter().map(|(name, profile)| (name, profile.opt_level)).collect())
}
