//! `grader reset`

use super::print;
use crate::course::{Course, Exercise};
use crate::files;
use crate::student::originals;
use anyhow::{Context, Result, ensure};
use std::io::ErrorKind;
use std::process::ExitCode;
use std::{fs, io};

const BACKUPS: &str = ".backups";
/// Keeps a backup from being graded as a second copy of the work.
const SUFFIX: &str = ".bak";

pub fn run(course: &Course, name: &str) -> Result<ExitCode> {
    let exercise = course.exercise(name)?;
    let (name, folder) = (&exercise.name, &exercise.folder);
    let originals = originals::read(course, exercise)?;
    ensure!(
        !originals.is_empty(),
        "nothing was changed: only a handout keeps copies of the stubs, in {}/.\n\
         In a git repository, `git stash push --include-untracked -- exercises/{name}/src`, run in \
         its top folder,\nbrings the stub back and keeps your work for `git stash pop`",
        originals::FOLDER
    );

    let is_changed =
        |file: &&String| fs::read(folder.join(file)).ok().as_ref() != originals.get(*file);
    let to_restore: Vec<_> = originals.keys().filter(is_changed).collect();
    let mut added = files::list(folder)?;
    added.retain(|file| file.starts_with("src/") && !originals.contains_key(file));
    if to_restore.is_empty() && added.is_empty() {
        print(&format!("{name} is already as it was handed out.\n"))?;
        return Ok(ExitCode::SUCCESS);
    }

    // Nothing is touched until every file has its backup.
    let to_keep =
        to_restore.iter().copied().chain(&added).filter(|file| folder.join(file).exists());
    let mut to_keep = to_keep.peekable();
    let mut text = format!("{name} is as it was handed out.\n");
    if to_keep.peek().is_some() {
        let backup = new_backup(course, exercise).context("cannot make a folder for the backup")?;
        text += "Your work is kept in:\n";
        for file in to_keep {
            let copy = format!("{backup}/{file}{SUFFIX}");
            let content =
                fs::read(folder.join(file)).with_context(|| format!("cannot read {file}"))?;
            files::put(&course.root.join(&copy), content)?;
            text += &format!("  {}\n", crate::text::harmless(&copy));
        }
    }
    for file in to_restore {
        files::put(&folder.join(file), &originals[file])?;
    }
    for file in &added {
        fs::remove_file(folder.join(file)).with_context(|| format!("cannot remove {file}"))?;
    }
    print(&text)?;
    Ok(ExitCode::SUCCESS)
}

/// Makes a folder that did not exist, so that no earlier backup is overwritten.
fn new_backup(course: &Course, exercise: &Exercise) -> io::Result<String> {
    fs::create_dir_all(course.root.join(BACKUPS))?;
    let mut number = 1;
    loop {
        let backup = format!("{BACKUPS}/{}-{number}", exercise.name);
        match fs::create_dir(course.root.join(&backup)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|()| backup),
        }
    }
}
