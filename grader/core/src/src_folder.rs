//! A `src` folder on this machine's disk, read as it would be in an upload.

use crate::files::is_clutter;
use crate::library::{self, Library};
use crate::mentions::Mentions;
use crate::names;
use crate::source::Source;
use anyhow::{Context, Result, anyhow, ensure};
use kit::rust::Code;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const MAX_ENTRIES: usize = 20_000;

pub struct SrcFolder {
    path: PathBuf,
    /// By their paths under `src`, written with `/`.
    files: BTreeMap<String, File>,
}

struct File {
    entry: DirEntry,
    shown: String,
    /// Read only when the code turns out to mention it.
    content: OnceCell<Result<(Vec<u8>, Mentions), String>>,
}

impl SrcFolder {
    /// Links are not followed, as they could lead to anybody's files.
    pub fn list(src: &Path) -> Result<SrcFolder> {
        ensure!(!src.is_symlink(), "{} is a link; put the folder itself there", src.display());
        let is_never_read = |entry: &DirEntry| {
            names::is_hidden(&entry.file_name().to_string_lossy())
                || ["target/debug", "target/release"].iter().any(|end| entry.path().ends_with(end))
        };
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(src).min_depth(1).into_iter().filter_entry(|e| !is_never_read(e))
        {
            let entry = entry?;
            ensure!(
                files.len() < MAX_ENTRIES,
                "{} holds more than {MAX_ENTRIES} files",
                src.display()
            );
            if !entry.file_type().is_dir() {
                let parts = entry.path().strip_prefix(src)?.iter();
                let parts: Vec<_> = parts.map(|p| names::text(p.as_encoded_bytes())).collect();
                let shown = entry.path().display().to_string();
                files.insert(parts.join("/"), File { entry, shown, content: OnceCell::new() });
            }
        }
        Ok(SrcFolder { path: src.to_owned(), files })
    }

    pub fn library(&self) -> Result<Source> {
        self.gather("lib.rs")?.with_context(|| format!("{} has no lib.rs", self.path.display()))
    }

    /// The `library`, with `main.rs` and the files that it leads to.
    pub fn with_program(&self, library: &Source) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut files = self.gather("main.rs")?.unwrap_or_default().files;
        files.remove("lib.rs").and_then(|root| files.insert("main.rs".into(), root));
        let taken: BTreeSet<_> = library.files.keys().map(|path| library::fold(path)).collect();
        files.retain(|path, _| !taken.contains(&library::fold(path)));
        files.extend(library.files.clone());
        Ok(files)
    }

    /// The files here that none of the `taken` paths stands for, less clutter.
    pub fn others(&self, taken: &[&String]) -> Vec<&String> {
        let stands_for = |path: &String, own: &String| {
            path == own
                || (!self.files.contains_key(path) && library::fold(path) == library::fold(own))
        };
        let others = self.files.keys().filter(|own| !taken.iter().any(|p| stands_for(p, own)));
        others.filter(|own| !own.split('/').any(is_clutter)).collect()
    }

    fn gather(&self, name: &str) -> Result<Option<Source>> {
        let roots = self.files.iter().filter(|(path, _)| library::fold(path) == name);
        let Some((_, root)) = roots.min_by_key(|(path, _)| *path != name) else { return Ok(None) };
        // In an upload, an archive is opened like a folder, so it can be no file of a library.
        let is_other = |path: &str| library::fold(path) != name && names::archive(path).is_none();
        let others = self.files.iter().filter(|(path, _)| is_other(path));
        let others = others.map(|(path, file)| (path.clone(), file)).collect();
        Library::gather(root, others, true).source().map(Some).map_err(|cause| anyhow!(cause))
    }
}

impl library::File for File {
    fn shown(&self) -> &str {
        &self.shown
    }

    fn read(&self) -> Result<(&[u8], &Mentions), &str> {
        let read = || -> Result<_> {
            let entry = &self.entry;
            ensure!(!entry.path_is_symlink(), "it is a link; put the file itself there");
            ensure!(entry.file_type().is_file(), "it is not a regular file");
            let size = entry.metadata()?.len();
            let bytes = library::clean(&self.shown, size, || Ok(fs::read(entry.path())?))?;
            let mentions = Mentions::of(&Code::new(&String::from_utf8_lossy(&bytes)));
            Ok((bytes, mentions))
        };
        let explain = |error| format!("cannot read {}: {error:#}", self.shown);
        match self.content.get_or_init(|| read().map_err(explain)) {
            Ok((bytes, mentions)) => Ok((bytes, mentions)),
            Err(cause) => Err(cause),
        }
    }
}
