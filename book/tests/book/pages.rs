//! What directives and markup turn into.

use crate::site::{Draft, repository, words_of};
use std::io::Write;
use std::process::{Command, Stdio};

#[track_caller]
fn words(page: &str) -> String {
    words_of(&Draft::new(page).html())
}

#[test]
fn counts_agree_with_the_lecture() {
    let counts = [
        ("solutions 8", "92"),
        ("fundamental 8", "12"),
        ("any-squares 8", "4,426,165,368"),
        ("one-a-row 8", "16,777,216"),
        ("permutations 8", "40,320"),
        ("tried 8", "15,720"),
        ("placed 8", "2,056"),
        ("tried-first 8", "876"),
        ("placed-first 8", "113"),
        ("undone-first 4", "4"),
        ("constant 9", "369"),
        ("fillings 3", "362,880"),
        ("magic-squares 4", "7,040"),
        ("magic-fundamental 4", "880"),
    ];
    let page = counts.map(|(quantity, _)| format!("{{{{#count {quantity}}}}}")).join(" ");
    assert_eq!(words(&page), counts.map(|(_, count)| count).join(" "));
}

#[test]
fn a_table_runs_down_or_across() {
    let cells = |page| words(page).split_whitespace().collect::<String>();
    assert_eq!(cells("{{#table 4..6 solutions}}"), "nSolutions4251064");
    assert_eq!(cells("{{#table 4..6 solutions across}}"), "n456Solutions2104");
}

#[test]
fn a_listing_is_the_anchored_lines_even_inside_a_list() {
    let draft = Draft::new("- item\n\n  {{#listing code.txt:part}}\n- next");
    let part = "  if a {\r\n// ANCHOR: inner\r\n    $b$\r\n  }\r\n";
    draft.write("code.txt", &format!("no\r\n// ANCHOR: part\r\n{part}// ANCHOR_END: part\r\nno"));
    assert!(draft.html().contains("if a {\n  $b$\n}\n</code></pre>\n</li>"), "{}", draft.html());
}

#[test]
fn a_signature_has_no_body_and_docs_only_on_request() {
    let draft = Draft::new("{{#signature 01_toy f}}\n\n{{#signature 01_toy docs g}}");
    let stub = "/// Één.\npub fn f(x: u8) -> u8 { todo!() }\n/// Two.\npub fn g() { todo!() }";
    draft.write("exercises/01_toy/src/lib.rs", stub);
    let words = words_of(&draft.html());
    assert!(
        words.contains("pub fn f(x: u8) -> u8;") && words.contains("/// Two.\npub fn g();"),
        "{words}"
    );
    assert!(!words.contains("Één") && !words.contains("todo"), "{words}");
}

#[test]
fn pictures_on_consecutive_lines_share_a_row_and_captions_stay_text() {
    let html =
        Draft::new("{{#board 1 caption='a <b>'}}\n{{#board 1}}\n\n{{#board 1}}\n*after*").html();
    assert_eq!(html.matches("class=\"pictures\"").count(), 2);
    assert!(html.contains("a &lt;b&gt;") && html.contains("<em>after</em>"), "{html}");
}

#[test]
fn a_picture_marks_attacks_and_wrong_sums() {
    let html =
        Draft::new("{{#board 1 3 2 n=4 attacks}}\n{{#square 1 8 6 / 3 5 7 / 4 9 2 sums}}").html();
    assert_eq!(html.matches("ray clash").count(), 1);
    assert_eq!(html.matches("class=\"dot\"").count(), 13);
    assert_eq!(html.matches("total wrong").count(), 3);
}

#[test]
fn math_is_typeset_but_code_and_escaped_directives_are_left_alone() {
    let html = Draft::new("$a[1] * b * c$ `$HOME and $PATH` \\{{#count}}").html();
    assert!(html.contains("<math>") && !html.contains("<em>"), "{html}");
    assert!(html.contains("<code>$HOME and $PATH</code> {{#count}}"), "{html}");
}

#[test]
fn a_page_saved_on_windows_or_with_trailing_spaces_reads_the_same() {
    let page = "```predict\nWhy?\n---\nSo.\n```\n\n{{#board 1}}\n{{#board 1}}\n";
    let clean = Draft::new(page).html();
    assert_eq!(Draft::new(&format!("\u{feff}{}", page.replace('\n', "\r\n"))).html(), clean);
    assert_eq!(Draft::new(&page.replace('\n', " \n")).html(), clean);
}

#[test]
fn stock_mdbook_gets_expanded_pages() {
    let preprocessor = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_book"));
        command.arg("preprocess");
        command
    };
    assert!(preprocessor().args(["supports", "html"]).status().unwrap().success());

    let context = serde_json::json!({
        "root": repository().join("book"), "config": {},
        "renderer": "html", "mdbook_version": "0.5.4"
    });
    let chapter = mdbook_driver::book::Chapter::new(
        "Page",
        "{{#count solutions 8}}".into(),
        "page.md",
        vec![],
    );
    let input = serde_json::json!([context, { "items": [{ "Chapter": chapter }] }]);
    let mut child = preprocessor().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.to_string().as_bytes()).unwrap();
    let book: serde_json::Value =
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(book["items"][0]["Chapter"]["content"], "92");
}
