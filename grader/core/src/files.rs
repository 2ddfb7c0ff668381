//! Lists files, and writes them so that nobody ever sees half of one.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

/// Writes beside `path` and then renames, so a failure or a kill leaves the old file as it was.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    let attempt = || -> Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let draft = tempfile::Builder::new()
            .prefix(".draft-")
            .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
        let mut writer = BufWriter::new(draft.as_file());
        write(&mut writer)?;
        writer.flush()?;
        drop(writer);
        draft.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// The files under `folder`, by sorted paths written with `/`, less clutter and what cargo built.
/// A folder that does not exist has none.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !is_clutter(&name) && (entry.depth() > 1 || name != "target")
    };
    let mut names = Vec::new();
    if folder.is_dir() {
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(is_wanted) {
            let entry = entry?;
            if !entry.file_type().is_dir() {
                let parts = entry.path().strip_prefix(folder)?.iter();
                names.push(parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"));
            }
        }
    }
    Ok(names)
}

/// Writes a file whole, and the folders that lead to it.
pub fn put(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    write_whole(path, |file| Ok(file.write_all(content.as_ref())?))
}

/// Whether `path` holds nothing, or a zip whose comment is the `mark` of the command that asks.
pub fn is_free_for_zip(path: &Path, mark: &str) -> bool {
    let archive = path.is_file().then(|| ZipArchive::new(File::open(path).ok()?).ok()).flatten();
    path.symlink_metadata().is_err() || archive.is_some_and(|zip| zip.comment() == mark.as_bytes())
}

/// Hidden files and editors' backups, which are no part of anybody's work.
pub fn is_clutter(file_name: &str) -> bool {
    file_name.starts_with(['.', '#']) || file_name.ends_with('~')
}
