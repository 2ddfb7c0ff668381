//! The work of earlier years, which is compared and never run.

use crate::course::Course;
use crate::submission::Submission;
use crate::{intake, names};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// Each id starts with the name of its folder or archive, as in `2025/ana`.
pub fn read_earlier(paths: &[PathBuf], class: &Path, course: &Course) -> Result<Vec<Submission>> {
    let mut all = Vec::new();
    let mut seen = Vec::new();
    for path in paths {
        let real = dunce::canonicalize(path)
            .with_context(|| format!("cannot read --earlier {}", path.display()))?;
        ensure!(
            !dunce::canonicalize(class).is_ok_and(|class| class.starts_with(&real)),
            "--earlier {} holds the work that is being graded, so everybody would be flagged",
            path.display()
        );
        if seen.contains(&real) {
            continue;
        }
        let name = path.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy();
        let year = names::readable(names::id(&name, real.is_dir()));
        let mut submissions = intake::read(path, course)?;
        submissions.retain(|one| one.work.as_ref().is_ok_and(|work| !work.is_empty()));
        if submissions.is_empty() {
            eprintln!("Nothing to compare in {year}: it has no work for these exercises");
        }
        for submission in submissions.iter_mut().filter(|one| one.student.id != year) {
            submission.student.id = format!("{year}/{}", submission.student.id);
        }
        all.extend(submissions);
        seen.push(real);
    }
    Ok(all)
}
