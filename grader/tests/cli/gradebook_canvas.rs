//! Marks and feedback go back to Canvas. Everybody here is invented.

use crate::common::*;
use crate::gradebook::{GRADE, unzip};
use crate::intake_common::{HALF, LIB, RIGHT, zip};
use crate::out_folder::{assert_refused, printed};
use std::fs;

const HEADINGS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Words (71)\n";

fn class() -> TestFolder {
    let dir = TestFolder::toy();
    dir.write("class/onateeva_LATE_11_901_words.rs", HALF);
    dir.write("class/onateeva_12_902_work.zip", zip(&[(LIB, RIGHT)]));
    dir.write("class/vrellpau_13_903_words.rs", RIGHT);
    dir
}

/// What is printed, and the file to import.
#[track_caller]
fn fill(dir: &TestFolder, export: impl AsRef<[u8]>, options: &[&str]) -> (String, String) {
    dir.write("book.csv", export);
    (printed(dir, &[GRADE, options].concat()), dir.read("out/filled-gradebook.csv"))
}

/// Each entry of the feedback zip, with the line that gives the mark.
fn feedback(dir: &TestFolder) -> Vec<String> {
    let line = |(name, mut content): (String, Vec<u8>)| {
        if name.ends_with(".zip") {
            content = unzip(content).remove(0).1;
        }
        format!("{name} {}", String::from_utf8(content).unwrap().lines().nth(2).unwrap())
    };
    unzip(fs::read(dir.path("out/canvas-feedback.zip")).unwrap()).into_iter().map(line).collect()
}

#[test]
fn the_file_to_import_holds_the_new_marks_and_nothing_else() {
    let dir = class();
    dir.write("class/quandtona_14_904_words.rs", RIGHT);
    dir.write("class/sollenteo_15_text.html", "<p>Sorry</p>");
    let export = "Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Words (71),Final Score\n\
        ,,,,,,Manual Posting,\n    Points Possible,,,,,10.00,25.00,(read only)\n\
        \"Oñate, Eva\",11,0012,eva,A,3.00,,30.00\n\"Oñate, Eva\",12,0011,eva2,A,,1.00,\n\
        \"Vrell, Pau\",13,,pau,A,,EX,\n\"Quandt, Ona\",14,,ona,A,,25.00,\n\
        \"Sollen, Teo\",15,,teo,A,,,\n\"Roe, Cy\",16,,cy,A,,4.00,\n\"Student, Test\",99,,x,A,,,\n";
    let first = format!("{HEADINGS}\"Oñate, Eva\",11,0012,eva,A,12.50\n");
    for column in ["words", "71", "Words (71)"] {
        let (text, import) = fill(&dir, export, &["--mark-column", column, "--replace-marks"]);
        assert_eq!(import, format!("{first}\"Oñate, Eva\",12,0011,eva2,A,25.00\n"));
        assert_has(&text, "vrellpau_13: the student is excused");
        assert_has(&text, "by hand\n    sollenteo_15");
        assert_has(&text, "50  late\n");
        assert!(!text.contains("Student, Test") && !text.contains("group"), "{text}");
    }
    assert!(!dir.path("out/moodle-feedback.zip").exists());
    assert_refused(&dir, GRADE, "Choose from [\"Essay (70)\", \"Words (71)\"]");

    assert_eq!(fill(&dir, export, &["--mark-column", "71"]).1, first);
    assert_eq!(
        feedback(&dir),
        [
            "onateeva_11_901_feedback.txt onateeva_11: 12.5 / 25 (50%)",
            "onateeva_12_902_feedback.zip onateeva_12: see the gradebook for your mark",
            "vrellpau_13_903_feedback.txt vrellpau_13: see the gradebook for your mark",
            "quandtona_14_904_feedback.txt quandtona_14: 25 / 25 (100%)",
        ]
    );
}

#[test]
fn an_export_that_a_spreadsheet_saved_can_still_be_imported() {
    let dir = class();
    for export in [
        "Student;ID;Section;Words (71)\nPoints Possible;;;1.000,00\nEva;11.0;A;",
        "Week 2\n\nWords(71)\tSection\tID\tStudent\r\n1000\t\t\tPoints Possible\r\n\tA\t11\tEva\r\n",
    ] {
        assert_eq!(fill(&dir, export, &[]).1, format!("{HEADINGS}Eva,11,,,A,500.00\n"));
    }
    // Canvas would pass over the heading, and take the name for the row of maximums.
    let export = "Student,ID,Final Score (71)\nPoints Possible,,10\n=Points Possible,11,\n";
    assert_has(fill(&dir, export, &[]).1, "Section,final score (71)\n'=,11,,,,5.00\n");
}

/// The number in the first group's name is also Cy's.
const EXPORT: &str = "Student,ID,Section,Words (71)\nPoints Possible,,,20\nCy Roe,12,A,\n\
    Eva Oñate,40211,A,\nPau Vrell,40212,A,\nOna Quandt,40213,A,EX\nTeo Sollen,40214,A,\n";
const GROUPS: &str = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id\n\
    Cy,12,,cy,A,,\nEva,40211,,eva,A,Grup_12,5\nPau,40212,,pau,A,Grup_12,5\n\
    Ona,40213,,ona,A,Ibís 2,6\nTeo,40214,,teo,A,Ibís 2,6\n";
const WITH_GROUPS: &[&str] = &["--groups", "groups.csv"];

fn groups() -> TestFolder {
    let dir = TestFolder::toy();
    dir.write("class/grup_12_40211_9917345_s.zip", zip(&[(LIB, HALF)]));
    dir.write("class/ibís2_40214_9917346_words.rs", RIGHT);
    dir.write("groups.csv", GROUPS);
    dir
}

#[test]
fn a_groups_mark_reaches_all_its_members_and_nobody_else() {
    let dir = groups();
    let (eva, teo) = ("Eva Oñate,40211,,,A,10.00\n", "Teo Sollen,40214,,,A,20.00\n");
    let (text, import) = fill(&dir, EXPORT, &[]);
    assert_eq!(import, [HEADINGS, eva, teo].concat());
    assert_has(text, "(--groups names the members)\n    grup_12_40211");
    assert!(feedback(&dir).iter().all(|line| line.contains("see the gradebook")));

    let (text, import) = fill(&dir, EXPORT, WITH_GROUPS);
    assert_eq!(import, [HEADINGS, eva, "Pau Vrell,40212,,,A,10.00\n", teo].concat());
    assert!(!text.contains("--groups") && !text.contains("Individually"), "{text}");
    assert_has(dir.read("out/feedback/grup_12-Pau Vrell_40212.txt"), ": 10 / 20");
    let for_ibis = "ibís2_40214_9917346_feedback.txt Ibís 2: see the gradebook for your mark";
    assert_eq!(
        feedback(&dir),
        ["grup-12_40211_9917345_feedback.zip Grup_12: 10 / 20 (50%)", for_ibis]
    );

    dir.write(
        "out/overrides.toml",
        "[[student]]\nid = 40212\nmark = 2\nout_of = 10\nreason = 'Absent'",
    );
    let (text, import) = fill(&dir, EXPORT, WITH_GROUPS);
    assert_has(import, "Pau Vrell,40212,,,A,4.00\n");
    assert_has(text, "Individually\" in Canvas\n    Grup_12: its members' marks differ");
    assert_eq!(feedback(&dir), [for_ibis]);
}

#[test]
fn members_who_are_graded_one_by_one_keep_their_own_uploads_and_share_one_file() {
    let dir = TestFolder::toy();
    dir.write("groups.csv", GROUPS);
    dir.write("class/oñateeva_40211_9917345_words.rs", HALF);
    dir.write("class/vrellpau_40212_9917345_words.rs", HALF);
    dir.write("class/quandtona_40213_9917346_words.rs", RIGHT);
    let (text, import) = fill(&dir, EXPORT.replace("40212,A,", "40212,A,3"), WITH_GROUPS);
    assert_eq!(import, format!("{HEADINGS}Eva Oñate,40211,,,A,10.00\n"));
    assert_has(text, "Teo Sollen (40214): the mark stays empty");
    let shared = "oñateeva_40211_9917345_feedback.txt Your group: see the gradebook for your mark";
    assert_eq!(feedback(&dir)[0], shared);
}

#[test]
fn the_gradebook_settles_a_name_with_two_readings() {
    let dir = TestFolder::toy();
    dir.write("class/roecy_12_40211_9917345_words.rs", HALF);
    dir.write("class/class_2027_40214_9917346_words.rs", RIGHT);
    let import = fill(&dir, EXPORT, &[]).1;
    assert_eq!(import, format!("{HEADINGS}Cy Roe,12,,,A,10.00\nTeo Sollen,40214,,,A,20.00\n"));
}

#[test]
fn an_unusable_list_of_groups_stops_the_run_before_it_starts() {
    let dir = groups();
    dir.write("book.csv", EXPORT);
    for (list, cause) in [
        (EXPORT.to_owned(), "lacks the \"canvas_user_id\" and \"group_name\" columns"),
        (format!("{GROUPS}Eva,40211,,eva,A,Wren,7\n"), "line 7 puts a student in a second group"),
        (GROUPS.replace("40212", "4.0E+4"), "line 4 has no student's number"),
        ("canvas_user_id,group_name\n12,\n".into(), "nobody in a group"),
    ] {
        dir.write("groups.csv", list);
        assert_refused(&dir, &[GRADE, WITH_GROUPS].concat(), cause);
    }
    assert!(!dir.path("out").exists());
}
