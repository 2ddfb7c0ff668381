//! Some of the things in a folder, whatever their names and kinds, and how to copy them.

use crate::files;
use crate::files::is_clutter;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Things by their path in the folder.
pub type Snapshot = BTreeMap<PathBuf, Thing>;

#[derive(Clone)]
pub enum Thing {
    /// Where its content lies.
    File(PathBuf),
    /// What it points to. It is never followed.
    Link(PathBuf),
    EmptyFolder,
}

impl Thing {
    /// `None` if there is nothing, a folder that holds something, or the likes of a pipe.
    pub fn at(path: &Path) -> io::Result<Option<Thing>> {
        Ok(if path.is_symlink() {
            Some(Thing::Link(path.read_link()?))
        } else if path.is_dir() {
            path.read_dir()?.next().is_none().then_some(Thing::EmptyFolder)
        } else {
            path.is_file().then(|| Thing::File(path.to_owned()))
        })
    }

    pub fn is_same(&self, other: &Thing) -> bool {
        let size = |path: &Path| path.metadata().map(|file| file.len()).ok();
        match (self, other) {
            (Thing::File(a), Thing::File(b)) => {
                size(a) == size(b) && fs::read(a).is_ok_and(|a| fs::read(b).is_ok_and(|b| a == b))
            }
            (Thing::Link(a), Thing::Link(b)) => a == b,
            (Thing::EmptyFolder, Thing::EmptyFolder) => true,
            _ => false,
        }
    }

    pub fn put(&self, path: &Path) -> Result<()> {
        #[cfg(unix)]
        use std::os::unix::fs::symlink;
        #[cfg(windows)]
        use std::os::windows::fs::symlink_file as symlink;

        let cannot_make = || format!("cannot make {}", path.display());
        fs::create_dir_all(path.parent().unwrap_or(path)).with_context(cannot_make)?;
        match self {
            Thing::File(from) => {
                let file = File::open(from);
                let mut file = file.with_context(|| format!("cannot read {}", from.display()))?;
                files::write_whole(path, |copy| Ok(io::copy(&mut file, copy).map(drop)?))
            }
            Thing::Link(target) => symlink(target, path).with_context(cannot_make),
            Thing::EmptyFolder => fs::create_dir_all(path).with_context(cannot_make),
        }
    }
}

/// All that lies at or under `part` of `folder`, less hidden files and editors' backups.
pub fn take(folder: &Path, part: &Path) -> Result<Snapshot> {
    let mut snapshot = Snapshot::new();
    if folder.join(part).symlink_metadata().is_ok() {
        let entries = WalkDir::new(folder.join(part)).follow_root_links(false).into_iter();
        let is_wanted = |name: &std::ffi::OsStr| !is_clutter(&name.to_string_lossy());
        for entry in entries.filter_entry(|e| e.depth() == 0 || is_wanted(e.file_name())) {
            let path = entry?.into_path();
            if let Some(thing) = Thing::at(&path)? {
                snapshot.insert(path.strip_prefix(folder)?.to_owned(), thing);
            }
        }
    }
    Ok(snapshot)
}

/// What a folder of copies holds, by the names that they had before each was given the `suffix`.
pub fn of_copies(folder: &Path, suffix: &str) -> Result<Snapshot> {
    let original = |(path, thing): (PathBuf, Thing)| {
        let has_suffix = path.extension().is_some_and(|end| end == &suffix[1..]);
        let is_file = !matches!(thing, Thing::EmptyFolder);
        (if has_suffix && is_file { path.with_extension("") } else { path }, thing)
    };
    let copies = take(folder, "".as_ref())?.into_iter();
    Ok(copies.filter(|(path, _)| path.file_name().is_some()).map(original).collect())
}

pub fn is_same(a: &Snapshot, b: &Snapshot) -> bool {
    a.len() == b.len() && is_within(a, b)
}

pub fn is_within(part: &Snapshot, whole: &Snapshot) -> bool {
    part.iter().all(|(path, thing)| whole.get(path).is_some_and(|other| thing.is_same(other)))
}

/// Changes `folder` from holding what it does `now` to holding what is `wanted`.
pub fn replace(folder: &Path, now: &Snapshot, wanted: &Snapshot) -> Result<()> {
    for (path, thing) in now {
        let remove = match (thing, wanted.get(path)) {
            // This one is replaced in one step, as an editor may be watching it.
            (Thing::File(_), Some(Thing::File(_))) => continue,
            (Thing::EmptyFolder, _) => fs::remove_dir,
            _ => fs::remove_file,
        };
        let place = folder.join(path);
        remove(place.clone()).with_context(|| format!("cannot remove {}", place.display()))?;
        // A folder that is still needed stays, as a shell may be progress in it.
        let is_needed = |above| wanted.keys().any(|p| p != above && p.starts_with(above));
        for above in path.ancestors().skip(1).take_while(|above| !is_needed(*above)) {
            // It fails while the folder holds anything else.
            let _ = fs::remove_dir(folder.join(above));
        }
    }
    for (path, thing) in wanted {
        let place = folder.join(path);
        if !Thing::at(&place)?.is_some_and(|there| there.is_same(thing)) {
            thing.put(&place)?;
        }
    }
    Ok(())
}
