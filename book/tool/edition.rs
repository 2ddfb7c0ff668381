//! What the students' copy leaves out.

use anyhow::{Context, Result};
use mdbook_driver::book::Book;
use mdbook_summary::{Summary, SummaryItem, parse_summary};
use std::fs;
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// The census is no exercise, and its chapter walks through its code.
const PUBLIC_FOLDERS: [&str; 3] = ["book/listings", "exercises", "solutions/magic_census"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    Whole,
    Students,
}

impl Edition {
    /// Whether this edition has the page or file at `path`, which starts in `book/src`.
    pub(crate) fn has(self, path: &Path) -> bool {
        let path = without_dots(path);
        self == Edition::Whole
            || !path.starts_with("manual")
            || path.with_extension("") == Path::new("manual/students")
    }

    /// Whether a page may list the file at `path`, which starts at the repository's root.
    pub(crate) fn may_list(self, path: &Path) -> bool {
        let path = without_dots(path);
        let is_public = |folder: &&str| path.starts_with(folder);
        self == Edition::Whole || PUBLIC_FOLDERS.iter().any(is_public)
    }

    /// The table of contents. A page that is left out here is never read, so it cannot reach the
    /// search index or the print page.
    pub(crate) fn summary(self, pages: &Path, mistakes: &mut Vec<String>) -> Result<Summary> {
        let file = pages.join("SUMMARY.md");
        let cannot_read = || format!("cannot read {}", file.display());
        let text = fs::read_to_string(&file).with_context(cannot_read)?;
        let mut summary =
            parse_summary(text.trim_start_matches('\u{feff}')).with_context(cannot_read)?;

        let mut keep = |path: &Path| {
            let exists = pages.join(path).is_file();
            if self.has(path) && !exists {
                mistakes.push(format!("SUMMARY.md: there is no page {}", path.display()));
            }
            self.has(path) && exists
        };
        let Summary { prefix_chapters, numbered_chapters, suffix_chapters, .. } = &mut summary;
        for items in [prefix_chapters, numbered_chapters, suffix_chapters] {
            *items = kept_items(std::mem::take(items), &mut keep);
        }
        Ok(summary)
    }
}

fn kept_items(items: Vec<SummaryItem>, keep: &mut dyn FnMut(&Path) -> bool) -> Vec<SummaryItem> {
    let mut kept = Vec::new();
    let mut part_title = None;
    for item in items {
        let items = match item {
            SummaryItem::PartTitle(_) => {
                part_title = Some(item);
                continue;
            }
            SummaryItem::Link(mut link) => {
                link.nested_items = kept_items(link.nested_items, keep);
                if link.location.as_deref().is_none_or(&mut *keep) {
                    vec![SummaryItem::Link(link)]
                } else {
                    link.nested_items
                }
            }
            other => vec![other],
        };
        // A part that has lost all its pages loses its title too.
        if !items.is_empty() {
            kept.extend(part_title.take());
        }
        kept.extend(items);
    }
    kept
}

/// mdBook copies every picture and attachment among the pages. One that no remaining page names
/// belongs to an instructor's page, and a screenshot there may well show a solution.
pub(crate) fn remove_unused_files(book: &Book, pages: &Path, folder: &Path) -> Result<()> {
    for entry in WalkDir::new(pages).min_depth(1).contents_first(true).follow_links(true) {
        let entry = entry?;
        let path = entry.path().strip_prefix(pages)?;
        let copy = folder.join(path);
        let name = entry.file_name().to_string_lossy();
        let is_used = || book.chapters().any(|chapter| chapter.content.contains(&*name));
        if copy.is_file() && !(Edition::Students.has(path) && is_used()) {
            fs::remove_file(copy)?;
        } else if copy.is_dir() && fs::read_dir(&copy)?.next().is_none() {
            fs::remove_dir(copy)?;
        }
    }
    Ok(())
}

/// Resolves `.` and `..` without asking the file system.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}
