//! The pages and the anchors of the students' book, read from its Markdown as mdBook would.

use crate::course::Course;
use anyhow::{Context, Result};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Book {
    folder: PathBuf,
    /// The Markdown files that `SUMMARY.md` lists.
    listed: Vec<String>,
}

impl Book {
    /// `None` if this copy of the course has no book.
    pub fn open(course: &Course) -> Result<Option<Book>> {
        let folder = course.root.join("book/src");
        if !folder.is_dir() {
            return Ok(None);
        }
        let summary = read(&folder.join("SUMMARY.md"))?;
        let listed = Parser::new(&summary).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. }) => {
                Some(dest_url.trim_start_matches("./").replace("%20", " "))
            }
            _ => None,
        });
        Ok(Some(Book { listed: listed.collect(), folder }))
    }

    /// Why a pointer of the form `page.html#anchor` leads nowhere, if it does.
    pub fn fault(&self, pointer: &str) -> Result<Option<String>> {
        let (page, anchor) = pointer.split_once('#').unwrap_or((pointer, ""));
        let Some(stem) = page.strip_suffix(".html") else {
            return Ok(Some(format!("{pointer} names no page; a page's name ends in .html")));
        };
        let becomes_page = |file: &&String| {
            file.replace("README.md", "index.md").strip_suffix(".md") == Some(stem)
        };
        let front_page = self.listed.first().filter(|_| stem == "index");
        let found = self.listed.iter().find(becomes_page).or(front_page);
        let file = found.cloned().unwrap_or(format!("{stem}.md"));
        let fault = if !self.folder.join(&file).is_file() {
            format!("the book has no page book/src/{file}")
        } else if found.is_none() {
            format!("book/src/SUMMARY.md does not list {file}, so the book leaves that page out")
        } else if stem.starts_with("manual/") && stem != "manual/students" {
            format!("{page} is for instructors, and the students' book leaves it out")
        } else {
            let anchors = anchors(&read(&self.folder.join(&file))?);
            if anchor.is_empty() || anchors.contains(anchor) {
                return Ok(None);
            }
            let known = anchors.into_iter().collect::<Vec<_>>().join(", ");
            format!("{page} has no anchor #{anchor}; it has {known}")
        };
        Ok(Some(fault))
    }
}

fn read(path: &Path) -> Result<String> {
    let text = fs::read_to_string(path);
    let text = text.with_context(|| format!("cannot read {} as UTF-8 text", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// One for each heading and each defined term, and the ids that are written by hand.
fn anchors(markdown: &str) -> BTreeSet<String> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_SMART_PUNCTUATION
        | Options::ENABLE_DEFINITION_LIST;
    let (mut made, mut by_hand) = (BTreeSet::new(), BTreeSet::new());
    let mut heading = None;
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Start(Tag::Heading { id: Some(id), .. }) => _ = by_hand.insert(id.to_string()),
            Event::Start(Tag::Heading { .. } | Tag::DefinitionListTitle) => {
                heading = Some(String::new());
            }
            Event::Text(text) | Event::Code(text) => heading.iter_mut().for_each(|h| *h += &text),
            Event::SoftBreak => heading.iter_mut().for_each(|heading| heading.push(' ')),
            Event::End(TagEnd::Heading(_) | TagEnd::DefinitionListTitle) => {
                let Some(first) = heading.take().map(|heading| anchor(&heading)) else { continue };
                let repeats = (1..).map(|number| format!("{first}-{number}"));
                let free = [first.clone()].into_iter().chain(repeats).find(|a| !made.contains(a));
                made.extend(free);
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                for value in [" id=", " name="].iter().flat_map(|key| html.split(key).skip(1)) {
                    let mut parts = value.split(['"', '\'', ' ', '>']);
                    by_hand.extend(parts.find(|part| !part.is_empty()).map(str::to_owned));
                }
            }
            _ => {}
        }
    }
    &made | &by_hand
}

fn anchor(heading: &str) -> String {
    let dashed = heading.trim().to_lowercase().replace(char::is_whitespace, "-");
    dashed.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}
