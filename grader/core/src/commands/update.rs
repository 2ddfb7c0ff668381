//! `grader update`

use crate::course::{self, Course};
use crate::student::{PROGRAM, backups};
use crate::text::{harmless, print};
use crate::update::handout::{self, Handout};
use crate::update::record::Record;
use crate::update::{journal, merge, plan, report};
use anyhow::{Context, Result, bail, ensure};
use std::fs::{File, TryLockError};
use std::path::Path;
use std::process::ExitCode;

/// The course is not opened, as it may be half updated, damaged, or of another release.
pub fn run(start: &Path, new: Option<&Path>) -> Result<ExitCode> {
    let root = &Course::find_root(start)?;
    ensure!(
        !course::is_instructors(root),
        "nothing was changed: {} is the instructor's own course, and `update` is for a handout. \
         Name that with --course DIR",
        root.display()
    );
    for name in [journal::FOLDER, backups::FOLDER] {
        ensure!(!root.join(name).is_symlink(), "nothing was changed: {name} is a link");
    }
    // Not every system can lock a folder.
    let lock = File::open(root).ok();
    if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
        bail!("another update is running in {}", root.display());
    }

    let has_finished_one = journal::finish(root)?;
    match new {
        Some(new) => {
            let refusal = || format!("nothing was taken from {}", new.display());
            begin(root, new, has_finished_one).with_context(refusal)?;
            journal::finish(root)?;
        }
        None => ensure!(has_finished_one, "name the new handout: `{PROGRAM} update FOLDER_OR_ZIP`"),
    }
    Ok(ExitCode::SUCCESS)
}

fn begin(root: &Path, path: &Path, has_finished_one: bool) -> Result<()> {
    ensure!(
        !handout::folder(path).is_ok_and(|folder| folder == root),
        "it is the very folder to be updated. From the new handout's folder, name your own:\n    \
         {PROGRAM} update . --course YOUR_FOLDER"
    );
    let (new, old) = (Handout::read(path)?, Record::read(root)?);
    merge::check(&old, &new)?;
    let merged = merge::merge(&old, &new)?;
    let plan = plan::plan(&old, &merged)?;
    if !plan.changes.is_empty() {
        return journal::begin(&old, &new, &merged, &plan);
    }
    if !has_finished_one {
        let (version, report) = (&new.version.version, report::report(&old, &merged, &plan));
        print(&format!("Already up to date, at version {}.\n{report}", harmless(version)))?;
    }
    Ok(())
}
