//! The folder that `--out` names, and what goes into it.

mod names;
mod overrides;
mod previous;
mod sources;
mod store;
pub mod summary;
mod zips;

pub use previous::Change;

use crate::course::Course;
use crate::gradebook::{Filled, Gradebook};
use crate::mark::Mark;
use crate::report::{EarlierMark, Platform, Report, StatedMark, Student};
use crate::submission::Submission;
use crate::views;
use anyhow::{Context, Result, bail, ensure};
use previous::Previous;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use store::Store;

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const HTML: &str = "report.html";
pub const FEEDBACK: &str = "feedback";
pub const SOURCES: &str = "sources";
pub const GRADEBOOK: &str = "filled-gradebook.csv";
pub const MOODLE_ZIP: &str = "moodle-feedback.zip";
pub const CANVAS_ZIP: &str = "canvas-feedback.zip";

/// Holds the folder's lock from before grading until the files are in place.
pub struct OutFolder {
    store: Store,
    previous: Option<Previous>,
    /// Each student's feedback file, in the order of the class.
    feedback: Vec<String>,
    /// The platform that the download came from, if it takes a gradebook.
    platform: Option<Platform>,
    has_sources: bool,
}

/// What the instructor is told once the files are in place.
pub struct Written {
    pub folder: PathBuf,
    pub names: Vec<&'static str>,
    /// `None` on a first run.
    pub changes: Option<Vec<Change>>,
    pub set_aside: Vec<PathBuf>,
    pub has_sources: bool,
    /// The platform whose gradebook was not given. Feedback to upload needs its numbers and scale.
    pub lacks_gradebook: Option<Platform>,
}

impl OutFolder {
    /// Checks all that could stop the files from being written, so that no run is wasted.
    pub fn open(
        folder: &Path,
        course: &Course,
        submissions: &Path,
        gradebook: Option<&Gradebook>,
        students: &[&Student],
    ) -> Result<OutFolder> {
        let open = || {
            let submissions = resolve(submissions)?;
            ensure!(
                !resolve(&folder.join(FEEDBACK))?.starts_with(&submissions),
                "that would write inside the submissions. Choose a folder outside {}",
                submissions.display()
            );
            let mut store = Store::open(folder)?;
            let mut previous = Previous::read(&folder.join(RESULTS))?;
            if let Some(previous) = &mut previous {
                previous.is_from_first_release = store.graded_for.is_none();
            }
            let last = store.graded_for.replace(graded_for(course));
            if let Some(other) = other_work(course, last, previous.as_ref(), gradebook, students) {
                bail!("it was graded for {other}. Give each assignment a folder of its own");
            }

            let platform = students.iter().find_map(|student| student.platform);
            let platform = platform.filter(|platform| *platform != Platform::Gradescope);
            let names = top_names(platform.filter(|_| gradebook.is_some()));
            store.check_free(&names.into_iter().map(String::from).collect::<Vec<_>>())?;
            if let Some(gradebook) = gradebook {
                let gradebook = resolve(&gradebook.path)?;
                ensure!(
                    !store.wrote().any(|path| resolve(&path).is_ok_and(|path| path == gradebook)),
                    "this run would replace the gradebook {}. Move it out of the folder first",
                    gradebook.display()
                );
            }
            Ok(OutFolder { store, previous, feedback: Vec::new(), platform, has_sources: false })
        };
        open().with_context(|| format!("cannot write the results to {}", folder.display()))
    }

    /// Names each student's feedback file, and checks that it can be written.
    pub fn expect(&mut self, submissions: &[Submission]) -> Result<()> {
        let ids: Vec<_> = submissions.iter().map(|one| one.student.id.as_str()).collect();
        let stems = names::file_stems(&ids);
        self.feedback = stems.iter().map(|stem| format!("{FEEDBACK}/{stem}.txt")).collect();
        (self.store.check_free(&self.feedback))
            .with_context(|| format!("cannot write the results to {}", self.store.folder.display()))
    }

    pub fn earlier_mark(&self, student: &Student, mark: Mark) -> Option<EarlierMark> {
        self.previous.as_ref()?.earlier_mark(&student.id, mark)
    }

    /// `submissions` and the report's are in the same order as those given to `expect`.
    pub fn write(
        mut self,
        course: &Course,
        report: &Report,
        submissions: &[Submission],
        gradebook: Option<Filled>,
    ) -> Result<Written> {
        let store = &mut self.store;
        store.stage(RESULTS, |out| views::json::write(out, report))?;
        store.stage(GRADES, |out| views::grades::write(out, course, report, &self.feedback))?;
        store.stage(HTML, |out| views::html::write(out, course, report, submissions))?;
        for (index, (name, submission)) in self.feedback.iter().zip(&report.submissions).enumerate()
        {
            let stated = gradebook.as_ref().map_or(StatedMark::AsGraded, |g| g.stated_marks[index]);
            let text = views::feedback::plain(course, submission, stated);
            store.stage(name, |out| Ok(out.write_all(text.as_bytes())?))?;
        }
        if let Some(Filled { upload, feedback, .. }) = &gradebook {
            store.stage(GRADEBOOK, |out| Ok(out.write_all(upload)?))?;
            match self.platform {
                Some(Platform::Canvas) => {
                    store.stage(CANVAS_ZIP, |out| zips::canvas(out, course, feedback))?
                }
                _ => store.stage(MOODLE_ZIP, |out| zips::moodle(out, course, feedback))?,
            }
        }
        Ok(Written {
            set_aside: store.publish()?,
            has_sources: self.has_sources,
            folder: store.folder.clone(),
            names: top_names(self.platform.filter(|_| gradebook.is_some())),
            lacks_gradebook: self.platform.filter(|_| gradebook.is_none()),
            changes: self.previous.map(|previous| previous.changes(report)),
        })
    }
}

fn graded_for(course: &Course) -> String {
    let name = course.assignment.as_ref().map(|assignment| assignment.name.as_str());
    in_words(name, &exercise_names(course))
}

fn exercise_names(course: &Course) -> BTreeSet<&str> {
    course.exercises.iter().map(|exercise| exercise.name.as_str()).collect()
}

fn in_words(assignment: Option<&str>, exercises: &BTreeSet<&str>) -> String {
    let names = Vec::from_iter(exercises.iter().copied()).join(", ");
    assignment.map_or(format!("the exercises {names}"), |name| format!("the assignment {name}"))
}

/// What the folder was graded for, if that is not what this run grades. Without a record of the
/// `last` run, as in a folder from release 0.1.0, its results tell.
fn other_work(
    course: &Course,
    last: Option<String>,
    previous: Option<&Previous>,
    gradebook: Option<&Gradebook>,
    students: &[&Student],
) -> Option<String> {
    let (now, exercises) = (graded_for(course), exercise_names(course));
    let last = last.or_else(|| {
        let previous = previous?;
        let then = previous.other_exercises(&exercises).unwrap_or(exercises);
        Some(in_words(previous.assignment.as_deref(), &then))
    });
    if let Some(last) = last.filter(|last| *last != now) {
        return Some(format!("{last}, and this run is for {now}"));
    }
    if previous?.is_other_moodle_assignment(students) {
        return Some("another Moodle assignment, where these students had other numbers".into());
    }
    let column = &previous?.gradebook.as_ref()?.column;
    gradebook?.is_other_column_than(column).then(|| format!("the gradebook's column {column:?}"))
}

fn top_names(gradebook: Option<Platform>) -> Vec<&'static str> {
    let to_upload = match gradebook {
        None => &[][..],
        Some(Platform::Canvas) => &[GRADEBOOK, CANVAS_ZIP],
        Some(_) => &[GRADEBOOK, MOODLE_ZIP],
    };
    [&[HTML, GRADES, RESULTS], to_upload].concat()
}

/// The real place of a path, links followed, even if its last parts do not exist yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(part),
        }
        if resolved.has_root() {
            resolved = dunce::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    Ok(resolved)
}
