//! A file that may be an exercise's `lib.rs`, with the files that it declares or includes.

use super::code::Outline;
use super::names;
use super::upload::File;
use crate::source::Source;
use std::collections::{BTreeMap, BTreeSet};

/// How many times modules may declare further modules.
const MAX_DEPTH: usize = 12;

pub struct Library<'a> {
    pub root: &'a File,
    /// Each with its path under `src`, spelled as the code spells it.
    pub modules: Vec<(String, &'a File)>,
}

impl<'a> Library<'a> {
    pub fn gather(root: &'a File, files: &'a [File]) -> Library<'a> {
        let mut library = Library { root, modules: Vec::new() };
        let mut others: Vec<_> = files.iter().filter(|file| !std::ptr::eq(*file, root)).collect();
        others.retain(|file| file.folder().starts_with(root.folder()));
        let mut mentions = Mentions::default();
        mentions.add(root);
        for _ in 0..MAX_DEPTH {
            let before = library.modules.len();
            others.retain(|file| {
                let path = format!("{}{}", &file.folder()[root.folder().len()..], file.name());
                let path =
                    mentions.spell(&path).filter(|path| path != "lib.rs" && path != root.name());
                path.map(|path| library.modules.push((path, file))).is_none()
            });
            if library.modules.len() == before || library.modules.len() >= Source::MAX_FILES {
                break;
            }
            library.modules[before..].iter().for_each(|(_, file)| mentions.add(file));
        }
        library
    }

    pub fn files(&self) -> impl Iterator<Item = &'a File> {
        self.modules.iter().map(|(_, file)| *file).chain([self.root])
    }

    pub fn outlines(&self) -> impl Iterator<Item = &'a Outline> {
        self.files().filter_map(File::outline)
    }

    /// The files to compile, or the reason why they cannot be had.
    pub fn source(&self) -> Result<Source, String> {
        let mut chosen = BTreeMap::from([("lib.rs", self.root)]);
        for (path, file) in &self.modules {
            let is_outdone = |(other_path, other): &(String, &File)| {
                let is_exact = |file: &File| file.path.ends_with(path);
                other_path == path
                    && !file.replaces(other)
                    && (other.replaces(file) || (is_exact(other) && !is_exact(file)))
            };
            if !self.modules.iter().any(is_outdone)
                && let Some(other) = chosen.insert(path, file)
                && other.content != file.content
            {
                let (a, b) = (&other.path, &file.path);
                return Err(format!(
                    "found two different copies of {path}, {a} and {b}; wanted one"
                ));
            }
        }
        let mut source = Source::default();
        let mut bytes = 0;
        for (path, file) in chosen {
            let content = file.content.clone()?;
            bytes += content.bytes.len() as u64;
            if bytes > Source::MAX_BYTES || source.files.len() == Source::MAX_FILES {
                return Err(format!(
                    "{} and its modules have over {} files or {} bytes, the limit",
                    self.root.path,
                    Source::MAX_FILES,
                    Source::MAX_BYTES
                ));
            }
            source.files.insert(path.to_owned(), content.bytes.clone());
        }
        Ok(source)
    }
}

/// The names that a library's files mention so far.
#[derive(Default)]
struct Mentions<'a> {
    exact: BTreeSet<&'a str>,
    by_lower_case: BTreeMap<String, &'a str>,
    are_unknown: bool,
}

impl<'a> Mentions<'a> {
    fn add(&mut self, file: &'a File) {
        let Some(outline) = file.outline() else { return };
        self.exact.extend(outline.mentions.iter().map(String::as_str));
        self.by_lower_case.extend(outline.mentions.iter().map(|name| (fold(name), name.as_str())));
        // Outside `src`, the files around may be other exercises.
        self.are_unknown |= outline.has_unknown_modules && file.is_in(&["src"]);
    }

    /// The path by which the code asks for a file, if it does. Windows and macOS find
    /// `Board.rs` for `mod board`, so it has to be found here too.
    fn spell(&self, path: &str) -> Option<String> {
        let mut parts: Vec<_> = path.split('/').collect();
        let name = parts.pop()?;
        let mut spelled: Vec<_> =
            parts.iter().map(|part| self.find(part)).collect::<Option<_>>()?;
        spelled.push(match names::rust_stem(name) {
            Some(stem) if stem.eq_ignore_ascii_case("mod") && !parts.is_empty() => "mod.rs".into(),
            Some(stem) => self.find(&format!("{stem}.rs"))?,
            None => self.find(name)?,
        });
        Some(spelled.join("/"))
    }

    fn find(&self, name: &str) -> Option<String> {
        let mentioned = self.exact.get(name).or_else(|| self.by_lower_case.get(&fold(name)));
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
        let assumed = (self.are_unknown && is_plain).then_some(name);
        mentioned.copied().or(assumed).map(str::to_owned)
    }
}

fn fold(name: &str) -> String {
    names::readable(name).to_lowercase()
}
