//! Reads the new handout, from a folder or a zip.

use super::{Files, MANIFEST, is_safe, split, text};
use crate::course::given::{self, Given};
use crate::course::version::{self, Version};
use crate::course::{COURSE_FILE, is_instructors};
use crate::names;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::ZipArchive;

const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 200_000_000;
const INSTRUCTORS: &str = "it is the instructor's own course; `grader handout DIR` makes a handout";

pub struct Handout {
    pub files: Files,
    pub given: Given,
    pub version: Version,
}

/// The handout's own folder: `path`, or the only folder in it that holds a course.
pub fn folder(path: &Path) -> Result<PathBuf> {
    let mut found = vec![path.to_owned()];
    if !path.join(COURSE_FILE).is_file() {
        found = fs::read_dir(path)?.flatten().map(|entry| entry.path()).collect();
        found.retain(|inner| !inner.is_symlink() && inner.join(COURSE_FILE).is_file());
    }
    Ok(dunce::canonicalize(only(found)?)?)
}

fn only<T>(mut found: Vec<T>) -> Result<T> {
    ensure!(found.len() < 2, "it holds {} courses; name one handout", found.len());
    found.pop().with_context(|| format!("it is no handout, as it has no {COURSE_FILE}"))
}

impl Handout {
    pub fn read(path: &Path) -> Result<Handout> {
        let mut reader = Reader::default();
        if path.metadata()?.is_dir() {
            reader.folder(&folder(path)?)?;
        } else {
            ensure!(path.is_file(), "it is neither a folder nor a zip");
            reader.zip(path)?;
        }
        let files = reader.files;
        ensure!(!files.contains_key("exercises/Cargo.toml"), INSTRUCTORS);
        let text_of = |path| {
            let content = files.get(path);
            content.map(|content| text(content)).with_context(|| format!("it has no {path}"))
        };
        let version = text_of(version::FILE)
            .context("it is an older handout, from before they had versions")?;
        let format =
            version.parse::<toml::Table>().ok().and_then(|t| t.get("format")?.as_integer());
        ensure!(
            format.is_none_or(|format| format <= version::FORMAT.into()),
            "it is too new for this grader. Unzip it, and run its own there:\n    \
             cargo grader update . --course YOUR_FOLDER"
        );
        let damaged = |path| format!("its {path} is damaged; download it again");
        let version = toml::from_str(&version).with_context(|| damaged(version::FILE))?;
        let given = toml::from_str(&text_of(given::LIST)?).with_context(|| damaged(given::LIST))?;
        let handout = Handout { files, given, version };
        handout.check_files()?;
        Ok(handout)
    }

    fn check_files(&self) -> Result<()> {
        let listed = self.given.paths().chain([MANIFEST.into(), COURSE_FILE.into()]);
        for path in listed {
            let Some(content) = self.files.get(&path) else {
                // Copying and zipping often leave out the hidden files, which it can do without.
                ensure!(path.starts_with('.'), "it is not whole: {path} is missing");
                continue;
            };
            // A classmate's answers must not arrive as stubs.
            if let Some((name, rest)) = split(&path)
                && rest.starts_with("src/")
                && self.version.exercises.contains_key(name)
            {
                let file = format!("{name}/{rest}");
                let stored = self.files.get(&given::stored(&file));
                ensure!(
                    self.given.holds(&file, content) || stored == Some(content),
                    "somebody has worked in its {path}. Name the handout as it was given out, \
                     and your own folder with --course"
                );
            }
        }
        ensure!(!self.given.exercises().is_empty(), "it has no exercises");
        Ok(())
    }
}

#[derive(Default)]
struct Reader {
    files: Files,
    bytes: u64,
}

impl Reader {
    fn folder(&mut self, root: &Path) -> Result<()> {
        ensure!(!is_instructors(root), INSTRUCTORS);
        let name = |path: &Path| {
            let parts = path.strip_prefix(root).unwrap_or(path).iter();
            parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
        };
        let entries = WalkDir::new(root).min_depth(1).into_iter();
        for entry in entries.filter_entry(|entry| !is_litter(&name(entry.path()))) {
            let entry = entry?;
            if !entry.file_type().is_dir() {
                let name = name(entry.path());
                ensure!(entry.file_type().is_file(), "its {name} is a link, or no plain file");
                let file =
                    File::open(entry.path()).with_context(|| format!("cannot read {name}"))?;
                self.add(name, entry.metadata()?.len(), file)?;
            }
        }
        Ok(())
    }

    fn zip(&mut self, path: &Path) -> Result<()> {
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))
            .context("it is no zip, or is cut off; name a handout's folder or zip")?;
        ensure!(zip.len() <= MOST_FILES, "it has over {MOST_FILES} files, the limit");
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            let name = entry.name()?.replace('\\', "/");
            let escapes = name.starts_with('/') || name.split('/').any(|part| part == "..");
            ensure!(!escapes, "its {name} leads out of the folder");
            if !name.ends_with('/') && !entry.is_dir() {
                entries.push((index, names::parts(&name).join("/")));
            }
        }
        let tops = entries.iter().filter_map(|(_, name)| name.strip_suffix(COURSE_FILE));
        let tops: Vec<_> = tops.filter(|top| top.is_empty() || top.ends_with('/')).collect();
        let depth = |top: &str| top.matches('/').count();
        let least = tops.iter().map(|top| depth(top)).min();
        let top = only(tops.into_iter().filter(|top| Some(depth(top)) == least).collect())?;
        for (index, name) in &entries {
            if let Some(name) = name.strip_prefix(top).filter(|name| !is_litter(name)) {
                let entry = zip.by_index(*index);
                let entry = entry.with_context(|| format!("cannot read {name}; unzip it first"))?;
                ensure!(!entry.is_symlink(), "its {name} is a link, or no plain file");
                self.add(name.to_owned(), entry.size(), entry)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, name: String, size: u64, file: impl Read) -> Result<()> {
        ensure!(is_safe(&name), "its {name} has a name that could lead out of the folder");
        ensure!(self.files.len() < MOST_FILES, "it has over {MOST_FILES} files, the limit");
        self.bytes = self.bytes.saturating_add(size);
        ensure!(self.bytes <= MOST_BYTES, "it has over {} MB, the limit", MOST_BYTES / 1_000_000);
        let mut content = Vec::new();
        // Asking for one byte more reaches the end, where a zip checks its checksum.
        if file.take(size + 1).read_to_end(&mut content).ok() != Some(size as usize) {
            bail!("its {name} is damaged; download it again");
        }
        self.files.insert(name, content);
        Ok(())
    }
}

/// What zipping a handout, or using it, leaves in it.
fn is_litter(path: &str) -> bool {
    const ANYWHERE: [&str; 6] =
        [".git", ".nojekyll", "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"];
    let parts: Vec<_> = path.split('/').collect();
    parts.iter().any(|part| names::is_any(part, &ANYWHERE) || part.starts_with("._"))
        || names::is_any(parts[0], &["target", ".backups", ".hints.json", super::journal::FOLDER])
        || matches!(parts[..], ["exercises", _, "target", ..] | [".cargo", "config"])
        || matches!(parts[..], [name] if name.ends_with(".zip"))
}
