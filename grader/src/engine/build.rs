//! Builds one of the course's own crates, or finds it in the cache.
//!
//! The compiler says which files it read, so a build is reused exactly as long as all of them,
//! fixtures included, are unchanged.

use crate::cache::{Cache, fingerprint, fingerprint_file};
use crate::text::first_lines;
use crate::toolchain::{Toolchain, files_read};
use crate::{process, sandbox};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const DEADLINE: Duration = Duration::from_secs(1800);
const RECORD: &str = "record";

#[derive(Debug, Clone)]
pub struct Built {
    pub name: &'static str,
    pub path: PathBuf,
    /// The fingerprint of the file.
    pub id: String,
}

pub enum Root {
    /// The root file of a library, relative to the course.
    Library(String),
    /// The text of a program.
    Program(String),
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
    pub fn build(&self, name: &'static str, root: &Root, uses: &[Built]) -> Result<Built> {
        let (text, kind, file_name) = match root {
            Root::Library(path) => (path, "rlib", format!("lib{name}.rlib")),
            Root::Program(text) => (text, "bin", name.to_owned() + std::env::consts::EXE_SUFFIX),
        };
        let flags = [
            &format!("--crate-name={name}"),
            &format!("--crate-type={kind}"),
            &format!("-Copt-level={}", self.opt_level),
            "-Coverflow-checks=on",
            "-Cembed-bitcode=no",
            "-Cstrip=debuginfo",
            "--cap-lints=allow",
        ];
        let recipe = [self.toolchain.description.as_str(), text].into_iter().chain(flags);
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

        let folder = tempfile::Builder::new().prefix("v").tempdir_in(&versions)?;
        let mut rustc = self.toolchain.command(self.course_root);
        rustc.args(flags).args(["--emit=link,dep-info", "--out-dir"]).arg(folder.path());
        rustc.arg(format!("--remap-path-prefix={}=.", self.course_root.display()));
        link_to(&mut rustc, uses);
        let mut input = None;
        match root {
            Root::Library(path) => rustc.arg(path),
            Root::Program(text) => {
                // Read from standard input, a program's `#[path]`s start at the current folder.
                fs::write(folder.path().join("main.rs"), text)?;
                input = Some(File::open(folder.path().join("main.rs"))?.into());
                rustc.arg("-")
            }
        };
        let finished = process::run(sandbox::tethered(rustc)?, input, DEADLINE)?;
        ensure!(
            finished.succeeded(),
            "the course's own code does not build:\n{}",
            first_lines(&finished.output, 60)
        );

        let path = folder.path().join(file_name);
        let inputs = self.inputs(&fs::read_to_string(folder.path().join(format!("{name}.d")))?);
        let record = Record { inputs, output: fingerprint_file(&path)? };
        self.cache.store(&folder.keep().join(RECORD), &record)?;
        Ok(Built { name, path, id: record.output })
    }

    /// The build at `path`, if it is whole and was made from the files as they are now.
    fn reuse(&self, name: &'static str, path: PathBuf) -> Option<Built> {
        let record: Record = self.cache.load(&path.with_file_name(RECORD))?;
        let is =
            |file: &Path, known: &String| fingerprint_file(file).is_ok_and(|now| now == *known);
        let current = record.inputs.iter().all(|(file, id)| is(&self.course_root.join(file), id));
        (current && is(&path, &record.output)).then_some(Built { name, path, id: record.output })
    }

    fn inputs(&self, dep_info: &str) -> BTreeMap<String, String> {
        files_read(dep_info)
            .filter_map(|file| Some((fingerprint_file(&self.course_root.join(&file)).ok()?, file)))
            .map(|(id, file)| (file, id))
            .collect()
    }
}
