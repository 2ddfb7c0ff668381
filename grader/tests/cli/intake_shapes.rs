//! What students really hand in gets the marks of a clean copy, and nobody is dropped or merged.

use crate::common::*;
use crate::intake_common::*;

#[test]
fn every_packing_gets_the_marks_of_a_clean_copy() {
    let windows = format!("\u{feff}{}", TOY_SOLUTION.replace('\n', "\r\n"));
    let latin_1 = [b"// cami\xf3n\n", RIGHT].concat();
    let plain = zip(&[(LIB, RIGHT)]);
    let results = grade_download(&[
        ("backslashes.zip", &zip(&[("work\\09_words\\src\\lib.rs", RIGHT)])),
        ("capitals.ZIP", &zip(&[("Exercises/09_WORDS/SRC/Lib.RS", RIGHT)])),
        ("clone/.git/stash/09_words/src/lib.rs", HALF),
        ("clone/exercises/09_words/src/lib.rs", RIGHT),
        ("clone/target/package/09_words/src/lib.rs", HALF),
        ("crate/Cargo.toml", b""),
        ("crate/src/lib.rs", RIGHT),
        ("dots.zip", &zip(&[("../../09_words/src/lib.rs", RIGHT), ("/notes.txt", b"")])),
        ("latin/lib.rs", &latin_1),
        ("loose/answer-2.rs", RIGHT),
        ("loose/report.pdf", b"%PDF"),
        ("mac.zip", &zip(&[(LIB, RIGHT), ("__MACOSX/09_words/src/._lib.rs", b"\0\x05")])),
        ("nested.zip", &zip(&[("final/inner.zip", &plain)])),
        ("notepad/lib.rs.txt", windows.as_bytes()),
        ("tarball.tar.gz", &gzip(&tar(&[("./a/b/inner.zip", &plain)]))),
        ("twice/09_words/src/lib.rs", RIGHT),
        ("twice/work.zip", &zip(&[(LIB, windows.as_bytes())])),
        ("uncompressed.tar", &tar(&[(LIB, RIGHT)])),
        ("wrapped/#1 week/book/09_words/src/lib.rs", RIGHT),
    ]);
    let marks = marks(&results);
    assert_eq!(marks.len(), 14, "{marks:?}");
    assert!(marks.iter().all(|mark| mark.ends_with("=10") && !mark.contains('.')), "{marks:?}");
}

#[test]
fn modules_are_found_in_any_letter_case_and_under_any_name() {
    let lib = b"mod sums; mod target; pub use sums::double; pub use target::shout;";
    let results = grade_download(&[
        ("ana/09_words/src/lib.rs", lib),
        (
            "ana/09_words/src/Sums.rs",
            b"pub fn double(x: i32) -> i32 { include!(\"data/Two.in\") * x }",
        ),
        ("ana/09_words/src/DATA/two.in", b"2"),
        ("ana/09_words/src/target/MOD.rs", RIGHT),
        ("bo/lib.rs", lib),
        ("bo/sums.rs", HALF),
        ("bo/target.rs", RIGHT),
    ]);
    assert_eq!(marks(&results), ["ana=10", "bo=10"]);
}

#[test]
fn work_beside_an_untouched_stub_is_never_a_silent_zero() {
    let results = grade_download(&[
        ("copy/09_words/src/lib (1).rs", RIGHT),
        ("copy/09_words/src/lib.rs", STUB),
        ("emptied/09_words/src/lib.rs", b""),
        ("emptied/09_words/src/words.rs", RIGHT),
        ("in_main/09_words/src/lib.rs", STUB),
        ("in_main/09_words/src/main.rs", RIGHT),
        ("in_tests/09_words/src/lib.rs", STUB),
        ("in_tests/09_words/tests/visible.rs", RIGHT),
        ("outside/exercises/09_words/src/lib.rs", STUB),
        ("outside/words.rs", RIGHT),
        ("text/09_words/src/answer.txt", RIGHT),
        ("text/09_words/src/lib.rs", STUB),
        ("untouched/09_words/src/lib.rs", STUB),
    ]);
    assert_eq!(
        marks(&results).join(" "),
        "copy=10 emptied=10 in_main=null in_tests=null outside=10 text=0 untouched=0"
    );
    assert_has(&student(&results, "text")["notes"], "left out 09_words/src/answer.txt");
    assert_has(
        &student(&results, "copy")["notes"],
        "lib (1).rs, not 09_words/src/lib.rs, the untouched",
    );
    assert_not_graded(&results, "in_main", "09_words/src/main.rs");
}

#[test]
fn what_is_ambiguous_or_unusable_names_what_was_found_and_wanted() {
    let whole = zip(&[(LIB, RIGHT)]);
    let tarball = gzip(&tar(&[(LIB, RIGHT)]));
    let utf_16: Vec<_> =
        "\u{feff}pub fn double".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let results = grade_download(&[
        ("ana.zip", &whole),
        ("copies/09_words/src/lib (1).rs", RIGHT),
        ("copies/09_words/src/lib.rs", HALF),
        ("cut.zip", &whole[..whole.len() / 2]),
        ("cut_tarball.tgz", &tarball[..tarball.len() - 6]),
        ("essay.pdf", b"%PDF"),
        ("hello/src/main.rs", b"fn main() {}"),
        ("rar/work.rar", b"Rar!"),
        ("versions/new/09_words/src/lib.rs", RIGHT),
        ("versions/old/09_words/src/lib.rs", HALF),
        ("wide/09_words/src/lib.rs", &utf_16),
    ]);
    assert_eq!(student(&results, "ana")["score"], 10);
    for (id, cause) in [
        ("copies", "09_words/src/lib (1).rs, 09_words/src/lib.rs; wanted one"),
        ("cut", "cut.zip: it is damaged, cut off"),
        ("cut_tarball", "cut_tarball.tgz: it is damaged, cut off"),
        ("essay.pdf", "essay.pdf; wanted Rust files"),
        ("hello", "src/main.rs; wanted"),
        ("rar", "work.rar: it is a RAR archive"),
        ("versions", "new/09_words/src/lib.rs, old/09_words/src/lib.rs"),
        ("wide", "UTF-16"),
    ] {
        assert_not_graded(&results, id, cause);
    }
}

#[test]
fn one_submission_can_have_any_shape() {
    let dir = TestFolder::toy();
    lay_out(&dir, "plain", &[(LIB, RIGHT)]);
    lay_out(&dir, "loose", &[("words.rs", RIGHT), ("notes.pdf", b"")]);
    let handout: Files = &[
        ("Cargo.toml", b""),
        (".grader/stubs/09_words/src/lib.rs", STUB),
        (".grader/backups/lib.rs", HALF),
        ("book/listings/words.rs", HALF),
        ("exercises/09_words/src/lib.rs", RIGHT),
        ("exercises/09_words/catalogue/other_style.rs", HALF),
        ("exercises/09_words/tests/api/mod.rs", HALF),
        ("exercises/kit/src/lib.rs", HALF),
        ("grader/src/lib.rs", HALF),
        ("target/debug/build/lib.rs", HALF),
    ];
    lay_out(&dir, "handout", handout);
    dir.write("packed.zip", zip(&[("exercises/09_words/src/lib.rs", RIGHT)]));
    dir.write("wrapped.zip", zip(&[("project/inner.zip", &zip(handout))]));
    for (path, mark) in [
        ("plain", "plain=10"),
        ("plain/09_words", "09_words=10"),
        ("plain/09_words/src/lib.rs", "lib.rs=10"),
        ("loose", "loose=10"),
        ("handout", "handout=10"),
        ("packed.zip", "packed=10"),
        ("wrapped.zip", "wrapped=10"),
        ("course/solutions", "solutions=10"),
        ("course/exercises", "exercises=0"),
    ] {
        assert_eq!(marks(&dir.grade(path)), [mark]);
    }
    let mut here = dir.grader(&["grade", ".", "--format", "json"]);
    assert_eq!(marks(&Run::of(here.current_dir(dir.path("plain"))).json()), ["plain=10"]);
}

#[test]
fn an_entrys_name_is_its_id_whatever_it_is() {
    let dir = TestFolder::toy();
    dir.submit("target", TOY, RIGHT);
    assert_eq!(marks(&dir.grade("class")), ["target=10"]);
    dir.submit("exercises", TOY, HALF);
    assert_eq!(marks(&dir.grade("class")), ["exercises=5", "target=10"]);
    for name in ["src", "9", "words", "book", "Jose\u{301}"] {
        dir.submit(name, TOY, RIGHT);
    }
    dir.write("class/src.zip", zip(&[(LIB, HALF)]));
    std::fs::create_dir(dir.path("class/empty")).unwrap();
    let results = dir.grade("class");
    assert_eq!(
        marks(&results).join(" "),
        "9=10 José=10 book=10 empty=null exercises=5 src=10 src.zip=5 target=10 words=10"
    );
    assert_has(&student(&results, "src.zip")["notes"], "also called src");
}

#[test]
fn names_in_an_old_zips_code_page_are_read() {
    let dir = TestFolder::toy();
    let mut bytes = zip(&[("JosX/lib.rs", RIGHT), ("ana/lib.rs", HALF)]);
    while let Some(start) = bytes.windows(4).position(|window| window == b"JosX") {
        bytes[start + 3] = 0x82;
    }
    dir.write("class.zip", bytes);
    assert_eq!(marks(&dir.grade("class.zip")), ["José=10", "ana=5"]);
}

#[test]
fn the_instructors_own_files_are_named_and_are_not_students() {
    let dir = TestFolder::toy();
    let own: Files = &[
        (".DS_Store", b""),
        ("marks.csv", b"a,b"),
        ("out/results.json", b"{}"),
        ("out/feedback.zip", &zip(&[("ana.txt", b"")])),
        ("ana/results.json", b"{}"),
        ("ana/work.zip", &zip(&[(LIB, RIGHT)])),
        ("bo/lib.rs", HALF),
    ];
    lay_out(&dir, "class", own);
    let run = dir.run(&["grade", "class", "--format", "json"]);
    assert_eq!(marks(&run.json()), ["ana=10", "bo=5"]);
    assert_has(&run.stderr, "marks.csv, out\n");
}

#[test]
fn a_path_with_nothing_to_read_is_an_error() {
    let dir = TestFolder::toy();
    dir.write("cut.zip", &zip(&[(LIB, RIGHT)])[..60]);
    std::fs::create_dir(dir.path("empty")).unwrap();
    for (path, cause) in [("cut.zip", "cut off"), ("empty", "no submission"), ("gone", "gone")] {
        let run = dir.run(&["grade", path]);
        assert_ne!(run.code, Some(0));
        assert_has(&run.stderr, cause);
    }
}
