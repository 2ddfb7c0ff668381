//! Gathers one student's source files as a walk comes by them, from within archives too.

use super::course_names::CourseNames;
use super::file::{Content, File, Pool};
use super::limits;
use super::outline::Outline;
use super::platforms::Version;
use super::walk::{self, Budget, Data, Entry, Next};
use crate::course::version;
use crate::library;
use crate::names::{self, Archive};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use kit::rust::Code;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

pub struct Upload<'a> {
    pub files: Vec<File>,
    /// The path of every entry, for messages. A folder's ends in `/`.
    pub paths: Vec<String>,
    /// What cannot be read, by the exercise that this spoils. `None` stands for them all.
    pub faults: BTreeMap<Option<usize>, String>,
    /// The handout that the work was done in, if it says.
    pub handout: Option<version::Version>,
    pub course: &'a CourseNames<'a>,
    contents: &'a Pool<Content>,
    archives: usize,
    source_bytes: u64,
    budget: Rc<Budget>,
}

impl<'a> Upload<'a> {
    pub fn new(course: &'a CourseNames, contents: &'a Pool<Content>) -> Upload<'a> {
        Upload {
            files: Vec::new(),
            paths: Vec::new(),
            faults: BTreeMap::new(),
            handout: None,
            course,
            contents,
            archives: 0,
            source_bytes: 0,
            budget: Rc::new(Budget::new(limits::ARCHIVE_ENTRIES, limits::INFLATED_BYTES)),
        }
    }

    /// Takes in one entry. A fault ends the reading of this submission and of no other.
    pub fn add(&mut self, path: &[String], entry: Entry, version: Option<Version>) -> Next {
        if self.faults.contains_key(&None) {
            return Next::Skip;
        }
        let first_new = self.files.len();
        let next = self.take(path, entry, 0).unwrap_or_else(|error| {
            self.faults.insert(None, format!("{error:#}"));
            Next::Skip
        });
        self.files[first_new..].iter_mut().for_each(|file| file.version = version.clone());
        next
    }

    fn take(&mut self, path: &[String], entry: Entry, nesting: usize) -> Result<Next> {
        let is_folder = matches!(entry, Entry::Folder);
        let Some((name, folders)) = path.split_last() else {
            return match entry {
                Entry::Unreadable(cause) => bail!("cannot read the submission: {cause}"),
                _ => Ok(Next::Enter),
            };
        };
        if self.course.is_passed_over(path, is_folder) {
            return Ok(Next::Skip);
        }
        let shown = path.join("/");
        limits::check(self.paths.len() + 1, limits::ENTRIES, "files and folders")?;
        ensure!(
            shown.len() <= limits::PATH_BYTES,
            "found a path of more than {} bytes, the limit",
            limits::PATH_BYTES
        );
        self.paths.push(match entry {
            Entry::Folder => format!("{shown}/"),
            Entry::Special(what) => format!("{shown} ({what})"),
            _ => shown.clone(),
        });

        let is_source = names::rust_stem(name).is_some()
            || folders.iter().any(|folder| folder.eq_ignore_ascii_case("src"));
        let archive = names::archive(name);
        let may_hold_work = archive.is_some() || names::is_any(name, &["src", "exercises"]);
        match (entry, archive) {
            (Entry::File(data), Some((_, kind))) => {
                self.open(path, kind, data, nesting).or_else(|error| self.spoil(path, error))?;
            }
            (Entry::File(data), None) if is_source => {
                let content = self.read(name, data);
                self.keep(&shown, content.with_context(|| format!("cannot read {shown}")))?;
            }
            (Entry::File(data), None) if shown.ends_with(version::FILE) && data.size < 100_000 => {
                // It only explains, so a damaged one costs nothing.
                self.handout = data.bytes().ok().and_then(|bytes| toml::from_slice(&bytes).ok());
            }
            (Entry::Special(what), _) if is_source || self.course.named(name).is_some() => {
                self.keep(&shown, Err(anyhow!("{shown} is {what}")))?;
            }
            (Entry::Special(what), _) if may_hold_work => {
                self.spoil(path, anyhow!("{shown} is {what}"))?;
            }
            (Entry::Unreadable(cause), _) => {
                self.spoil(path, anyhow!("cannot read {shown}: {cause}"))?;
            }
            _ => {}
        }
        Ok(Next::Enter)
    }

    /// Charges a fault to the exercise that `path` is named after or, with none, to the whole.
    fn spoil(&mut self, path: &[String], fault: Error) -> Result<()> {
        let named = path.iter().rev().find_map(|part| self.course.named(part));
        if named.is_none_or(|exercise| exercise >= self.course.set().len()) {
            return Err(fault);
        }
        self.faults.entry(named).or_insert(format!("{fault:#}"));
        Ok(())
    }

    fn open(&mut self, path: &[String], kind: Archive, data: Data, nesting: usize) -> Result<()> {
        self.archives += 1;
        limits::check(self.archives, limits::ARCHIVES, "archives")?;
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
            self.take(&[path, inner].concat(), entry, nesting + 1).or_else(|error| {
                fault = Some(error);
                bail!("stopped")
            })
        });
        fault.map_or(walked.with_context(|| format!("cannot read {}", path.join("/"))), Err)
    }

    fn read(&mut self, name: &str, data: Data) -> Result<Arc<Content>> {
        let bytes = library::clean(name, data.size, || {
            self.source_bytes += data.size;
            data.bytes()
        })?;
        // An included file holds code whatever its name.
        let outline = Outline::of(&Code::new(&String::from_utf8_lossy(&bytes)), self.course);
        Ok(self.contents.share(Content { bytes, outline }))
    }

    fn keep(&mut self, path: &str, content: Result<Arc<Content>>) -> Result<()> {
        ensure!(
            self.files.len() < limits::SOURCE_FILES && self.source_bytes <= limits::SOURCE_BYTES,
            "found more than {} source files or {} MB of them, the limit",
            limits::SOURCE_FILES,
            limits::SOURCE_BYTES / 1_000_000
        );
        let content = content.map_err(|error| format!("{error:#}"));
        self.files.push(File { path: path.to_owned(), content, version: None });
        Ok(())
    }
}
