//! `check`, `pack` and `grade` agree on which files a library is, however it names them.

use crate::common::*;
use crate::student_common::*;
use grader_core::course::Course;
use grader_core::source::Source;
use grader_core::src_folder::SrcFolder;
use std::fs::{self, File};

const SRC: &str = "course/exercises/09_words/src";

fn packed(dir: &TestFolder) -> Vec<String> {
    let mut zip = zip::ZipArchive::new(File::open(dir.path("a.zip")).unwrap()).unwrap();
    let names = (0..zip.len()).map(|i| zip.by_index(i).unwrap().name().unwrap().into_owned());
    names.filter_map(|name| Some(name.strip_prefix("exercises/09_words/src/")?.into())).collect()
}

/// Packs the toy, which has to be ready and to get full marks. Returns what `pack` said.
#[track_caller]
fn round_trip(dir: &TestFolder) -> String {
    let said = exits(0, dir.run(&["pack", "a.zip"]));
    assert_has(&said, "ready to hand in");
    let result = &dir.grade("a.zip")["submissions"][0];
    assert_eq!(result["score"], 10, "{}\n{result}", dir.read(LIB));
    said
}

fn write(dir: &TestFolder, name: &str, content: impl AsRef<[u8]>) {
    dir.write(&format!("{SRC}/{name}"), content);
}

/// Ways to bring in the module `m`, each with the file that holds it.
const SPELLINGS: [(&str, &str); 17] = [
    (r#"#[path = "work/mod.rs"] mod m;"#, "work/mod.rs"),
    (r#"mod m { include!("work.in"); }"#, "work.in"),
    ("mod  m;", "m.rs"),
    ("mod /* mine */\n// too\nm\n;", "m/mod.rs"),
    ("mod m { include!(\n\"my work\"\n); }", "my work"),
    (r#"#[cfg_attr(all(), path = "a b/c d.rs")] mod m;"#, "a b/c d.rs"),
    (r##"#[path = r#"raw.rs"#] mod m;"##, "raw.rs"),
    ("mod r#type; use r#type as m;", "type.rs"),
    ("mod a { pub mod b { pub mod c; } } use a::b::c as m;", "a/b/c.rs"),
    (r#"#[path = "deep"] mod a { pub mod c; } use a::c as m;"#, "deep/c.rs"),
    (r#"#[path = "../src/x.rs"] mod m;"#, "x.rs"),
    (r#"#[path = "\x77o\u{72}k.rs"] mod m;"#, "work.rs"),
    (r#"mod m { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/t", ".txt")); }"#, "t.txt"),
    ("macro_rules! all { ($($n:ident)*) => { $(mod $n;)* } } all!(m);", "m.rs"),
    (r#"macro_rules! at { ($p:literal) => { #[path = $p] mod m; } } at!("p.rs");"#, "p.rs"),
    (r#"const _: &str = "//"; mod m;"#, "m.rs"),
    (r#"mod m { use std::include as take; take!("taken"); }"#, "taken"),
];

#[test]
#[ignore = "slow"]
fn every_way_to_name_a_file_survives_packing() {
    for (declaration, file) in SPELLINGS {
        let dir = TestFolder::toy();
        dir.write(LIB, format!("{declaration}\npub use m::*;\n"));
        write(&dir, file, TOY_SOLUTION);
        write(&dir, "lib_old.rs", toy_with_double("x"));
        write(&dir, "old.zip", "not even a zip");
        write(&dir, "notes.pdf", vec![0; 2_000_000]);
        assert_has(round_trip(&dir), "09_words/src/notes.pdf, 09_words/src/old.zip");
    }
}

#[test]
fn an_included_file_leads_to_further_files() {
    let dir = TestFolder::toy();
    dir.write(LIB, "include!(\"work.in\");");
    write(&dir, "work.in", format!("mod two;\n{}", toy_with_double("two::TWO.len() as i32 * x")));
    write(&dir, "two.rs", "pub const TWO: &str = include_str!(\n\"data/two\");");
    write(&dir, "data/two", "\r\n");
    write(&dir, "main.rs", "mod talk;\nfn main() {}");
    write(&dir, "talk.rs", "");
    write(&dir, "unused.rs", "");
    assert_has(round_trip(&dir), "Left out 09_words/src/unused.rs,");
    assert_eq!(packed(&dir), ["data/two", "lib.rs", "main.rs", "talk.rs", "two.rs", "work.in"]);
}

#[test]
fn check_reads_a_file_as_grading_does_whichever_editor_saved_it() {
    let dir = TestFolder::toy();
    dir.write(LIB, b"\xef\xbb\xbf// caf\xe9\r\nmod work;\r\npub use work::*;\r\n");
    write(&dir, "Work.rs", [b"// \xe0 moi\n", TOY_SOLUTION.as_bytes()].concat());
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", dir.path(SRC).join("shortcut.rs")).unwrap();
    exits(0, dir.run(&["check"]));
    round_trip(&dir);

    let wide = "\u{feff}pub fn double() {}".encode_utf16().flat_map(u16::to_le_bytes);
    write(&dir, "Work.rs", wide.collect::<Vec<_>>());
    assert_has(exits(1, dir.run(&["check"])), "UTF-16");
}

#[test]
fn a_file_that_grading_cannot_find_is_never_called_ready() {
    let dir = TestFolder::toy();
    let full_path = dir.path(SRC).join("two.txt");
    for (path, cause) in [(full_path.to_str().unwrap(), "this computer"), ("two.gz", "an archive")]
    {
        fs::write(dir.path(SRC).join(path), "..").unwrap();
        dir.write(LIB, toy_with_double(&format!("include_str!({path:?}).len() as i32 * x")));
        assert_has(exits(1, dir.run(&["pack"])), cause);
    }
}

#[test]
fn nothing_that_is_packed_is_a_rival_copy() {
    let dir = TestFolder::real(&["04_magic_constant", "06_siamese"]);
    let solution = |name| dir.read(&format!("course/solutions/{name}/src/lib.rs"));
    let (constant, siamese) = (solution("04_magic_constant"), solution("06_siamese"));
    let begun = siamese.replace("Some(square)", "todo!()");
    let src = "course/exercises/06_siamese/src";
    dir.write(&format!("{src}/lib.rs"), &begun);
    dir.write(&format!("{src}/main.rs"), format!("mod a;\nmod b;\nfn main() {{}}\n{constant}"));
    dir.write(&format!("{src}/a.rs"), &siamese);
    dir.write(&format!("{src}/b.rs"), &constant);
    dir.write(&format!("{src}/unused.rs"), &constant);
    assert_has(exits(0, dir.run(&["pack", "a.zip"])), "Left out 06_siamese/src/unused.rs");

    let submission =
        grader::read_submission(&dir.path("a.zip"), &Course::find(repository()).unwrap());
    let work = submission.work.unwrap();
    for name in ["04_magic_constant", "06_siamese"] {
        let checked = Source::read(&dir.path(&format!("course/exercises/{name}/src"))).unwrap();
        assert!(*work[name] == checked, "{:?}", submission.notes);
    }
}

#[test]
fn any_folder_is_the_same_library_at_home_and_in_the_zip() {
    let names =
        ["a.rs", "A.rs", "b.rs.txt", "a/mod.rs", "a/b.rs", "B/a.rs", "t", "T.in", "main.rs"];
    let lines = [
        "mod a;",
        "mod b;",
        "mod b { }",
        "include!(\"t.in\");",
        "\"T\"",
        "\"A.rs\"",
        "mod $m;",
        "\r\r",
        "pub fn double() {}",
        "\u{feff}",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let mut compared = 0;
    for _ in 0..1500 {
        let dir = tempfile::TempDir::new().unwrap();
        let (home, handed_in) = (dir.path().join("home"), dir.path().join("09_words/src"));
        let chosen = random.choose_multiple(names, 5);
        for name in chosen.into_iter().chain(["lib.rs"]) {
            let text = random.choose_multiple(lines, 2).join("\n");
            grader_core::files::put(&home.join(name), text + "\n").unwrap();
        }
        let Ok(library) = Source::read(&home) else { continue };
        let all = SrcFolder::list(&home).unwrap().with_program(&library);
        for (name, content) in all.as_ref().unwrap_or(&library.files) {
            grader_core::files::put(&handed_in.join(name), content).unwrap();
        }
        assert_eq!(Source::read(&handed_in).unwrap(), library);
        compared += 1;
    }
    assert!(compared > 1000);
}

#[test]
fn a_stray_quote_does_not_hide_a_loose_file() {
    let dir = TestFolder::toy();
    dir.write("ana/mine.rs", format!("const NAME: &str = \"Ana;\n{TOY_SOLUTION}"));
    let result = &dir.grade("ana")["submissions"][0];
    assert_has(&tests_of(result, "double")[0]["feedback"], "unterminated");
}
