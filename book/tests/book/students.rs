//! The students' copy holds nothing that is only for instructors.

use crate::site::{Draft, STUDENTS, WHOLE};

#[test]
fn of_the_manual_only_the_students_page_is_left() {
    assert_eq!(STUDENTS.error, None);
    let manual: Vec<&String> =
        STUDENTS.files.keys().filter(|name| name.starts_with("manual/")).collect();
    assert_eq!(manual, ["manual/students.html"]);

    for (page, _) in WHOLE.pages() {
        if !page.starts_with("manual/") {
            assert!(STUDENTS.files.contains_key(page), "{page} is missing");
        } else if page != "manual/students.html" {
            assert_eq!(STUDENTS.files_with(page), [""; 0], "these name {page}");
        }
    }
}

#[test]
fn no_trace_of_an_instructors_page_passage_or_picture_is_left() {
    let draft = Draft::new(
        "# Page\n![A board](board.png)\n\nAsk [your *tutor*](manual/marking.md#top).\n\n\
         ````predict\nWhy?\n---\n```instructors\nzebra\n```\n````\n\n```Instructor\nzebra\n```",
    );
    let summary = "- [Page](page.md)\n\n# Manual\n- [zebra](manual/marking.md)\n  \
                   - [Students](manual/students.md)\n\n# zebra\n- [zebra](./manual/more.md)";
    draft.write("book/src/SUMMARY.md", summary);
    draft.write("book/src/manual/students.md", "# Students\nSee [marking](marking.md).");
    draft.write("book/src/manual/marking.md", "# Top\nzebra ![](../images/report.png)");
    for file in ["manual/more.md", "manual/notes.txt", "images/report.png", "page.md~"] {
        draft.write(&format!("book/src/{file}"), "zebra");
    }
    draft.write("book/src/board.png", "a board");

    let whole = draft.build();
    for place in ["page.html", "print.html", "searchindex", "toc", "images/report.png"] {
        assert!(whole.files_with("zebra").iter().any(|file| file.starts_with(place)), "{place}");
    }
    let copy = draft.build_for_students();
    assert_eq!(copy.error, None);
    assert_eq!(copy.files_with("zebra"), [""; 0]);
    assert_eq!(copy.files_with("marking.html"), [""; 0]);
    assert!(copy.files["page.html"].contains("Ask your <em>tutor</em>."));
    assert!(
        copy.files.contains_key("board.png") && copy.files.contains_key("manual/students.html")
    );
}

#[test]
fn a_listing_from_the_solutions_is_refused() {
    for path in ["solutions/01/lib.rs", "exercises/../solutions/01/lib.rs", "../../exercises/a"] {
        let draft = Draft::new(&format!("{{{{#listing {path}}}}}"));
        draft.write("solutions/01/lib.rs", "zebra");
        let copy = draft.build_for_students();
        assert_eq!(copy.files_with("zebra"), [""; 0]);
        assert!(copy.error.unwrap().contains("students may not see"));
    }
}

#[test]
fn a_folder_that_holds_files_is_left_alone() {
    let draft = Draft::new("# Page");
    draft.write("copy/thesis.txt", "years of work");
    let copy = draft.build_for_students();
    assert!(copy.error.unwrap().contains("is not empty"));
    assert_eq!(Vec::from_iter(copy.files), [("thesis.txt".into(), "years of work".into())]);
}
