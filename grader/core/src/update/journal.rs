//! Makes an update's changes so that a kill at any moment loses nothing.
//!
//! First all the new files are laid out in `.update`, and last the list of steps. Until that list
//! is there, nothing has changed. Once it is, any later run can finish the job from that folder.
//!
//! Half-replaced tools do not build. So `.update` has a whole copy of the new ones, and for as long
//! as the steps take, `cargo grader` starts that copy.

use super::handout::Handout;
use super::merge::Merged;
use super::plan::Plan;
use super::record::Record;
use super::{LOCK_FILE, is_bookkeeping, is_in, is_safe, obstacle, read, report, text};
use crate::cache::fingerprint;
use crate::course::UNFINISHED_UPDATE;
use crate::course::given::plain;
use crate::student::PROGRAM;
use crate::student::backups::Backups;
use crate::student::snapshot::{Snapshot, Thing};
use crate::text::{harmless, print};
use crate::{files, process};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, io};

pub const FOLDER: &str = ".update";
/// Cargo prefers this older name to `config.toml`, so that file need not be touched.
const DETOUR: &str = ".cargo/config";
const ABOUT_DETOUR: &str = "# An update is under way. `cargo grader update` finishes it.\n";

#[derive(Serialize, Deserialize)]
struct Journal {
    steps: Vec<Step>,
    report: String,
}

#[derive(Serialize, Deserialize)]
struct Step {
    path: String,
    /// The fingerprint of what was there, as the student may edit it before the job is finished.
    before: Option<String>,
    removes: bool,
}

fn state(root: &Path, path: &str) -> Option<String> {
    read(root, path).map(|content| fingerprint([plain(&content)]))
}

/// Backs up, and writes down what `finish` has to do.
pub fn begin(old: &Record, handout: &Handout, new: &Merged, plan: &Plan) -> Result<()> {
    let (root, folder) = (&old.root, old.root.join(FOLDER));
    files::put(&folder.join(".gitignore"), "*\n")?;
    for (path, content) in &handout.files {
        if !is_in(path, "book") && !path.starts_with('.') {
            files::put(&folder.join("tools").join(path), content)?;
        }
    }
    let mut changes: Vec<_> = plan.changes.iter().collect();
    // What goes may lie where a new folder has to.
    changes.sort_by_key(|(_, content)| content.is_some());
    let mut steps = Vec::new();
    for (index, (path, content)) in changes.into_iter().enumerate() {
        if let Some(content) = content {
            files::put(&folder.join(format!("{index}.new")), content)?;
        }
        let (before, removes) = (state(root, path), content.is_none());
        steps.push(Step { path: path.clone(), before, removes });
    }

    // The student's work is not changed, and is in the backup all the same.
    let mut paths: Vec<_> = plan.changes.keys().chain(plan.left.keys()).cloned().collect();
    for src in old.exercises.iter().map(|name| format!("exercises/{name}/src")) {
        paths.extend(files::list(&root.join(&src))?.iter().map(|name| format!("{src}/{name}")));
    }
    paths.retain(|path| root.join(path).is_file());
    let things: Snapshot = paths.iter().map(|p| (p.into(), Thing::File(root.join(p)))).collect();
    let backups = Backups { root, name: "update" };
    let backup = backups.path(backups.make(&things).context("the backup failed")?);

    let from = match old.version.version.as_str() {
        "" => String::new(),
        version => format!(" from version {version}"),
    };
    let report = format!(
        "Updated{} to version {}.\n{}\nYour work, and all that was replaced, is copied in {backup}\n",
        harmless(&from),
        harmless(&handout.version.version),
        report::report(old, new, plan)
    );
    files::put(&root.join(UNFINISHED_UPDATE), serde_json::to_vec(&Journal { steps, report })?)
}

/// Finishes the update that was begun, if any, and clears up. Returns whether there was one.
pub fn finish(root: &Path) -> Result<bool> {
    let folder = root.join(FOLDER);
    let journal = read(root, UNFINISHED_UPDATE);
    if let Some(journal) = &journal {
        let damaged = || format!("{FOLDER} is damaged. Delete it and {DETOUR}, and update again");
        let Journal { steps, mut report } =
            serde_json::from_slice(journal).with_context(damaged)?;
        let mut attempt = || -> Result<()> {
            make_detour(root)?;
            for (index, step) in steps.iter().enumerate() {
                let path = &step.path;
                let done = step.take(root, &folder.join(format!("{index}.new")));
                if !done.with_context(|| format!("cannot change {path}"))? {
                    report += &format!("\n{} stays, as it was edited meanwhile.\n", harmless(path));
                }
            }
            Ok(())
        };
        attempt().with_context(|| format!("not finished; run `{PROGRAM} update` again"))?;
        tidy_lock_file(root);
        print(&report)?;
    }
    if has_detour(root) {
        fs::remove_file(root.join(DETOUR))?;
    }
    if journal.is_some() {
        fs::remove_file(root.join(UNFINISHED_UPDATE))?;
    }
    match fs::remove_dir_all(&folder) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(journal.is_some()),
    }
}

impl Step {
    /// Returns `false` if the file has become the student's. A step can be taken twice.
    fn take(&self, root: &Path, new: &Path) -> Result<bool> {
        ensure!(is_safe(&self.path), "it leads out of the folder");
        let (place, now) = (root.join(&self.path), state(root, &self.path));
        let is_done = if self.removes { now.is_none() } else { !new.exists() };
        let is_edited = now.is_some() && now != self.before && !is_bookkeeping(&self.path);
        if is_edited || obstacle(root, &self.path).is_some() {
            return Ok(is_done);
        }
        if self.removes {
            if !is_done {
                fs::remove_file(&place)?;
            }
            for folder in place.ancestors().skip(1).take_while(|folder| *folder != root) {
                // It fails while the folder holds anything else.
                let _ = fs::remove_dir(folder);
            }
        } else if !is_done {
            fs::create_dir_all(place.parent().unwrap_or(root))?;
            // Cargo rebuilds by a file's time, and may have run since this one was written.
            File::options().append(true).open(new)?.set_modified(SystemTime::now())?;
            fs::rename(new, place)?;
        }
        Ok(true)
    }
}

fn has_detour(root: &Path) -> bool {
    obstacle(root, DETOUR).is_none()
        && read(root, DETOUR).is_some_and(|file| file.starts_with(ABOUT_DETOUR.as_bytes()))
}

fn make_detour(root: &Path) -> Result<()> {
    let tools = root.join(FOLDER).join("tools");
    let is_free = obstacle(root, DETOUR).is_none() && !root.join(DETOUR).exists();
    let settings = read(root, ".cargo/config.toml").and_then(|file| text(&file).parse().ok());
    let Some::<toml::Table>(mut settings) = settings else { return Ok(()) };
    if tools.join("grader").is_dir() && (is_free || has_detour(root)) {
        let manifest = tools.join("Cargo.toml").to_string_lossy().into_owned();
        // Its own `target` would be deleted while it runs, and would have to be built from nothing.
        let target = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), Into::into);
        let target = std::path::absolute(target)?.to_string_lossy().into_owned();
        let run =
            ["run", "--manifest-path", &manifest, "--target-dir", &target, "-p", "grader", "--"];
        let alias = toml::Table::from_iter([("grader".to_owned(), run.to_vec().into())]);
        settings.insert("alias".into(), alias.into());
        let draft = root.join(FOLDER).join("config");
        fs::write(&draft, format!("{ABOUT_DETOUR}{}", toml::to_string(&settings)?))?;
        fs::rename(draft, root.join(DETOUR))?;
    }
    Ok(())
}

/// Cargo would do this at its next run anyway, so a failure is no matter. Done now, it goes into
/// the same commit, and `--locked` works at once.
fn tidy_lock_file(root: &Path) {
    if obstacle(root, LOCK_FILE).is_none() {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["update", "--workspace", "--offline"]).current_dir(root);
        let _ = process::run(cargo, Some(Stdio::null()), Duration::from_secs(60));
    }
}
