//! How late each submission is, and what that costs. Everybody here is invented.

use crate::common::*;
use crate::gradebook::GRADE;
use crate::out_folder::{assert_refused, printed};
use crate::term::*;
use serde_json::json;

fn on_moodle(dir: TestFolder, statuses: &[&str]) -> TestFolder {
    let mut sheet = "Identificador,Estado,Calificación,Calificación máxima\n".to_owned();
    for (number, status) in statuses.iter().enumerate() {
        dir.submit(&format!("Eva_{number}_assignsubmission_file"), TOY, TOY_SOLUTION);
        sheet += &format!("Participante{number},{status},,10\n");
    }
    dir.write("book.csv", sheet);
    dir
}

#[test]
fn moodles_status_sets_the_penalty_in_each_language() {
    let statuses = [
        "Enviado para calificar",
        "Enviado para calificar - 15 minutos después",
        "Enviado para calificar - 15 minutos 1 segundos después - Calificado",
        "S'ha tramès per qualificar - 2 dies 3 hores tard",
        "Submitted for grading - 40 days late",
        "Submitted for grading - a fortnight late",
    ];
    let dir = on_moodle(with_assignments(TestFolder::toy(), WEEK1), &statuses);
    assert_has(printed(&dir, GRADE), "[[late]]\n      id = \"Eva_5\"");
    assert_eq!(marks(&dir, "out"), json!([10, 10, 9, 7, 0, null]));
    assert_has(dir.read("out/feedback/Eva_1.txt"), "within 15 minutes of grace: no penalty");

    let entries = "[[late]]\nid = 5\nhours = 25\n[[late]]\nid = 4\ndays = 0\n\
        [[extension]]\nid = 3\ndays = 2\nreason = 'Agreed'";
    dir.write("out/overrides.toml", entries);
    printed(&dir, GRADE);
    assert_eq!(marks(&dir, "out"), json!([10, 10, 9, 9, 10, 8]));
    assert_has(printed(&dir, &["grade", "class"]), "Everybody: taken to be on time");
}

#[test]
fn without_a_penalty_the_time_is_kept_and_costs_nothing() {
    let dir = on_moodle(TestFolder::toy(), &["Submitted - 3 mins late", "Submitted - late"]);
    printed(&dir, GRADE);
    assert_eq!(marks(&dir, "out"), json!([10, 10]));
    assert_has(dir.read("out/results.json"), "\"late_seconds\":180,");
    assert_has(dir.read("out/feedback/Eva_0.txt"), "3 minutes late; the grader takes nothing off");
}

#[test]
fn gradescopes_export_needs_a_deadline_with_an_offset() {
    let dir = with_assignments(TestFolder::toy(), WEEK1);
    let mut metadata = String::new();
    for (number, time) in ["2027-02-12 23:14:00", "2027-02-13T23:14:01Z", ""].iter().enumerate() {
        dir.submit(&format!("submission_{number}"), TOY, TOY_SOLUTION);
        metadata += &format!(
            "submission_{number}:\n  :created_at: {time}\n  :submitters:\n  - :name: N{number}\n"
        );
    }
    dir.write("class/submission_metadata.yml", metadata);
    assert_refused(&dir, &["grade", "class"], "add --deadline");
    assert_refused(&dir, &["grade", "class", "--deadline=2027-02-12T23:59"], "and an offset");
    printed(&dir, &["grade", "class", "--out=out", "--deadline=2027-02-12 23:59 +01:00"]);
    assert_eq!(marks(&dir, "out"), json!([10, 8, null]));
}

#[cfg(target_os = "linux")]
#[test]
fn the_autograders_total_is_the_assignments_mark() {
    use crate::gradescope::{autograde, with_grader, write_zip};
    for name in ["week1", "week3"] {
        let dir = with_grader(term());
        assert_refused(&dir, &["gradescope"], "which assignment?");
        write_zip(&dir, &["--assignment", name]).extract(dir.path("source")).unwrap();
        std::fs::remove_dir_all(dir.path("course")).unwrap();
        std::fs::rename(dir.path("source/course"), dir.path("course")).unwrap();
        dir.submit("ana", TOY, TOY_SOLUTION);
        let run = dir.run(&["autograde", "class/ana", "--results", "none.json"]);
        assert_has(run.stderr, "whether the work is late");
        assert!(!dir.path("none.json").exists());

        // The third week has a deadline of its own, a day before Gradescope's.
        let due = "2027-02-27T14:59:00.000000-08:00";
        let marks =
            if name == "week1" { [json!(9), json!(10)] } else { [json!(2.67), json!(3.33)] };
        for (own, mark) in [due, "2027-03-01T14:59:00.000000-08:00"].into_iter().zip(marks) {
            let metadata = json!({
                "created_at": "2027-02-27T18:03:41.120455-08:00",
                "assignment": { "due_date": due },
                "users": [{ "assignment": { "due_date": own } }],
            });
            dir.write("class/submission_metadata.json", metadata.to_string());
            let results = autograde(&dir);
            assert_eq!(results["score"], mark);
            let sums = results["tests"].as_array().unwrap().last().unwrap();
            assert_eq!(sums["name"], format!("{name}: {mark} / 10"));
            assert_eq!(sums["visibility"], "after_published");
            assert_eq!(results["output"].to_string().contains("% off"), own == due);
        }
    }
}
