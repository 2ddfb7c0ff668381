//! Turns one page, as its author wrote it, into Markdown that mdBook understands.

use crate::{Edition, diagrams, directives, draw, questions, typeset};
use anyhow::Result;
use math_core::MathDisplay;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

pub struct Page<'a> {
    pub repository: &'a Path,
    pub edition: Edition,
    /// The page's file, from `book/src`.
    path: &'a Path,
    mistakes: &'a mut Vec<String>,
    ids_given: usize,
}

impl<'a> Page<'a> {
    pub fn new(
        repository: &'a Path,
        path: &'a Path,
        edition: Edition,
        mistakes: &'a mut Vec<String>,
    ) -> Self {
        Page { repository, edition, path, mistakes, ids_given: 0 }
    }

    pub fn expand(&mut self, text: &str) -> String {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let text = self.expand_directives(&text);
        self.expand_markup(&draw::join_rows(&text))
    }

    /// A name that is unique in the book, since the print page holds all pages at once.
    pub fn new_id(&mut self) -> String {
        self.ids_given += 1;
        let page = self.path.to_string_lossy().replace(|c: char| !c.is_alphanumeric(), "-");
        format!("{page}-{}", self.ids_given)
    }

    fn expand_directives(&mut self, text: &str) -> String {
        // One that is never closed ends with its line, so that it can be reported.
        static DIRECTIVE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)(\\?)\{\{#(.*?)(\}\}(?: +$)?|$)").unwrap());
        let expanded = DIRECTIVE.replace_all(text, |found: &Captures| {
            if !found[1].is_empty() {
                return found[0][1..].to_owned();
            }
            let start = found.get_match().start();
            let result = match &found[3] {
                "" => Err(anyhow::anyhow!("the closing braces are missing")),
                _ => directives::run(&found[2], self),
            };
            let line = text[..start].matches('\n').count() + 1;
            let markdown = self.or_mistake(result, &format!("{line}: {}", &found[0]));
            indented_like(text, start, &markdown)
        });
        expanded.into_owned()
    }

    /// Replaces math, the special fences, and links to pages that this edition lacks.
    pub fn expand_markup(&mut self, text: &str) -> String {
        let options = Options::ENABLE_MATH | Options::ENABLE_TABLES;
        let mut events = Parser::new_ext(text, options).into_offset_iter();
        let mut expanded = String::new();
        let mut done = 0;
        while let Some((event, range)) = events.next() {
            let result = match event {
                Event::InlineMath(latex) => typeset::math(&latex, MathDisplay::Inline),
                Event::DisplayMath(latex) => typeset::math(&latex, MathDisplay::Block),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) => {
                    let body = events.by_ref().map_while(|(event, _)| match event {
                        Event::Text(line) => Some(line.into_string()),
                        _ => None,
                    });
                    let Some(result) = self.fence(&kind, &body.collect::<String>()) else {
                        continue;
                    };
                    result
                }
                Event::Start(Tag::Link { dest_url, .. }) if !self.can_link_to(&dest_url) => {
                    let inside =
                        events.by_ref().take_while(|(e, _)| *e != Event::End(TagEnd::Link));
                    let words = inside.map(|(_, range)| range).reduce(|a, b| a.start..b.end);
                    Ok(self.expand_markup(&text[words.unwrap_or_default()]))
                }
                _ => continue,
            };
            let markdown = self.or_mistake(result, &opening_words(text, &range));
            expanded += &text[done..range.start];
            expanded += &indented_like(text, range.start, &markdown);
            done = range.end;
        }
        expanded + &text[done..]
    }

    fn fence(&mut self, kind: &str, body: &str) -> Option<Result<String>> {
        // A slip in this one name must not publish the passage.
        let is_private = kind.to_lowercase().starts_with("instructor");
        Some(match (kind, self.edition) {
            ("mermaid", _) => diagrams::html(self.repository, body, &self.new_id()),
            ("predict", _) => questions::folded("Predict", body, self),
            ("recall", _) => questions::folded("Recall", body, self),
            ("quiz", _) => questions::quiz(body, self),
            (_, Edition::Students) if is_private => Ok(String::new()),
            (_, Edition::Whole) if is_private => {
                Ok(questions::boxed("instructors", "For instructors", &self.expand_markup(body)))
            }
            _ => return None,
        })
    }

    fn can_link_to(&self, url: &str) -> bool {
        let file = url.split('#').next().unwrap_or_default();
        file.is_empty() || file.contains(':') || self.edition.has(&self.path.with_file_name(file))
    }

    fn or_mistake(&mut self, result: Result<String>, place: &str) -> String {
        result.unwrap_or_else(|error| {
            self.mistakes.push(format!("{}:{place}: {error:#}", self.path.display()));
            "**(missing: see the build's messages)**".to_owned()
        })
    }
}

/// Enough of a fence or formula to find it by. Line numbers have moved by the time it is read.
fn opening_words(text: &str, range: &Range<usize>) -> String {
    let words: Vec<&str> = text[range.clone()].split_whitespace().take(8).collect();
    format!(" {}", words.join(" "))
}

/// Keeps a replacement of several lines inside the list item or quotation in which it starts.
fn indented_like(text: &str, start: usize, replacement: &str) -> String {
    let line = text[..start].rsplit('\n').next().unwrap_or_default();
    let margin = &line[..line.len() - line.trim_start_matches([' ', '>']).len()];
    replacement.replace('\n', &format!("\n{margin}"))
}
