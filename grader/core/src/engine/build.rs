//! Builds one of the course's own crates, or finds it in the cache.
//!
//! The compiler says which files it read, so a build is reused exactly as long as all of them,
//! fixtures included, are unchanged. One of them may be saved while it compiles, so a build counts
//! only if each was the same before and after.

use super::host::SHARED_STD;
use crate::cache::{Cache, fingerprint, fingerprint_file};
use crate::text::first_lines;
use crate::toolchain::{Toolchain, files_read};
use crate::{files, process, sandbox};
use anyhow::{Result, bail, ensure};
use kit::feedback::SOURCES;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

const DEADLINE: Duration = Duration::from_secs(1800);
const RECORD: &str = "record";
const TRIES: usize = 5;

#[derive(Debug, Clone)]
pub struct Built {
    pub name: String,
    pub path: PathBuf,
    /// The fingerprint of the file.
    pub id: String,
    /// The files that the compiler read, as it spells them from the course's folder.
    pub inputs: Vec<String>,
}

pub enum Root {
    /// The copy of `kit` that is in this program.
    Kit,
    /// The root file of a library, relative to the course.
    Library(String),
    /// The text of a program.
    Program(String),
    /// The program that forks the workers.
    Host,
}

pub struct Builder<'a> {
    pub course_root: &'a Path,
    pub toolchain: &'a Toolchain,
    pub cache: &'a Cache,
    pub opt_level: u8,
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// Fingerprints by paths relative to the course, so that a copy of it finds the same builds.
    inputs: BTreeMap<String, String>,
    output: String,
}

impl Record {
    fn of(self, name: &str, path: PathBuf) -> Built {
        Built {
            name: name.to_owned(),
            path,
            id: self.output,
            inputs: self.inputs.into_keys().collect(),
        }
    }
}

/// A file's fingerprint, its real path, and its time, which shows a change that was undone again.
type State = (String, PathBuf, SystemTime);

/// Lets the compiler use `libraries` by their names.
pub fn link_to<'a>(rustc: &mut Command, libraries: impl IntoIterator<Item = &'a Built>) {
    let joined =
        |start: String, path: &Path| OsString::from_iter([start.as_ref(), path.as_os_str()]);
    for library in libraries {
        let named = joined(format!("--extern={}=", library.name), &library.path);
        let folder = library.path.parent().unwrap_or(&library.path);
        rustc.arg(named).arg(joined("-Ldependency=".into(), folder));
    }
}

impl Builder<'_> {
    pub fn build(&self, name: &str, root: &Root, uses: &[Built]) -> Result<Built> {
        let kit = fingerprint(SOURCES.iter().map(|(_, text)| text));
        let host = "fn main() { kit::host() }".to_owned();
        let (text, kind, file_name) = match root {
            Root::Kit => (&kit, "rlib", format!("lib{name}.rlib")),
            Root::Host => (&host, "bin", name.to_owned()),
            Root::Library(path) => (path, "rlib", format!("lib{name}.rlib")),
            Root::Program(text) => (text, "bin", name.to_owned() + std::env::consts::EXE_SUFFIX),
        };
        let flags = [
            &format!("--crate-name={name}"),
            &format!("--crate-type={kind}"),
            &format!("-Copt-level={}", self.opt_level),
            "-Coverflow-checks=on",
            "-Cdebug-assertions=off",
            "-Clto=off",
            "-Cembed-bitcode=no",
            "-Cstrip=debuginfo",
            "--cap-lints=allow",
        ];
        let recipe =
            [&self.toolchain.description, text].map(String::as_str).into_iter().chain(flags);
        let recipe = fingerprint(recipe.chain(uses.iter().map(|built| built.id.as_str())));
        let versions = self.cache.builds().join(&recipe[..32]);
        fs::create_dir_all(&versions)?;
        // Another run may be building the same thing.
        let lock = File::create(versions.join("lock"))?;
        lock.lock()?;

        let mut folders = fs::read_dir(&versions)?.flatten().map(|entry| entry.path());
        if let Some(built) = folders.find_map(|folder| self.reuse(name, folder.join(&file_name))) {
            return Ok(built);
        }

        let mut watched = self.likely_inputs();
        for _ in 0..TRIES {
            let before = self.states(watched);
            let folder = tempfile::Builder::new().prefix("v").tempdir_in(&versions)?;
            self.compile(root, text, &flags, uses, folder.path())?;
            let dep_info = fs::read_to_string(folder.path().join(format!("{name}.d")))?;
            let files: Vec<_> =
                files_read(&dep_info).filter(|_| !matches!(root, Root::Kit)).collect();
            let after = self.states(files.clone());

            let known: HashSet<_> = before.values().collect();
            if after.len() == files.len() && after.values().all(|state| known.contains(state)) {
                let path = folder.path().join(file_name);
                let inputs = after.into_iter().map(|(file, (id, ..))| (file, id)).collect();
                let record = Record { inputs, output: fingerprint_file(&path)? };
                self.cache.store(&folder.keep().join(RECORD), &record)?;
                return Ok(record.of(name, path));
            }
            watched = files;
        }
        bail!("the course's files keep changing while its tests are built")
    }

    fn compile(
        &self,
        root: &Root,
        text: &str,
        flags: &[&str],
        uses: &[Built],
        folder: &Path,
    ) -> Result<()> {
        let mut rustc = self.toolchain.command(self.course_root);
        rustc.args(flags).args(["--emit=link,dep-info", "--out-dir"]).arg(folder);
        rustc.arg(format!("--remap-path-prefix={}=.", self.course_root.display()));
        // This goes into every symbol's name, so an answer cannot name one in `#[link_name]`.
        rustc.arg(format!("-Cmetadata={}", RandomState::new().hash_one(folder)));
        link_to(&mut rustc, uses);
        let mut input = None;
        match root {
            Root::Kit => {
                for (name, text) in SOURCES {
                    files::put(&folder.join("kit/src").join(name), text)?;
                }
                rustc.current_dir(folder).arg("kit/src/lib.rs")
            }
            // The place of a panic in a solution must not pass for a line of the student's.
            Root::Library(path) => match path
                .strip_prefix("solutions/")
                .and(path.strip_suffix("/lib.rs"))
            {
                Some(folder) => rustc.arg(path).arg(format!("--remap-path-prefix={folder}=course")),
                None => rustc.arg(path),
            },
            Root::Program(_) | Root::Host => {
                if let Root::Host = root {
                    rustc.args([SHARED_STD, "-Clink-arg=-Wl,-rpath,$ORIGIN"]);
                }
                // Read from standard input, it is no file that the build depends on.
                fs::write(folder.join("main.rs"), text)?;
                input = Some(File::open(folder.join("main.rs"))?.into());
                rustc.arg("-")
            }
        };
        let finished = process::run(sandbox::tethered(rustc)?, input, DEADLINE)?;
        ensure!(
            finished.succeeded(),
            "the course's own code does not build:\n{}",
            first_lines(&finished.output, 60)
        );
        Ok(())
    }

    /// The build at `path`, if it is whole and was made from the files as they are now.
    fn reuse(&self, name: &str, path: PathBuf) -> Option<Built> {
        let record: Record = self.cache.load(&path.with_file_name(RECORD))?;
        let is =
            |file: &Path, known: &String| fingerprint_file(file).is_ok_and(|now| now == *known);
        let current = record.inputs.iter().all(|(file, id)| is(&self.course_root.join(file), id));
        (current && is(&path, &record.output)).then(|| record.of(name, path))
    }

    /// A guess at what a build will read. A file that it misses costs a second build.
    fn likely_inputs(&self) -> Vec<String> {
        let in_folder = |folder: &str| {
            let names = files::list(&self.course_root.join(folder)).unwrap_or_default();
            names.into_iter().map(|name| format!("{folder}/{name}")).collect::<Vec<_>>()
        };
        let mut files = [in_folder("exercises"), in_folder("solutions")].concat();
        let endings = [".rs", ".txt", ".toml"];
        files.retain(|file| endings.iter().any(|ending| file.ends_with(ending)));
        files
    }

    fn states(&self, files: Vec<String>) -> BTreeMap<String, State> {
        let state = |file: String| {
            let path = self.course_root.join(&file).canonicalize().ok()?;
            let modified = path.metadata().and_then(|file| file.modified()).ok()?;
            Some((file, (fingerprint_file(&path).ok()?, path, modified)))
        };
        files.into_iter().filter_map(state).collect()
    }
}
