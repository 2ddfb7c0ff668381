//! A mistake in a page fails the build with its place and cause, and spoils no other page.

use crate::site::{Draft, WHOLE, assert_none, read_files, repository};

#[test]
fn the_book_has_no_mistakes() {
    assert_none(WHOLE.error.as_slice());
}

#[test]
fn every_page_is_in_the_table_of_contents() {
    let mut pages = read_files(&repository().join("book/src"), ".md");
    let summary = pages.remove("SUMMARY.md").unwrap();
    assert_none(&Vec::from_iter(
        pages.into_keys().filter(|page| !summary.contains(&format!("({page})"))),
    ));
}

#[test]
fn each_mistake_is_named() {
    let cases = [
        ("{{#listing gone.rs}}", "page.md:1: {{#listing gone.rs}}: cannot read gone.rs"),
        ("{{#listing code.rs:part}}", "has no line `ANCHOR_END: part`"),
        ("{{#listing code.rs:par}}", "has no line `ANCHOR: par`"),
        ("{{#include ../../code.rs}}", "no directive `include`; choose from listing"),
        ("{{#signature 01_toy gone}}", "has no `gone`"),
        ("{{#exercise 01_toy}}", "cannot read exercises/01_toy/exercise.toml"),
        ("{{#count solutions 8", "closing braces are missing"),
        ("{{#count solution 8}}", "no quantity `solution`"),
        ("{{#count solutions 30}}", "`30` is not a number from 1 to 10"),
        ("{{#table 5..4 solutions}}", "`4` is not a number from 5"),
        ("{{#board 1 3 atacks}}", "`atacks` means nothing here"),
        ("{{#board 1 5 n=4}}", "`4` is not a number from 5"),
        ("{{#board 1 1 mirror}}", "only a board with a queen in every row and column"),
        ("{{#board first 3}}", "3 queens have no solution"),
        ("{{#board 1 caption=\"open}}", "never closed"),
        ("{{#square 1 2 / 3}}", "n rows of n numbers"),
        ("{{#square siamese 4}}", "must be odd"),
        ("{{#play chess}}", "no figure `chess`"),
        ("$\\nonsense$", "page.md: $\\nonsense$"),
        ("```predict\nWhy?\n```", "line of ---"),
        (
            "```quiz\nWhy?\n- [ ] a\n  No.\n- [ ] b\n  No.\n```",
            "exactly one option with [x], not 0",
        ),
        ("```quiz\nWhy?\n- [x] a\n  Yes.\n- [ ] b\n```", "explain the option \"b\""),
    ];
    let draft = Draft::new(&cases.map(|(page, _)| page).join("\n\n"));
    draft.write("code.rs", "// ANCHOR: part\nfn f() {}\n");
    draft.write("exercises/01_toy/src/lib.rs", "fn f() {}");
    let error = draft.build().error.unwrap();
    for (page, cause) in cases {
        assert!(error.contains(cause), "{page} should be reported with {cause}:\n{error}");
    }
}

#[test]
fn a_missing_page_fails_the_build_and_the_rest_is_written() {
    let draft = Draft::new("# Still here");
    draft.write("book/src/SUMMARY.md", "- [Gone](gone.md)\n- [Page](page.md)");
    let site = draft.build();
    assert!(site.files["index.html"].contains("Still here"));
    assert!(site.error.unwrap().contains("there is no page gone.md"));
    assert!(!draft.path("book/src/gone.md").exists());
}
