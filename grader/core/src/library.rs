//! Which files a library is, and the bytes that they are compiled from.
//!
//! Grading, checking, packing and handing out all ask here, so they cannot disagree. The files of
//! a library are that same library again, which is why a packed zip is graded as it was checked.

use crate::files::is_clutter;
use crate::mentions::Mentions;
use crate::names;
use crate::source::Source;
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, BTreeSet};

/// A file on a disk or in an upload.
pub trait File {
    /// Its path, for a message.
    fn shown(&self) -> &str;
    /// Its `clean` bytes and what they mention, or why it cannot be read.
    fn read(&self) -> Result<(&[u8], &Mentions), &str>;
}

/// A file that is compiled as `lib.rs`, with every file that it may lead the compiler to.
pub struct Library<'a, F> {
    pub root: &'a F,
    pub modules: Vec<Module<'a, F>>,
}

pub struct Module<'a, F> {
    pub file: &'a F,
    /// Its path under `src`, spelled as the code spells it.
    path: String,
    /// If not, it is a guess, and is left out where it cannot be read or is too large.
    is_needed: bool,
}

impl<'a, F: File> Library<'a, F> {
    /// `others` are the files from the root's folder downwards, by their paths from there. Unless
    /// that folder `is_src` it may hold other exercises, so only named files are taken from it.
    pub fn gather(root: &'a F, mut others: Vec<(String, &'a F)>, is_src: bool) -> Library<'a, F> {
        others.retain(|(path, _)| fold(path) != "lib.rs");
        let mut names = Names { is_src, ..Names::default() };
        names.add(root);
        let mut taken = Vec::new();
        while taken.len() < Source::MAX_FILES {
            let before = taken.len();
            taken.extend(others.extract_if(.., |(path, _)| names.spell(path).is_some()));
            if taken.len() == before {
                break;
            }
            taken[before..].iter().for_each(|(_, file)| names.add(*file));
        }
        let own_paths: BTreeSet<_> = taken.iter().map(|(path, _)| path).collect();
        let module = |(own_path, file): &(String, &'a F)| {
            let (path, is_certain) = names.spell(own_path)?;
            if path != *own_path && own_paths.contains(&path) {
                // Another file is spelled just so.
                return Some(Module { file: *file, path: own_path.clone(), is_needed: false });
            }
            let is_needed = is_certain || names::rust_stem(&path).is_some();
            Some(Module { file: *file, path, is_needed })
        };
        let mut modules: Vec<_> = taken.iter().filter_map(module).collect();
        modules.sort_by_key(|module| (!module.is_needed, module.path.clone()));
        Library { root, modules }
    }

    pub fn files(&self) -> impl Iterator<Item = &'a F> {
        self.modules.iter().map(|module| module.file).chain([self.root])
    }

    /// The files to compile, or the reason why they cannot be had.
    pub fn source(&self) -> Result<Source, String> {
        let (root, _) = self.root.read()?;
        let mut source = Source { files: [("lib.rs".to_owned(), root.to_vec())].into() };
        let mut size = root.len();
        let has_same_path = |a: &Module<F>, b: &Module<F>| a.path == b.path;
        for copies in self.modules.chunk_by(has_same_path) {
            let added = one_copy(copies).and_then(|bytes| {
                if (size + bytes.len()) as u64 > Source::MAX_BYTES
                    || source.files.len() == Source::MAX_FILES
                {
                    return Err(format!(
                        "{} and its modules have over {} files or {} bytes, the limit",
                        self.root.shown(),
                        Source::MAX_FILES,
                        Source::MAX_BYTES
                    ));
                }
                size += bytes.len();
                source.files.insert(copies[0].path.clone(), bytes.to_vec());
                Ok(())
            });
            if copies[0].is_needed {
                added?;
            }
        }
        Ok(source)
    }
}

/// The bytes of the files that answer to one path.
fn one_copy<'a, F: File>(copies: &[Module<'a, F>]) -> Result<&'a [u8], String> {
    let first = &copies[0];
    let (bytes, _) = first.file.read()?;
    for other in &copies[1..] {
        if other.file.read()?.0 != bytes {
            let (path, a, b) = (&first.path, first.file.shown(), other.file.shown());
            return Err(format!("found two different copies of {path}, {a} and {b}; wanted one"));
        }
    }
    Ok(bytes)
}

/// Reads a file of `size` bytes. A Rust file comes out the same whichever editor saved it.
pub fn clean(name: &str, size: u64, read: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    ensure!(size <= Source::MAX_BYTES, "it has over {} bytes, the limit", Source::MAX_BYTES);
    let bytes = read()?;
    if names::rust_stem(name).is_none() {
        return Ok(bytes);
    }
    let is_utf16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    ensure!(!is_utf16, "it is saved as UTF-16, and Rust files have to be UTF-8");
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.trim_start_matches('\u{feff}').split('\n');
    Ok(lines.map(|line| line.trim_end_matches('\r')).collect::<Vec<_>>().join("\n").into_bytes())
}

/// Equal for two paths that mean the same file. Windows and macOS find `Board.rs` for `mod board`,
/// so it has to be found everywhere.
pub fn fold(path: &str) -> String {
    let path = names::readable(path).to_lowercase();
    names::rust_stem(&path).map(|stem| format!("{stem}.rs")).unwrap_or(path)
}

/// The names that a library's files mention so far.
#[derive(Default)]
struct Names<'a> {
    /// By their `fold`, each with whether it is certain.
    spellings: BTreeMap<String, BTreeMap<&'a str, bool>>,
    has_unknown: bool,
    is_src: bool,
}

impl<'a> Names<'a> {
    fn add(&mut self, file: &'a impl File) {
        let Ok((_, mentions)) = file.read() else { return };
        for (names, is_certain) in [(&mentions.possible, false), (&mentions.certain, true)] {
            for name in names {
                *self.spellings.entry(fold(name)).or_default().entry(name).or_default() |=
                    is_certain;
            }
        }
        self.has_unknown |= mentions.has_unknown;
    }

    /// The path by which the code may ask for a file, and whether it certainly does.
    fn spell(&self, path: &str) -> Option<(String, bool)> {
        let (mut parts, mut is_certain) = (Vec::new(), true);
        for part in path.split('/') {
            let is_folders_module = !parts.is_empty() && fold(part) == "mod.rs";
            let found = if is_folders_module { ("mod.rs", true) } else { self.find(part)? };
            parts.push(found.0);
            is_certain &= found.1;
        }
        Some((parts.join("/"), is_certain))
    }

    fn find<'s>(&'s self, name: &'s str) -> Option<(&'s str, bool)> {
        let spellings = self.spellings.get(&fold(name)).into_iter().flatten();
        let best =
            spellings.max_by_key(|(spelling, is_certain)| (**is_certain, **spelling == name));
        let is_guessed = self.has_unknown && self.is_src && is_ordinary(name);
        best.map(|(spelling, is_certain)| (*spelling, *is_certain))
            .or(is_guessed.then_some((name, false)))
    }
}

/// Whether a name could be part of somebody's work, on any system.
fn is_ordinary(name: &str) -> bool {
    let is_forbidden = |c: char| c.is_control() || "\\:*?\"<>|".contains(c);
    !is_clutter(name) && name.len() <= 255 && !name.contains(is_forbidden)
}
