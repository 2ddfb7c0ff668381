//! Diagrams are drawn once, and kept.

use crate::site::{Draft, WHOLE, repository};
use std::fs;

const FLOWCHART: &str = "```mermaid\nflowchart TD\nStart --> Finish\n```";

#[test]
fn no_picture_is_kept_but_those_of_the_books_diagrams() {
    let used = WHOLE.files["print.html"].matches("class=\"diagram\"").count();
    let kept = fs::read_dir(repository().join("book/diagrams/drawn")).unwrap().count();
    assert_eq!(kept, used, "empty book/diagrams/drawn, and build the book again");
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
