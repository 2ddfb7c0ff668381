//! Decides what becomes of each file. Nothing is written here.

use super::merge::Merged;
use super::record::Record;
use super::{LOCK_FILE, is_bookkeeping, is_in, is_merged, obstacle, read};
use crate::course::given::{self, plain};
use crate::files;
use anyhow::{Result, bail};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Plan<'a> {
    /// Each file's new content, or `None` if it goes.
    pub changes: BTreeMap<String, Option<&'a [u8]>>,
    /// The files that would have changed, had they not been the student's.
    pub left: BTreeMap<String, Left>,
}

pub enum Left {
    Edited,
    /// It is edited, and the course no longer has it.
    Withdrawn,
    /// A link or the like is in the way, at this path.
    Behind(String),
}

pub fn plan<'a>(old: &Record, new: &'a Merged) -> Result<Plan<'a>> {
    let mut plan = Plan::default();
    let root = &old.root;
    let mut begun = BTreeSet::new();
    for name in &old.exercises {
        let library = format!("exercises/{name}/src/lib.rs");
        if read(root, &library).is_some_and(|content| !old.is_unedited(&library, &content)) {
            begun.insert(name.as_str());
        }
    }
    // Which modules an edited library declares, and where they lie, is the student's business.
    let is_of_edited_library = |path: &str| old.work_of(path).is_some_and(|n| begun.contains(n));

    let listed: BTreeSet<_> = new.given.paths().collect();
    let was_listed: BTreeSet<_> = old.paths().collect();
    for path in was_listed.difference(&listed).filter(|path| obstacle(root, path).is_none()) {
        let Some(content) = read(root, path) else { continue };
        if !old.is_unedited(path, &content) {
            plan.left.insert(path.clone(), Left::Withdrawn);
        } else if !is_of_edited_library(path) && (!old.presumed.contains(path) || is_code(path)) {
            plan.changes.insert(path.clone(), None);
        }
    }
    for name in files::list(&root.join(given::STORE))? {
        let path = format!("{}/{name}", given::STORE);
        let is_copy = name.ends_with(given::SUFFIX) && obstacle(root, &path).is_none();
        if is_copy && !new.files.contains_key(&path) {
            plan.changes.insert(path, None);
        }
    }

    for (path, wanted) in &new.files {
        let now = read(root, path);
        let is_ours = is_bookkeeping(path) || is_merged(path);
        let is_news = || !old.given.holds_path(path, wanted) || is_respaced(old, path, wanted);
        if now.as_ref().is_some_and(|now| plain(now) == plain(wanted)) {
            continue;
        }
        let goes = |place: &&str| plan.changes.get(*place) == Some(&None);
        if let Some(place) = obstacle(root, path).filter(|place| !goes(place)) {
            if is_ours {
                bail!("{place} is a link, or is in the way of {path}; move it away");
            }
            plan.left.extend(is_news().then(|| (path.clone(), Left::Behind(place.into()))));
        } else if match &now {
            Some(now) => is_ours || old.is_unedited(path, now),
            None if root.join(path).exists() => bail!("cannot read {path}"),
            None => !(was_listed.contains(path) && is_of_edited_library(path)),
        } {
            plan.changes.insert(path.clone(), Some(wanted));
        } else if is_news() {
            plan.left.insert(path.clone(), Left::Edited);
        }
    }
    // Cargo rewrites the lock file as it likes, so that alone is no news.
    if plan.changes.keys().eq([LOCK_FILE]) {
        plan.changes.clear();
    }
    Ok(plan)
}

/// Whether a stub has changed in a way that its fingerprint ignores.
fn is_respaced(old: &Record, path: &str, wanted: &[u8]) -> bool {
    old.work_of(path).is_some() && !old.is_unedited(path, wanted)
}

/// Among files of unknown origin, only these are removed: an old module can clash with a new one.
fn is_code(path: &str) -> bool {
    let endings: &[_] =
        if is_in(path, "book") { &[".html", ".js", ".css"] } else { &[".rs", ".toml"] };
    endings.iter().any(|ending| path.ends_with(ending))
}
