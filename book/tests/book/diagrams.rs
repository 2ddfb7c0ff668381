//! Diagrams are drawn once, and kept.

use crate::site::Draft;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

const FLOWCHART: &str = "```mermaid\nflowchart TD\nStart --> Finish\n```";

#[test]
fn the_kept_pictures_are_those_of_the_books_diagrams() {
    let book = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut wanted = BTreeSet::new();
    for page in WalkDir::new(book.join("src")).into_iter().flatten() {
        let text = fs::read_to_string(page.path()).unwrap_or_default();
        for rest in text.split("\n```mermaid\n").skip(1) {
            let source = rest.split("```").next().unwrap().to_owned();
            wanted.insert(format!("{:016x}.svg", kit::fingerprint(&source)));
        }
    }
    let kept = fs::read_dir(book.join("diagrams/drawn")).unwrap();
    let kept: BTreeSet<_> = kept.map(|f| f.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(kept, wanted, "build the book, and delete the pictures that it does not use");
}

#[test]
#[ignore = "builds the program that draws"]
fn a_new_diagram_is_drawn_and_kept_and_a_bad_one_is_reported() {
    let draft = Draft::new(&format!("{FLOWCHART}\n\n{FLOWCHART}"));
    let site = draft.build();
    assert_eq!(site.error, None);
    let page = &site.files["page.html"];
    assert!(page.contains("Finish"));
    assert!(page.contains("id=\"page-md-1\"") && page.contains("id=\"page-md-2\""));
    assert_eq!(fs::read_dir(draft.path("book/diagrams/drawn")).unwrap().count(), 1);

    let error = Draft::new("```mermaid\nflowchart TD\nA -->\n```").build().error.unwrap();
    assert!(error.contains("page.md: ```mermaid flowchart TD A -->"), "{error}");
}
