//! Builds the book: mdBook as a library, after each page has had its directives, math, diagrams
//! and questions turned into plain Markdown and HTML.

mod diagrams;
mod directives;
mod draw;
mod edition;
mod page;
mod play;
mod questions;
mod typeset;

pub use edition::Edition;

use anyhow::{Context, Result, ensure};
use mdbook_driver::MDBook;
use mdbook_driver::book::Book;
use mdbook_driver::config::Config;
use page::Page;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;

/// Writes an edition of the book in `source` to `folder`; both paths are absolute.
///
/// A mistake in a page is an error, but the book is written first, so that an author sees all
/// the mistakes at once and can still read the rest.
pub fn build(source: &Path, edition: Edition, folder: &Path) -> Result<()> {
    // mdBook empties the folder that it writes to.
    let has_files = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    ensure!(
        edition == Edition::Whole || !has_files,
        "{} is not empty. Name a new or empty folder for the students' copy.",
        folder.display()
    );

    let mut config = Config::from_disk(source.join("book.toml"))?;
    config.build.build_dir = folder.to_owned();
    config.set("preprocessor", serde_json::json!({ "index": {} }))?;
    let pages = source.join(&config.book.src);

    let mut mistakes = Vec::new();
    let summary = edition.summary(&pages, &mut mistakes)?;
    let mut mdbook = MDBook::load_with_config_and_summary(source, config, summary)?;
    expand(&mut mdbook.book, source, edition, &mut mistakes);
    mdbook.build().with_context(|| format!("cannot write the book to {}", folder.display()))?;
    if edition == Edition::Students {
        edition::remove_unused_files(&mdbook.book, &pages, folder)?;
    }
    report(&mistakes)
}

/// Speaks the protocol by which stock mdBook runs a preprocessor.
pub fn preprocess(input: impl Read, output: impl Write) -> Result<()> {
    let (context, mut book) = mdbook_preprocessor::parse_input(input)?;
    let mut mistakes = Vec::new();
    expand(&mut book, &context.root, Edition::Whole, &mut mistakes);
    report(&mistakes)?;
    Ok(serde_json::to_writer(output, &book)?)
}

fn expand(book: &mut Book, source: &Path, edition: Edition, mistakes: &mut Vec<String>) {
    let repository = source.join("..");
    book.for_each_chapter_mut(|chapter| {
        let path = chapter.source_path.clone().unwrap_or_default();
        let mut page = Page::new(&repository, &path, edition, mistakes);
        chapter.content = page.expand(&chapter.content);
    });
}

fn report(mistakes: &[String]) -> Result<()> {
    ensure!(mistakes.is_empty(), "the book has mistakes:\n  {}", mistakes.join("\n  "));
    Ok(())
}
