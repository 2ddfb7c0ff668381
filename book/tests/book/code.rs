//! The book's Rust is compiled, and none of it is an exercise's solution.

use crate::site::{Draft, STUDENTS, Site, WHOLE, assert_none, read_files, repository, words_of};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use regex::Regex;
use std::collections::HashSet;
use std::process::Command;
use std::sync::LazyLock;

/// The label and text of each code block, including those inside questions.
fn code_blocks(markdown: &str) -> Vec<(String, String)> {
    let mut blocks = Vec::new();
    let mut events = Parser::new(markdown);
    while let Some(event) = events.next() {
        let label = match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => label.into_string(),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => String::new(),
            _ => continue,
        };
        let mut body = String::new();
        while let Some(Event::Text(text)) = events.next() {
            body += &text;
        }
        match label.as_str() {
            "quiz" | "predict" | "recall" | "instructors" => blocks.extend(code_blocks(&body)),
            _ => blocks.push((label, body)),
        }
    }
    blocks
}

#[test]
fn every_rust_block_passes_as_a_doctest() {
    let mut doctests = String::new();
    let mut untested = Vec::new();
    for (page, markdown) in read_files(&repository().join("book/src"), ".md") {
        doctests += &format!("# {page}\n\n");
        for (label, body) in code_blocks(&markdown) {
            if label.is_empty() || label == "rs" || label.contains("ignore") {
                let start = body.lines().next().unwrap_or_default();
                untested.push(format!(
                    "{page}: label this `rust` or `text`, or use a listing: {start}"
                ));
            } else if label.starts_with("rust") {
                doctests += &format!("~~~~{label}\n{body}~~~~\n\n");
            }
        }
    }
    assert!(doctests.contains("~~~~rust"));

    let draft = Draft::new(&doctests);
    let mut rustdoc = Command::new("rustdoc");
    rustdoc.args(["--test", "--edition=2024"]).arg(draft.path("book/src/page.md"));
    let output = rustdoc.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
    assert_none(&untested);
}

#[test]
fn every_listing_is_compiled() {
    let listings = read_files(&repository().join("book/listings"), ".rs");
    for module in listings.keys().map(|file| file.trim_end_matches(".rs")).filter(|&m| m != "main")
    {
        let line = format!("mod {module};");
        assert!(listings["main.rs"].contains(&line), "add `{line}` to book/listings/main.rs");
    }
}

/// So many tokens in a row, about three lines, do not come together by chance.
const COPIED_RUN: usize = 30;

fn tokens(code: &str) -> Vec<&str> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"//.*|\w+|\S").unwrap());
    TOKEN
        .find_iter(code)
        .map(|found| found.as_str())
        .filter(|token| !token.starts_with("//"))
        .collect()
}

/// Where the site repeats a solution, whatever its layout and comments. What the stub already
/// gives away does not count.
fn copied_solutions(site: &Site) -> Vec<String> {
    let stubs = read_files(&repository().join("exercises"), "lib.rs");
    let solutions = read_files(&repository().join("solutions"), "lib.rs");
    let code = Regex::new(r"(?s)<code.*?</code>").unwrap();
    let code_of =
        |html| code.find_iter(html).map(|found| words_of(found.as_str()) + "\n").collect();
    let pages: Vec<(&String, String)> =
        site.pages().map(|(name, html)| (name, code_of(html))).collect();

    let mut copies = Vec::new();
    for (file, stub) in &stubs {
        let Some(solution) = solutions.get(file) else { continue };
        let (stub, solution) = (tokens(stub), tokens(solution));
        // A run counts once most of it lies outside the signatures and types of the stub.
        let given: HashSet<&[&str]> = stub.windows(COPIED_RUN / 2).collect();
        let is_secret =
            |run: &&[&str]| !run.windows(COPIED_RUN / 2).any(|part| given.contains(part));
        let secret: HashSet<&[&str]> = solution.windows(COPIED_RUN).filter(is_secret).collect();
        for (page, code) in &pages {
            if let Some(run) = tokens(code).windows(COPIED_RUN).find(|run| secret.contains(run)) {
                copies.push(format!("{page} repeats solutions/{file}: {}", run.join(" ")));
            }
        }
    }
    copies
}

#[test]
fn no_page_lists_a_solution() {
    assert_none(&copied_solutions(&WHOLE));
    assert_none(&copied_solutions(&STUDENTS));
}

#[test]
fn each_solution_would_be_noticed_on_a_page() {
    let mut solutions = read_files(&repository().join("solutions"), "lib.rs");
    solutions
        .retain(|file, _| file.starts_with(char::is_numeric) && file.matches('/').count() == 2);
    let page: String = solutions.values().map(|code| format!("~~~~text\n{code}~~~~\n")).collect();
    let copies = copied_solutions(&Draft::new(&page).build());
    assert_eq!(copies.iter().filter(|copy| copy.starts_with("page.html")).count(), solutions.len());
}
