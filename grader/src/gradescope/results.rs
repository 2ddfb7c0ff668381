//! Gradescope's `results.json`. Students read `output` and the visible rows at once, so those
//! are made from the visible tests alone.

use super::marking::Marked;
use crate::course::Assignment;
use crate::mark::Mark;
use crate::report::{Arithmetic, ExerciseReport, Status, TestReport};
use crate::views::{feedback, steps, words};
use grader_core::failures::word;
use serde::Serialize;
use std::collections::BTreeMap;

/// Gradescope's default for `output` is HTML, in which `Vec<usize>` would be a tag.
const TEXT: &str = "text";
const UPLOAD_AGAIN: &str = "Upload your work again: `cargo grader pack` writes the zip to hand in.";

/// Gradescope shows the total only once no row is concealed.
#[derive(Serialize)]
pub struct Results {
    /// An assignment's mark. Without one, Gradescope adds the rows up.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Mark>,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    stdout_visibility: Visibility,
    tests: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    score: i64,
    max_score: u32,
    status: Verdict,
    output: String,
    visibility: Visibility,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Passed,
    Failed,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Visibility {
    Visible,
    AfterPublished,
    Hidden,
}

impl Results {
    /// The format cannot leave a total open, so an upload gets what its sound exercises earn.
    pub fn graded(
        exercises: &[Marked],
        unclear: &BTreeMap<String, String>,
        notes: &[String],
    ) -> Results {
        let (absent, handed_in): (Vec<_>, Vec<_>) =
            exercises.iter().partition(|one| one.report.is_absent());
        let mut lines: Vec<_> = handed_in.into_iter().map(summary).collect();
        let absent: Vec<_> = absent.iter().map(|one| one.report.name.as_str()).collect();
        lines.extend((!absent.is_empty()).then(|| format!("Not handed in: {}", absent.join(", "))));
        let mut rows = Vec::new();
        for (exercise, cause) in unclear {
            let name = format!("{exercise}: NOT GRADED");
            let output = format!("{name}: {cause}.\nThe total leaves it out. {UPLOAD_AGAIN}");
            rows.push((false, unscored(&name, &output, Visibility::Visible)));
            lines.push(output);
        }
        lines.extend(notes.iter().map(|note| format!("Note: {note}")));
        lines.push("Your mark will show here when the marks are published.".into());

        for Marked { report, visible } in exercises {
            let tests = visible.iter().chain(report.tests.iter().filter(|test| test.hidden));
            rows.extend(tests.clone().map(|test| (test.hidden, row(report, test))));
            rows.extend(
                additions(report, tests.map(|test| test.score).sum()).map(|row| (true, row)),
            );
        }
        // Gradescope numbers the rows in order, and a gap would show how many are concealed.
        rows.sort_by_key(|(hidden, _)| *hidden);
        Results::new(lines.join("\n"), rows.into_iter().map(|(_, row)| row).collect())
    }

    /// Makes the total the assignment's mark. The penalty shows at once, and the sums with the mark.
    pub fn marked(
        mut self,
        assignment: &Assignment,
        exercises: &[ExerciseReport],
        arithmetic: &Arithmetic,
    ) -> Results {
        let (name, out_of) = (&assignment.name, Mark::of_assignment(assignment));
        let penalty = arithmetic.penalty.as_ref().map(|late| steps::penalty(late) + "\n");
        self.output = format!("{name}\n{}{}", penalty.unwrap_or_default(), self.output);

        let mut sums = vec![steps::weights(arithmetic, exercises, out_of)];
        sums.extend(steps::with_penalty(arithmetic));
        let name = format!("{name}: {}", words::out_of(arithmetic.mark, out_of));
        let row = unscored(&name, &sums.join("\n"), Visibility::AfterPublished);
        self.tests.push(Row { status: Verdict::Passed, ..row });
        Results { score: arithmetic.mark, ..self }
    }

    /// The format has no way to give a message without a score. So no points are at stake in
    /// either row, and the concealed one keeps their sum from being shown as a mark.
    pub fn not_graded(cause: &str) -> Results {
        let row = |output: &str, visibility| unscored("NOT GRADED", output, visibility);
        let output =
            format!("NOT GRADED: {cause}.\nNo test was run, so this is not a mark. {UPLOAD_AGAIN}");
        let for_staff = "This upload could not be graded, and its score is not a mark. \
            The course's staff have to decide on one.";
        let rows =
            vec![row(&output, Visibility::Visible), row(for_staff, Visibility::AfterPublished)];
        Results::new(output, rows)
    }

    fn new(output: String, tests: Vec<Row>) -> Results {
        Results {
            score: None,
            output,
            output_format: TEXT,
            test_output_format: TEXT,
            test_name_format: TEXT,
            stdout_visibility: Visibility::Hidden,
            tests,
        }
    }
}

fn unscored(name: &str, output: &str, visibility: Visibility) -> Row {
    let (name, output) = (name.into(), output.into());
    Row { name, score: 0, max_score: 0, status: Verdict::Failed, output, visibility }
}

fn summary(Marked { report, visible }: &Marked) -> String {
    let passed = visible.iter().filter(|test| test.status == Status::Passed).count();
    format!("{}: {passed} of {} visible tests pass", report.name, visible.len())
}

/// The row that brings an exercise from what its tests' rows add up to, to its score.
fn additions(report: &ExerciseReport, in_rows: u32) -> Option<Row> {
    let score = i64::from(report.score) - i64::from(in_rows);
    (score != 0 || !report.additions.is_empty()).then(|| {
        let name = format!("{}: carried and credited", report.name);
        let row = unscored(&name, &feedback::plain_exercise(report), Visibility::AfterPublished);
        Row { score, status: Verdict::Passed, ..row }
    })
}

fn row(exercise: &ExerciseReport, test: &TestReport) -> Row {
    let (status, output) = match test.status {
        Status::Passed => (Verdict::Passed, String::new()),
        status => (Verdict::Failed, format!("{}\n{}", word(status), test.feedback)),
    };
    Row {
        name: format!("{}, {}: {}", exercise.name, test.function, test.name),
        score: test.score.into(),
        max_score: test.max_score,
        status,
        output,
        visibility: if test.hidden { Visibility::AfterPublished } else { Visibility::Visible },
    }
}
