//! Marks go back into Moodle's own files. Everybody here is invented.

use crate::common::*;
use crate::out_folder::{assert_refused, printed};
use std::fs;
use std::io::{Cursor, Read};

pub const GRADE: &[&str] = &["grade", "class", "--out", "out", "--gradebook", "book.csv"];
const ENGLISH: &str = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed\n";

/// Two namesakes: 11 has half marks and 12 has full marks. 13 cannot be graded.
fn moodle_class() -> TestFolder {
    let dir = TestFolder::toy();
    dir.submit("Eva Oñate_11_assignsubmission_file", TOY, toy_with_double("x + 1"));
    dir.submit("Eva Oñate_12_assignsubmission_file", TOY, TOY_SOLUTION);
    dir.write("class/Pau Vrell_13_assignsubmission_file/work.pdf", "%PDF");
    dir
}

/// In `sheet`, `{old|new}` is a cell that must change, and all else must stay. Returns the output.
#[track_caller]
fn assert_fills(dir: &TestFolder, sheet: impl AsRef<[u8]>, options: &[&str]) -> String {
    let pieces: Vec<_> = sheet.as_ref().split(|byte| b"{|}".contains(byte)).collect();
    let without = |left_out| -> Vec<u8> {
        let kept = pieces.iter().enumerate().filter(|(index, _)| index % 3 != left_out);
        kept.flat_map(|(_, piece)| piece.to_vec()).collect()
    };
    dir.write("book.csv", without(2));
    let text = printed(dir, &[GRADE, options].concat());
    let filled = fs::read(dir.path("out/filled-gradebook.csv")).unwrap();
    assert_eq!(filled.escape_ascii().to_string(), without(1).escape_ascii().to_string());
    assert_eq!(fs::read(dir.path("book.csv")).unwrap(), without(2));
    text
}

/// Each entry's name and content.
pub fn unzip(bytes: Vec<u8>) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let indexes = 0..zip.len();
    let entry = |index| {
        let (mut entry, mut content) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut content).unwrap();
        (String::from_utf8(entry.name_raw().to_vec()).unwrap(), content)
    };
    indexes.map(entry).collect()
}

fn feedback_zip(dir: &TestFolder) -> Vec<(String, String)> {
    let entries = unzip(fs::read(dir.path("out/moodle-feedback.zip")).unwrap());
    entries.into_iter().map(|(name, text)| (name, String::from_utf8(text).unwrap())).collect()
}

#[test]
fn a_worksheet_is_filled_by_number_and_the_roster_is_compared() {
    let dir = moodle_class();
    dir.submit("Ona Quandt_15_assignsubmission_file", TOY, TOY_SOLUTION);
    let sheet = "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum grade\",\"Feedback comments\"\r\n\
        \"Participant 12\",\"Eva Oñate\",Submitted,{|20.00},20.00,\"Well, \"\"done\"\"\nEva\"\r\n\
        \"Participant 11\",\"Eva Oñate\",\"Submitted - 2 hours late\",{|10.00},20.00,\r\n\
        \"Participant 13\",\"Pau Vrell\",Submitted,,20.00,\r\n\
        \"Participant 14\",\"Teo Sollen\",\"No submission\",,20.00,";
    let text = assert_fills(&dir, sheet, &[]);
    assert_has(&text, "not on the roster\n    Ona Quandt_15: no row has the number 15");
    assert_has(&text, "no submission\n    Teo Sollen (14): the mark stays empty");
    assert_has(&text, "50  late\n");
    assert_has(&text, "2 marks under \"Grade\"");

    let zip = feedback_zip(&dir);
    let names: Vec<_> =
        zip.iter().map(|(name, _)| name.replace("_assignsubmission_file_", "")).collect();
    assert_eq!(
        names,
        ["Eva Oñate_11/feedback.txt", "Eva Oñate_12/feedback.txt", "Pau Vrell_13/feedback.txt"]
    );
    assert_eq!(zip[0].1, dir.read("out/feedback/Eva Oñate_11.txt"));
}

#[test]
fn worksheets_in_other_languages_are_filled_with_a_decimal_point() {
    let dir = moodle_class();
    let catalan = "Identificador,Estat,Qualificació,\"Qualificació màxima\"\n\
        Participant11,\"S'ha tramès - 1 dia tard\",{|3.75},\"7,50\"\n";
    assert_has(assert_fills(&dir, catalan, &[]), "50  late\n");
    let spanish_from_excel =
        b"Identificador;Nombre completo;Calificaci\xf3n;Calificaci\xf3n m\xe1xima\r\n\
        Participante11;Eva O\xf1ate;{|2.50};5\r\n;;;\r\n";
    assert_fills(&dir, spanish_from_excel, &[]);
    let russian = "Идентификатор,Оценка,Максимальная оценка\nУчастник12,{|5.00},\"5,00\"\n";
    let columns =
        ["--id-column=Идентификатор", "--mark-column=Оценка", "--max-column=Максимальная оценка"];
    assert_fills(&dir, russian, &columns);
    assert_refused(&dir, GRADE, "give --id-column");
}

#[test]
fn nothing_in_the_worksheet_is_left_for_moodle_to_misread() {
    let dir = moodle_class();
    dir.submit("Ona_14_assignsubmission_file", TOY, "");
    // A title, a total and a note, a kept mark with a comma, a maximum with three decimals, and a zero.
    let sheet = "\u{feff}{Week 2;;\r\n\r\n|}Identifier;Grade;Maximum grade\r\n\
        Participant 11;{|1.25};2,5\r\nParticipant 12;10.000;10.000\r\n\
        Participant 13;{8,50|8.50};10\r\nParticipant 14;{7|0.000001};10\r\n{Total;7;33\r\nSeen on 2 May\r\n|}";
    let text = assert_fills(&dir, sheet, &["--replace-marks"]);
    assert_has(text, "with 2 marks under \"Grade\"; the gradebook has 1 more already");
    assert_has(dir.read("out/feedback/Ona_14.txt"), "Ona_14: 0 / 10 (0%)");
    assert_fills(&dir, format!("{ENGLISH}Participant 14,Ona,,0.00,10,Yes\n"), &[]);
}

#[test]
fn a_mexican_worksheet_shows_late_and_locked_work() {
    let sheet = "Identificador,Estatus,Calificación,Calificación Máxima,\
        La calificación puede cambiarse\n\
        Participante11,Enviado para calificar - 1 día después,{|5.00},10.00,Sí\n\
        Participante12,Borrador (no enviado),,10.00,No\n";
    let text = assert_fills(&moodle_class(), sheet, &[]);
    for part in ["50  late\n", "Oñate_12: the grade is locked", "Oñate_12: Moodle has this as a"]
    {
        assert_has(&text, part);
    }
}

#[test]
fn a_translated_date_is_made_readable_or_else_its_row_is_listed() {
    let dir = moodle_class();
    let sheet = |date| {
        format!(
            "Identificador,Qualificació,Qualificació màxima,Darrera modificació (qualificació)\n\
             Participant11,{{|5.00}},10,\"{date}\"\nParticipant12,{{|10.00}},10,-\n\
             Participant13,4,10,\"dijous, 1 d’abril 2027, 18:03\"\n"
        )
    };
    let readable = sheet("{dimarts, 9 de març 2027, 08:03|2027-03-09 08:03}");
    assert!(!assert_fills(&dir, readable, &[]).contains("Moodle skips"));
    let listed = "more recently\"\n    Eva Oñate_11: it was graded before";
    let text = assert_fills(&dir, sheet("9/3/27 8:03"), &[]);
    assert!(text.contains(listed) && !text.contains("Oñate_12: it was"), "{text}");

    let german = "ID,Note,Max,Abgabe,Bewertet\nTeilnehmer/in11,{|5.00},10,8. März 9:15,9. März 8:03\n\
        Teilnehmer/in12,{|10.00},10,8. März 9:15,-\n";
    let text =
        assert_fills(&dir, german, &["--id-column=ID", "--mark-column=Note", "--max-column=Max"]);
    assert!(text.contains(listed) && !text.contains("Oñate_12: it was"), "{text}");
}

#[test]
fn feedback_states_the_gradebooks_mark_or_none() {
    let dir = moodle_class();
    dir.submit("Ona_14_assignsubmission_file", TOY, TOY_SOLUTION);
    dir.submit("Teo_15_assignsubmission_file", TOY, TOY_SOLUTION);
    let set = |id| format!("[[student]]\nid = {id}\nmark = 7\nout_of = 10\nreason = 'Agreed'\n");
    dir.write("out/overrides.toml", set(11) + &set(12));
    let sheet = format!(
        "{ENGLISH}Participant 11,Eva,,{{|28.00}},40,Yes\nParticipant 12,Eva,,30,40,Yes\n\
         Participant 13,Pau,,0,40,Yes\nParticipant 14,Ona,,,40,No\n"
    );
    assert_fills(&dir, sheet, &[]);
    let ids = ["Eva Oñate_11", "Eva Oñate_12", "Pau Vrell_13", "Ona_14", "Teo_15"];
    let files = ids.map(|id| dir.read(&format!("out/feedback/{id}.txt")));
    assert_has(&files[0], "Eva Oñate_11: 28 / 40 (70%)");
    assert_has(&files[0], "in place of 20: Agreed");
    for (id, file) in ids.iter().zip(&files).skip(1) {
        assert_has(file, &format!("{id}: see the gradebook for your mark"));
        assert!(!["%", "set this mark", "not a zero"].iter().any(|s| file.contains(s)), "{file}");
    }
    assert!(feedback_zip(&dir).iter().map(|(_, text)| text).eq(&files[..4]));
}

#[test]
fn a_different_mark_stays_unless_asked_and_a_locked_one_always() {
    let dir = moodle_class();
    let sheet = |cell| {
        format!(
            "{ENGLISH}Participant 11,Eva,,{cell},10.00,Yes\nParticipant 12,Eva,,9.00,10.00,No\n\
             Participant 13,Pau,,4.00,10.00,Yes\n"
        )
    };
    let text = assert_fills(&dir, sheet("0.00"), &[]);
    assert_has(&text, "Eva Oñate_11: the gradebook had 0.00; this run gives 5.00");
    assert_has(&text, "Eva Oñate_12: the grade is locked");
    assert_has(assert_fills(&dir, sheet("{0.00|5.00}"), &["--replace-marks"]), "was replaced");
    assert!(!assert_fills(&dir, sheet("5"), &[]).contains("different mark"));
}

#[test]
fn a_name_may_differ_in_accents_and_order_and_a_draft_is_noted() {
    let sheet = format!(
        "{ENGLISH}Participant 11,\"ONATE, Eva\",Draft (not submitted),{{|5.00}},10,Yes\n\
         Participant 12,Eva OÃ±ate,,{{|10.00}},10,Yes\n"
    );
    assert_has(assert_fills(&moodle_class(), sheet, &[]), "Oñate_11: Moodle has this as a draft");
}

#[test]
fn an_override_reaches_the_gradebook() {
    let dir = moodle_class();
    dir.write(
        "out/overrides.toml",
        "[[student]]\nid = 13\nmark = 8.75\nout_of = 10\nreason = 'On paper'",
    );
    assert_fills(&dir, format!("{ENGLISH}Participant 13,Pau,,{{|87.50}},100.00,Yes\n"), &[]);
}

/// Heron has half marks, and its number is that of a member of Ibis, which has full marks.
fn moodle_groups() -> TestFolder {
    let dir = TestFolder::toy();
    dir.submit("Heron 1_14_assignsubmission_file", TOY, toy_with_double("x + 1"));
    dir.submit("Ibís_7_assignsubmission_file", TOY, TOY_SOLUTION);
    dir
}

const GROUPS: &str = "Identifier,Full name,Group,Grade,Maximum grade\n\
    Participant 11,Eva,Heron_1,{|5.00},10\nParticipant 12,Pau,Heron_1,{|5.00},10\n\
    Participant 14,Ona,Ibís,{|10.00},10\nParticipant 15,Teo,Ibís,{|10.00},10\n";

/// Each folder's number in the feedback zip, with the line that gives the mark.
fn feedback_marks(dir: &TestFolder) -> Vec<String> {
    let mark = |(path, text): (String, String)| {
        format!("{} {}", path.split('_').nth(1).unwrap(), text.lines().nth(2).unwrap())
    };
    feedback_zip(dir).into_iter().map(mark).collect()
}

#[test]
fn each_member_of_a_group_gets_its_mark_and_nobody_else_its_feedback() {
    let dir = moodle_groups();
    assert_has(assert_fills(&dir, GROUPS, &[]), "attach by hand\n    Heron 1-Eva_11");
    let for_ibis = "7 Ibís: 10 / 10 (100%)";
    // No folder has the number 14, which is Heron to one release and Ona to another.
    let members = [
        "11 Heron 1-Eva_11: 5 / 10 (50%)",
        "12 Heron 1-Pau_12: 5 / 10 (50%)",
        "15 Ibís-Teo_15: 10 / 10 (100%)",
    ];
    assert_eq!(feedback_marks(&dir), [&members[..], &[for_ibis]].concat());

    // Any member's number could be that of the group that handed in nothing.
    assert_fills(&dir, format!("{GROUPS}Participant 16,Mar,Wren,,10\n"), &[]);
    assert_eq!(feedback_marks(&dir), [for_ibis]);

    // The group's file reaches Teo, whose mark stays.
    assert_fills(&dir, GROUPS.replace("Teo,Ibís,{|10.00}", "Teo,Ibís,3"), &[]);
    assert_eq!(feedback_marks(&dir)[3], "7 Ibís: see the gradebook for your mark");

    dir.write("out/overrides.toml", "[[student]]\nid = 14\nmark = 2\nreason = 'Absent'");
    assert_fills(&dir, GROUPS.replace("Ona,Ibís,{|10", "Ona,Ibís,{|2"), &[]);
    assert_eq!(feedback_marks(&dir), members);
}

#[test]
fn a_groups_number_is_not_taken_for_a_students() {
    let dir = moodle_groups();
    assert_has(printed(&dir, &["grade", "class", "--out", "out"]), "add --gradebook");
    assert!(!dir.path("out/moodle-feedback.zip").exists());

    let unknown_heading = GROUPS.replace("Full name,Group", "Voller Name,Gruppe");
    dir.write("book.csv", &unknown_heading);
    assert_refused(&dir, GRADE, "Heron 1_14: its number belongs to Ona");
    assert_fills(&dir, unknown_heading, &["--group-column", "Gruppe"]);

    let only_ibis = b"Identifier;Group;Grade;Maximum grade\nParticipant 14;Ib\xeds;{|10.00};10\n";
    assert_has(assert_fills(&dir, only_ibis, &[]), "Heron 1_14: its number belongs to a member");
}

#[test]
fn older_group_folders_and_anonymous_ones_go_by_their_number() {
    let dir = TestFolder::toy();
    dir.submit("Heron-Eva O'Neil_11_assignsubmission_file_", TOY, TOY_SOLUTION);
    dir.submit("Participant_12_assignsubmission_file_", TOY, TOY_SOLUTION);
    let sheet = "Identifier,Full name,Group,Grade,Maximum grade\n\
        Participant 11,Eva O'Neil,Heron,{|10.00},10\nParticipant 12,Pau,Ibis,{|10.00},10\n";
    assert_fills(&dir, sheet, &[]);
    assert_eq!(feedback_zip(&dir).len(), 2);
}

#[test]
fn an_unusable_gradebook_stops_the_run_before_it_starts() {
    let dir = moodle_class();
    let row = |row| format!("{ENGLISH}{row}\n");
    for (sheet, cause) in [
        (row("Participant 77,Eva,,,10.00,Yes"), "no submission matches a row"),
        (row("Participant 11,Eva,,,10.00"), "line 2 has 5 cells under 6 headings"),
        (row("Participant 11,Eva,,,ten,Yes"), "line 2 gives the maximum mark as \"ten\""),
        (row("Participant 11,Eva,,,10,Yes\nParticipant 11,Eva,,7,10,Yes"), "two rows have the"),
        ("Student,ID,W (1)\nPoints Possible,,1.000".into(), "the maximum mark as \"1.000\""),
        (row("Participant 1.1E+1,Eva,,,10,Yes"), "line 2 has no student's number"),
        (row(""), "it lists no student"),
        ("Identifier,Grade,Scale\nParticipant 11,,\"Fail\nPass\"".into(), "graded on a scale"),
        ("Student,ID,Section,Words (71)\nEva,11,A,".into(), "no \"Points Possible\" row"),
        ("Student,ID,W (1)\nPoints Possible,,5\nEva,11,".into(), "holds no Canvas number"),
        ("PK\x03\x04\0".into(), "save it as CSV UTF-8"),
    ] {
        dir.write("book.csv", sheet);
        assert_refused(&dir, GRADE, cause);
    }
    assert!(!dir.path("out").exists());
}

#[test]
fn the_filled_copy_is_never_both_read_and_replaced() {
    let dir = moodle_class();
    assert_fills(&dir, format!("{ENGLISH}Participant 11,Eva,,{{|5.00}},10.00,Yes\n"), &[]);
    let again = ["grade", "class", "--out", "out", "--gradebook", "out/filled-gradebook.csv"];
    assert_refused(&dir, &again, "would replace the gradebook");
}
