//! Gathers one student's source files as a walk comes by them, from within archives too.

use super::course_names::{CourseNames, PROGRAM_FOLDERS};
use super::limits;
use super::names::{self, Archive};
use super::outline::Outline;
use super::share;
use super::walk::{self, Budget, Data, Entry, Next};
use crate::library;
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use grader_core::mentions::Mentions;
use kit::rust::Code;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;
use std::sync::Arc;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Content {
    pub bytes: Vec<u8>,
    pub fingerprint: u64,
    pub outline: Arc<Outline>,
}

/// What has been read so far. Much of it is the same for many students, and is kept once.
#[derive(Default)]
pub struct Contents {
    files: HashSet<Arc<Content>>,
    outlines: HashSet<Arc<Outline>>,
}

#[derive(Debug)]
pub struct File {
    /// The path within the submission, written with `/`. An archive counts as a folder.
    pub path: String,
    /// Why it cannot be read matters only if the file turns out to be needed.
    pub content: Result<Arc<Content>, String>,
    pub version: Option<Rc<Version>>,
}

/// Which of a student's uploads a file came in, on a platform that tells.
#[derive(Debug)]
pub struct Version {
    /// The name that the student gave the upload, before the platform numbered it.
    pub name: String,
    /// Higher for a later upload.
    pub order: u64,
}

pub struct Upload {
    pub files: Vec<File>,
    /// The first few files of any kind in alphabetical order, and how many there are.
    pub found: BTreeSet<String>,
    pub found_count: usize,
    /// For each exercise that has one, a file or folder that is named after it.
    pub named: Vec<(usize, String)>,
    /// Why the submission cannot be graded.
    pub fault: Option<String>,
    /// The same for single exercises, whose own folder or archive cannot be read.
    pub faults: BTreeMap<usize, String>,
    entries: usize,
    archives: usize,
    source_bytes: u64,
    budget: Rc<Budget>,
}

/// What an entry is read with.
pub struct Reader<'a> {
    pub course: &'a CourseNames<'a>,
    pub contents: &'a mut Contents,
    pub version: Option<Rc<Version>>,
}

impl Upload {
    pub fn new() -> Upload {
        Upload {
            files: Vec::new(),
            found: BTreeSet::new(),
            found_count: 0,
            named: Vec::new(),
            fault: None,
            faults: BTreeMap::new(),
            entries: 0,
            archives: 0,
            source_bytes: 0,
            budget: Rc::new(Budget::new(limits::ARCHIVE_ENTRIES, limits::INFLATED_BYTES)),
        }
    }

    /// Takes in one entry. A fault ends the reading of this submission and of no other.
    pub fn add(&mut self, path: &[String], entry: Entry, reader: &mut Reader) -> Next {
        if self.fault.is_some() {
            return Next::Skip;
        }
        self.take(path, entry, reader, 0).unwrap_or_else(|error| {
            self.fault = Some(format!("{error:#}; wanted {}", reader.course.wanted()));
            Next::Skip
        })
    }

    fn take(
        &mut self,
        path: &[String],
        entry: Entry,
        reader: &mut Reader,
        nesting: usize,
    ) -> Result<Next> {
        let course = reader.course;
        let is_folder = matches!(entry, Entry::Folder);
        let Some((name, folders)) = path.split_last() else {
            return match entry {
                Entry::Unreadable(cause) => bail!("cannot read the submission: {cause}"),
                _ => Ok(Next::Enter),
            };
        };
        if course.is_passed_over(path, is_folder) {
            return Ok(Next::Skip);
        }
        let shown = path.join("/");
        self.entries += 1;
        ensure!(
            self.entries <= limits::ENTRIES,
            "found more than {} files and folders, the limit",
            limits::ENTRIES
        );
        ensure!(
            shown.len() <= limits::PATH_BYTES,
            "found a path of more than {} bytes, the limit",
            limits::PATH_BYTES
        );
        self.remember(path, is_folder, course);

        let is_source = names::rust_stem(name).is_some()
            || folders.iter().any(|folder| folder.eq_ignore_ascii_case("src"));
        let could_hold_work =
            names::is_any(name, &["src", "exercises"]) || names::archive(name).is_some();
        match (entry, names::archive(name)) {
            (Entry::Folder, _) => {}
            (Entry::File(data), Some((_, kind))) => {
                let opened = self.open(path, kind, data, reader, nesting);
                opened.or_else(|error| self.spoil(path, error, course))?;
            }
            (Entry::File(data), None) if is_source => {
                let content = self.read(name, data, reader);
                let content = content.map_err(|error| format!("cannot read {shown}: {error:#}"));
                self.keep(shown, content, reader)?;
            }
            (Entry::Special(what), _) if is_source || course.named(name).is_some() => {
                self.keep(shown.clone(), Err(format!("{shown} is {what}")), reader)?;
            }
            (Entry::Special(what), _) => {
                if could_hold_work {
                    self.spoil(path, anyhow!("{shown} is {what}"), course)?;
                }
                // If no work turns up beside it, the message has to say what this is.
                if self.found.remove(&shown) {
                    self.found.insert(format!("{shown} ({what})"));
                }
            }
            (Entry::Unreadable(cause), _) => {
                self.spoil(path, anyhow!("cannot read {shown}: {cause}"), course)?;
            }
            (Entry::File(_), None) => {}
        }
        Ok(Next::Enter)
    }

    /// Charges a fault to the exercise that `path` is named after or, with none, to the whole.
    fn spoil(&mut self, path: &[String], fault: Error, course: &CourseNames) -> Result<()> {
        let named = path.iter().rev().find_map(|part| course.named(part));
        let Some(exercise) = named.filter(|&index| course.exercises[index].is_set) else {
            return Err(fault);
        };
        self.faults.entry(exercise).or_insert(format!("{fault:#}; wanted {}", course.wanted()));
        Ok(())
    }

    fn remember(&mut self, path: &[String], is_folder: bool, course: &CourseNames) {
        for (depth, part) in path.iter().enumerate() {
            if let Some(exercise) = course.named(part)
                && self.named.iter().all(|(other, _)| *other != exercise)
            {
                self.named.push((exercise, path[..=depth].join("/")));
            }
        }
        if !is_folder {
            self.found_count += 1;
            self.found.insert(path.join("/"));
            if self.found.len() > names::LISTED {
                self.found.pop_last();
            }
        }
    }

    fn open(
        &mut self,
        path: &[String],
        kind: Archive,
        data: Data,
        reader: &mut Reader,
        nesting: usize,
    ) -> Result<()> {
        self.archives += 1;
        ensure!(
            self.archives <= limits::ARCHIVES,
            "found more than {} archives, the limit",
            limits::ARCHIVES
        );
        ensure!(
            nesting < limits::NESTING,
            "found archives nested more than {} deep, the limit",
            limits::NESTING
        );
        // A fault further in already names its own file.
        let mut fault = None;
        let walked = walk::archive(kind, data, &self.budget.clone(), &mut |inner, entry| {
            if inner.is_empty() {
                return Ok(Next::Enter);
            }
            self.take(&[path, inner].concat(), entry, reader, nesting + 1).or_else(|error| {
                fault = Some(error);
                bail!("stopped")
            })
        });
        fault.map_or(walked.with_context(|| format!("cannot read {}", path.join("/"))), Err)
    }

    fn read(&mut self, name: &str, data: Data, reader: &mut Reader) -> Result<Arc<Content>> {
        let bytes = library::clean(name, data.size, || {
            self.source_bytes += data.size;
            data.bytes()
        })?;
        // An included file holds code whatever its name.
        let text = String::from_utf8_lossy(&bytes);
        let code = Code::new(&text);
        let outline = Outline::of(&code, &reader.course.functions);
        let outline = share(&mut reader.contents.outlines, outline);
        let content = Content { fingerprint: code.fingerprint(), bytes, outline };
        Ok(share(&mut reader.contents.files, content))
    }

    fn keep(
        &mut self,
        path: String,
        content: Result<Arc<Content>, String>,
        reader: &Reader,
    ) -> Result<()> {
        ensure!(
            self.files.len() < limits::SOURCE_FILES && self.source_bytes <= limits::SOURCE_BYTES,
            "found more than {} source files or {} MB of them, the limit",
            limits::SOURCE_FILES,
            limits::SOURCE_BYTES / 1_000_000
        );
        self.files.push(File { path, content, version: reader.version.clone() });
        Ok(())
    }
}

impl File {
    /// The folder that it lies in, with a `/` at the end unless that is the submission's top.
    pub fn folder(&self) -> &str {
        &self.path[..self.path.rfind('/').map_or(0, |slash| slash + 1)]
    }

    /// The name that the student gave it.
    pub fn name(&self) -> &str {
        match &self.version {
            Some(version) if self.folder().is_empty() => &version.name,
            _ => &self.path[self.folder().len()..],
        }
    }

    /// Whether its own folder has one of these names.
    pub fn is_in(&self, folders: &[&str]) -> bool {
        self.folder().rsplit_terminator('/').next().is_some_and(|name| names::is_any(name, folders))
    }

    pub fn is_called(&self, stem: &str) -> bool {
        names::rust_stem(self.name()).is_some_and(|own| own.eq_ignore_ascii_case(stem))
    }

    /// Whether cargo would build it as a program or a test.
    pub fn is_program(&self) -> bool {
        self.is_called("main") || self.is_called("build") || self.is_in(&PROGRAM_FOLDERS)
    }

    pub fn outline(&self) -> Option<&Outline> {
        self.content.as_ref().ok().map(|content| &*content.outline)
    }

    /// Whether it differs from the code with this fingerprint in nothing but spacing and comments.
    pub fn is_same_code(&self, fingerprint: u64) -> bool {
        self.content.as_ref().is_ok_and(|content| content.fingerprint == fingerprint)
    }

    /// Whether the platform says that this file was uploaded to replace `other`.
    pub fn replaces(&self, other: &File) -> bool {
        let versions = self.version.as_ref().zip(other.version.as_ref());
        versions.is_some_and(|(a, b)| a.name.eq_ignore_ascii_case(&b.name) && a.order > b.order)
    }
}

impl library::File for File {
    fn shown(&self) -> &str {
        &self.path
    }

    fn read(&self) -> Result<(&[u8], &Mentions), &str> {
        let content = self.content.as_ref().map_err(String::as_str)?;
        Ok((&content.bytes, &content.outline.mentions))
    }
}
