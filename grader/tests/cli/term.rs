//! A term of three weeks, as the instructors' page tells it. Everybody here is invented.

use crate::common::*;
use crate::gradebook::unzip;
use crate::out_folder::{assert_refused, printed};
use crate::student_common::{TOY_STUB, two_toys};
use serde_json::{Value, json};
use std::fs;

pub const AGAIN: &str = "10_again";
pub const COURSE: &str = "course/exercises/course.toml";
pub const WEEK1: &str = "[[assignment]]\nname = 'week1'\nweights = { 09_words = 1 }\nout_of = 10\n\
    late_percent_a_day = 10\ngrace_minutes = 15\n";
const LATER_WEEKS: &str = "[[assignment]]\nname = 'week2'\nweights = { again = 1 }\nout_of = 7.5\n\
    late_percent_a_day = 20\n\
    [[assignment]]\nname = 'week3'\nweights = { 9 = 1, 10_again = 2 }\nout_of = 10\n\
    late_percent_a_day = 10\ndeadline = 2027-02-26T23:59:00+01:00\n";

pub fn with_assignments(dir: TestFolder, assignments: &str) -> TestFolder {
    dir.write(COURSE, dir.read(COURSE) + assignments);
    dir
}

pub fn term() -> TestFolder {
    with_assignments(two_toys(), &[WEEK1, LATER_WEEKS].concat())
}

/// The toy with 5 of its 10 points.
pub fn half() -> String {
    toy_with_double("x + 1")
}

/// The marks in a folder's results.json, in the order of the ids.
pub fn marks(dir: &TestFolder, folder: &str) -> Value {
    let results: Value =
        serde_json::from_str(&dir.read(&format!("{folder}/results.json"))).unwrap();
    results["submissions"].as_array().unwrap().iter().map(|one| one["score"].clone()).collect()
}

#[test]
fn three_weeks_on_three_platforms() {
    let dir = term();
    week_one_on_moodle(&dir);
    week_two_on_canvas(&dir);
    week_three_on_gradescope(&dir);
    // The later weeks have left the first as it was.
    assert_has(printed(&dir, GRADE_WEEK1), "No mark changed");
}

const GRADE_WEEK1: &[&str] = &["grade", "1", "--assignment=week1", "--out=w1", "--gradebook=1.csv"];

fn week_one_on_moodle(dir: &TestFolder) {
    assert_refused(dir, &["handout", "students"], "choose from week1, week2, week3");
    assert_has(printed(dir, &["handout", "students", "--assignment=week1"]), "1 exercise of week1");
    let given = dir.read("students/exercises/course.toml");
    assert!(given.contains("week1") && !given.contains("week2"), "{given}");
    assert!(!dir.path("students/exercises").join(AGAIN).exists());

    for (who, source) in [("Ana_1", TOY_SOLUTION), ("Bo_2", &half()), ("Cy_3", TOY_SOLUTION)] {
        dir.write(&format!("1/{who}_assignsubmission_file/{TOY}/src/lib.rs"), source);
    }
    dir.write(
        "1.csv",
        "Identifier,Full name,Status,Grade,Maximum grade\n\
         Participant 1,Ana,Submitted for grading - 3 mins 2 secs late,,10\n\
         Participant 2,Bo,Submitted for grading - 1 day 2 hours late,,10\n\
         Participant 3,Cy,Submitted for grading - 6 days late,,10\n\
         Participant 4,Di,No submission - Assignment is overdue by: 7 days,,10\n",
    );
    assert_refused(dir, &["grade", "1"], "which assignment?");
    assert_has(printed(dir, GRADE_WEEK1), "1 day 2 hours late, 20% off");
    assert_eq!(marks(dir, "w1"), json!([10, 4, 4]));

    // Two assistants: an appeal, an extension, and work that came on paper.
    let appeal = "[[adjustment]]\nid = 2\nexercise = 9\npoints = 3\nreason = 'One slip'\n";
    dir.write("w1/overrides-marta.toml", format!("name = 'Marta'\n{appeal}"));
    dir.write(
        "w1/overrides-pere.toml",
        "[[extension]]\nid = 3\ndays = 5\nreason = 'Ill'\n\
         [[student]]\nid = 4\nmark = 9.25\nreason = 'On paper'\n",
    );
    assert_has(printed(dir, GRADE_WEEK1), "Bo_2: 4 / 10 -> 6.4 / 10");
    assert_eq!(marks(dir, "w1"), json!([10, 6.4, 9, 9.25]));
    for row in ["2 hours late,6.40,10", "6 days late,9.00,10", "7 days,9.25,10"] {
        assert_has(dir.read("w1/filled-gradebook.csv"), row);
    }
    for file in ["results.json", "grades.csv", "report.html", "feedback/Bo_2.txt"] {
        for part in ["week1", "6.4", "One slip", "Marta"] {
            assert_has(dir.read(&format!("w1/{file}")), part);
        }
    }
    for file in ["grades.csv", "report.html", "feedback/Bo_2.txt"] {
        assert_has(dir.read(&format!("w1/{file}")), "so 20% off. 8 x 80% = 6.4");
    }
    let zip = unzip(fs::read(dir.path("w1/moodle-feedback.zip")).unwrap());
    assert_has(String::from_utf8_lossy(&zip[3].1), "Di_4: 9.25 / 10");
}

fn week_two_on_canvas(dir: &TestFolder) {
    for who in ["ana_11_901", "bo_LATE_12_902"] {
        let files = [(TOY, TOY_STUB), (AGAIN, TOY_SOLUTION)]
            .map(|(exercise, source)| (format!("{exercise}/src/lib.rs"), source.as_bytes()));
        let files = files.each_ref().map(|(path, source)| (path.as_str(), *source));
        dir.write(&format!("2/{who}_work.zip"), crate::intake_common::zip(&files));
    }
    let export = "Student,ID,Section,Week 2 (72)\nPoints Possible,,,100\nAna,11,A,\nBo,12,A,\n";
    dir.write("2.csv", export);
    let grade = |assignment, out| ["grade", "2", "--gradebook=2.csv", assignment, out];
    assert_refused(
        dir,
        &grade("--assignment=week2", "--out=w1"),
        "graded for the assignment week1",
    );
    assert_refused(dir, &grade("--assignment=week1", "--out=w2"), "nobody in 2 has work for 09_w");

    let grade = grade("--assignment=week2", "--out=w2");
    let text = printed(dir, &grade);
    assert_eq!(marks(dir, "w2"), json!([7.5, null]));
    assert!(!dir.read("w2/filled-gradebook.csv").contains("Bo"));
    assert_has(dir.read("w2/feedback/bo_12.txt"), "This is not a zero");

    let entry: Vec<_> = text.lines().skip_while(|line| line.trim() != "[[late]]").take(3).collect();
    dir.write("w2/overrides.toml", entry.join("\n"));
    assert!(!printed(dir, &grade).contains("how late"));
    assert_eq!(marks(dir, "w2"), json!([7.5, 6]));
    assert_has(dir.read("w2/filled-gradebook.csv"), "Bo,12,,,A,80.00");
    assert_has(dir.read("w2/feedback/bo_12.txt"), "week2\n\nbo_12: 80 / 100");
    assert_has(dir.read("w2/report.html"), "80 / 100 in the gradebook");
}

fn week_three_on_gradescope(dir: &TestFolder) {
    let mut metadata = String::new();
    for (number, name, time) in [(1, "Ana", "22:59:00.9 Z"), (2, "Bo", "14:59:01.000000000 -08:00")]
    {
        dir.write(&format!("3/submission_{number}/{TOY}/src/lib.rs"), TOY_SOLUTION);
        dir.write(&format!("3/submission_{number}/{AGAIN}/src/lib.rs"), half());
        metadata += &format!(
            "submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: '{number}'\n  \
             :created_at: 2027-02-26 {time}\n"
        );
    }
    dir.write("3/submission_metadata.yml", metadata);
    printed(dir, &["grade", "3", "--assignment=week3", "--out=w3"]);
    assert_eq!(marks(dir, "w3"), json!([6.67, 6]));
    assert_has(
        dir.read("w3/feedback/Bo_2.txt"),
        "(1 x 10/10 for 09_words + 2 x 5/10 for 10_again) / 3 x 10 = 6.6667\n\
         Handed in 1 second late: 1 day begun at 10% a day, so 10% off. 6.6667 x 90% = 6\n",
    );
}
