//! The folder that `--out` names, and what goes into it.

mod names;
mod previous;
mod store;
pub mod summary;
mod zips;

pub use previous::Change;

use crate::course::Course;
use crate::gradebook::{Filled, Gradebook};
use crate::report::{Platform, Report, StatedMark, Student};
use crate::submission::Submission;
use crate::views;
use anyhow::{Context, Result, bail, ensure};
use previous::Previous;
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use store::Store;

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const HTML: &str = "report.html";
pub const FEEDBACK: &str = "feedback";
pub const GRADEBOOK: &str = "filled-gradebook.csv";
pub const MOODLE_ZIP: &str = "moodle-feedback.zip";
pub const CANVAS_ZIP: &str = "canvas-feedback.zip";
const OVERRIDES: &str = "overrides.toml";

/// Holds the folder's lock from before grading until the files are in place.
pub struct OutFolder {
    store: Store,
    previous: Option<Previous>,
    /// Each student's feedback file, in the order of the class.
    feedback: Vec<String>,
    /// The platform that the download came from, if it takes a gradebook.
    platform: Option<Platform>,
}

/// What the instructor is told once the files are in place.
pub struct Written {
    pub folder: PathBuf,
    pub names: Vec<&'static str>,
    /// `None` on a first run.
    pub changes: Option<Vec<Change>>,
    pub set_aside: Vec<PathBuf>,
    /// The platform whose gradebook was not given. Feedback to upload needs its numbers and scale.
    pub lacks_gradebook: Option<Platform>,
}

impl OutFolder {
    /// Checks all that could stop the files from being written, so that no run is wasted.
    pub fn open(
        folder: &Path,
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
            let store = Store::open(folder)?;
            let previous = Previous::read(&folder.join(RESULTS))?;

            let ids: Vec<_> = students.iter().map(|student| student.id.as_str()).collect();
            let stems = names::file_stems(&ids);
            let feedback: Vec<_> = stems.iter().map(|s| format!("{FEEDBACK}/{s}.txt")).collect();
            let platform = students.iter().find_map(|student| student.platform);
            let platform = platform.filter(|platform| *platform != Platform::Gradescope);
            store.check_free(&feedback)?;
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
            Ok(OutFolder { store, previous, feedback, platform })
        };
        open().with_context(|| format!("cannot write the results to {}", folder.display()))
    }

    /// The overrides file to use. The folder remembers it, so that a rerun cannot forget it.
    pub fn overrides_file(&mut self, named: Option<&Path>) -> Result<Option<PathBuf>> {
        let own = self.store.folder.join(OVERRIDES);
        let has_own = own.symlink_metadata().is_ok();
        let chosen = match (named, self.store.overrides.take()) {
            (Some(named), _) => named.to_owned(),
            (None, Some(last)) if has_own && last.exists() => bail!(
                "the last run used the overrides in {}, and now there is also {}. \
                 Merge them, and name the one to use with --overrides",
                last.display(),
                own.display()
            ),
            (None, _) if has_own => own.clone(),
            (None, Some(last)) if last.exists() => last,
            (None, Some(last)) => bail!(
                "the last run used the overrides in {}, which is gone. Name the file with \
                 --overrides, or create an empty {} to grade without overrides",
                last.display(),
                own.display()
            ),
            (None, None) => return Ok(None),
        };
        let full_path = resolve(&chosen)?;
        self.store.overrides = (full_path != resolve(&own)?).then_some(full_path);
        Ok(Some(chosen))
    }

    /// `submissions` and the report's are in the same order as the students given to `open`.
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
            folder: store.folder.clone(),
            names: top_names(self.platform.filter(|_| gradebook.is_some())),
            lacks_gradebook: self.platform.filter(|_| gradebook.is_none()),
            changes: self.previous.map(|previous| previous.changes(report)),
        })
    }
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
