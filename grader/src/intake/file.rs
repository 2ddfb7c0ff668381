//! One source file of a submission.

use super::course_names::PROGRAM_FOLDERS;
use super::outline::Outline;
use super::platforms::Version;
use crate::{library, names};
use grader_core::mentions::Mentions;
use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

pub struct File {
    /// The path within the submission, written with `/`. An archive counts as a folder.
    pub path: String,
    /// Why it cannot be read matters only if the file turns out to be needed.
    pub content: Result<Arc<Content>, String>,
    pub version: Option<Version>,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Content {
    pub bytes: Vec<u8>,
    pub outline: Outline,
}

/// Keeps equal values once, as much of what a class hands in is the same for many students.
pub struct Pool<T>(RefCell<HashSet<Arc<T>>>);

impl<T: Eq + Hash> Pool<T> {
    pub fn new() -> Pool<T> {
        Pool(RefCell::default())
    }

    pub fn share(&self, value: T) -> Arc<T> {
        let mut known = self.0.borrow_mut();
        let shared = known.get(&value).cloned().unwrap_or_else(|| Arc::new(value));
        known.insert(shared.clone());
        shared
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

    /// Whether cargo would not build it as the library: a program, or a file beside a `lib.rs`.
    pub fn is_spare(&self) -> bool {
        self.is_program() || (self.is_in(&["src"]) && !self.is_called("lib"))
    }

    pub fn crate_folder(&self) -> Option<&str> {
        self.folder().rsplit_terminator('/').nth(usize::from(self.is_in(&["src"])))
    }

    /// The names that are most likely to say what it is for, spelled like a crate's.
    pub fn label(&self) -> String {
        let folder = self.crate_folder().filter(|_| self.is_in(&["src"]) || self.is_called("lib"));
        format!("{} {}", folder.unwrap_or_default(), self.name()).to_lowercase().replace('-', "_")
    }

    pub fn outline(&self) -> Option<&Outline> {
        self.content.as_ref().ok().map(|content| &content.outline)
    }

    /// Whether the platform says that this file was uploaded to replace `other`.
    pub fn replaces(&self, other: &File) -> bool {
        let versions = self.version.as_ref().zip(other.version.as_ref());
        versions.is_some_and(|(a, b)| a.name.eq_ignore_ascii_case(&b.name) && a.order > b.order)
    }

    /// Whether it replaces `other`, and both were uploaded by themselves.
    pub fn supersedes(&self, other: &File) -> bool {
        self.replaces(other) && self.folder().is_empty() && other.folder().is_empty()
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
