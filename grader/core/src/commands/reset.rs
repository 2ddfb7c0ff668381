//! `grader reset`

use crate::course::{Course, given};
use crate::student::PROGRAM;
use crate::student::backups::Backups;
use crate::student::snapshot::{self, Snapshot, Thing};
use crate::text::print;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// The exercise, by number or name
    #[arg(required_unless_present = "given")]
    exercise: Option<String>,
    /// Restore only the given files, such as tests, in the whole course; your code stays
    #[arg(long, conflicts_with = "exercise")]
    given: bool,
    /// Bring back the latest backup, or the one with this number
    #[arg(long, value_name = "NUMBER", require_equals = true)]
    undo: Option<Option<u32>>,
}

/// What one reset concerns.
struct Part<'a> {
    /// As it is named on the command line.
    argument: &'a str,
    title: &'a str,
    folder: PathBuf,
    handed_out: Snapshot,
    has_work: bool,
}

pub fn run(course: &Course, arguments: &Arguments) -> Result<ExitCode> {
    let part = Part::named(course, arguments.exercise.as_deref())?;
    let Part { argument, title, handed_out, .. } = &part;
    let backups = Backups { root: &course.root, name: argument.trim_start_matches('-') };
    let (wanted, state) = match arguments.undo {
        None => (handed_out.clone(), "as it was handed out".to_owned()),
        Some(number) => {
            let none = || format!("nothing was changed: `reset {argument}` has made no backup");
            let number = number.or(backups.latest()).with_context(none)?;
            (backups.read(number, handed_out)?, format!("as it is in {}", backups.path(number)))
        }
    };
    let now = part.now(&wanted).context("nothing was changed, as no backup could be made")?;
    if snapshot::is_same(&now, &wanted) {
        print(&format!("{title} is already {state}.\n"))?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut failure = "it is only partly restored".to_owned();
    if !snapshot::is_within(&now, handed_out) {
        let number = backups.make(&now).context("nothing was changed, as the backup failed")?;
        let path = backups.path(number);
        // This is said first, so that it is known however the rest ends.
        print(&format!(
            "Your work is kept in {path}\n\
             `{PROGRAM} reset {argument} --undo={number}` brings it back.\n"
        ))?;
        failure += &format!(", and your work is kept in {path}");
    }
    snapshot::replace(&part.folder, &now, &wanted).context(failure)?;
    print(&format!("{title} is now {state}.\n"))?;
    Ok(ExitCode::SUCCESS)
}

impl<'a> Part<'a> {
    /// One exercise or, without a name, all that is given around the students' code.
    fn named(course: &'a Course, name: Option<&str>) -> Result<Part<'a>> {
        let store = course.root.join(given::STORE);
        let mut part = match name.map(|name| course.exercise(name)).transpose()? {
            Some(exercise) => Part {
                argument: &exercise.name,
                title: &exercise.name,
                folder: exercise.folder.clone(),
                handed_out: snapshot::of_copies(&store.join(&exercise.name), given::SUFFIX)?,
                has_work: true,
            },
            None => {
                let mut handed_out = snapshot::of_copies(&store, given::SUFFIX)?;
                let exercises = course.given.exercises();
                let work: Vec<_> = exercises.iter().map(|e| Path::new(e).join("src")).collect();
                handed_out.retain(|path, _| !work.iter().any(|src| path.starts_with(src)));
                let (argument, title) = ("--given", "Every given file");
                let folder = course.root.join("exercises");
                Part { argument, title, folder, handed_out, has_work: false }
            }
        };
        let advice = match course.given.is_empty() {
            true => format!(
                "In a git repository, `git stash push --include-untracked -- exercises{}`, run in \
                 its top folder,\nbrings the stub back and keeps your work for `git stash pop`",
                if part.has_work { format!("/{}/src", part.title) } else { String::new() }
            ),
            false => "`cp -r *` leaves out that hidden folder. Copy it from the handout".to_owned(),
        };
        ensure!(
            !part.handed_out.is_empty(),
            "nothing was changed: only a handout keeps copies of the stubs, in {}/.\n{advice}",
            given::STORE
        );
        // Copying a newer handout's visible files leaves the store behind. It must undo nothing.
        for (path, thing) in &mut part.handed_out {
            let place = part.folder.join(path);
            let file = place.strip_prefix(course.root.join("exercises"))?.to_string_lossy();
            let file = file.replace('\\', "/");
            let is_given = |at: &Path| fs::read(at).is_ok_and(|it| course.given.holds(&file, &it));
            if matches!(thing, Thing::File(copy) if !is_given(copy)) && is_given(&place) {
                *thing = Thing::File(place.clone());
            }
        }
        Ok(part)
    }

    /// All of `src`, and whatever else lies where something `wanted` or its folder has to go.
    fn now(&self, wanted: &Snapshot) -> Result<Snapshot> {
        let src = Path::new("src");
        let mut now =
            if self.has_work { snapshot::take(&self.folder, src)? } else { Snapshot::new() };
        let paths = wanted.keys().chain(self.handed_out.keys());
        for path in paths.filter(|path| !path.starts_with(src)) {
            let folders = path.ancestors().skip(1).filter(|above| above.file_name().is_some());
            let in_the_way = folders.filter(|above| !self.folder.join(above).is_dir());
            for place in in_the_way.chain([path.as_path()]) {
                now.extend(Thing::at(&self.folder.join(place))?.map(|t| (place.to_owned(), t)));
            }
        }
        Ok(now)
    }
}
