//! The grid of students by exercises, and the ways to narrow it.

use super::stops;
use crate::course::Course;
use crate::mark::Mark;
use crate::report::{Report, Status, SubmissionReport};
use crate::views::statistics::Attempt;
use crate::views::words;
use maud::{Markup, html};
use serde_json::Value;

/// Laying out thousands of rows is what would make the page slow, so the rest wait for a click.
const FIRST_ROWS: usize = 250;

pub fn section(course: &Course, report: &Report) -> Markup {
    html! {
        section #students {
            h2 { "Students" }
            noscript { p { "Allow scripts to see every student, with their feedback and source." } }
            div.tools {
                input #search type="search" autocomplete="off" placeholder="Find a student"
                    aria-label="Find a student";
                (filter(report))
                span #shown role="status" {}
                button #list-all hidden {}
                button #clear hidden { "Show everybody" }
            }
            div.scroll {
                table #grid data-first-rows=(FIRST_ROWS) {
                    thead { tr {
                        th scope="col" aria-sort="ascending" { (heading("Student")) }
                        @for exercise in &course.exercises {
                            th scope="col" title=(exercise.settings.title) data-exercise=(exercise.name) {
                                (heading(&exercise.name.replace('_', " ")))
                            }
                        }
                        th scope="col" { (heading("Total")) }
                    } }
                    tbody {
                        @for (place, (index, submission)) in words::by_name(report).into_iter().enumerate() {
                            tr.later[place >= FIRST_ROWS] data-student=(index) { (row(course, submission)) }
                        }
                    }
                }
            }
        }
    }
}

/// Chromium repeats no heading that holds a button on the later sheets of paper.
fn heading(text: &str) -> Markup {
    html! { button.on-screen { (text) } span.on-paper { (text) } }
}

/// Whether a student is of some kind and, if so, the exercise that shows it.
type Kind = fn(&SubmissionReport) -> Option<Option<&str>>;

fn filter(report: &Report) -> Markup {
    let kinds: [(&str, Kind); 5] = [
        ("Not graded", |one| one.score.is_none().then_some(None)),
        ("Late", |one| one.student.late.then_some(None)),
        ("Overridden", |one| words::is_overridden(one).then_some(None)),
        ("Flagged", |one| one.flags.first().map(|flag| Some(flag.exercise.as_str()))),
        ("With a compile error", |one| {
            let mut exercises = one.exercises.iter();
            let broken =
                exercises.find(|e| e.tests.iter().any(|t| t.status == Status::NotCompiled));
            broken.map(|exercise| Some(exercise.name.as_str()))
        }),
    ];
    html! {
        select #filter autocomplete="off" aria-label="Which students" {
            option { "Everybody" }
            @for (name, kind) in kinds {
                @let class = report.submissions.iter().enumerate();
                @let stops: Vec<_> = class.filter_map(|(at, one)| Some(stops::one(at, kind(one)?))).collect();
                @let number = stops.len();
                option value=(name) disabled[number == 0] data-stops=(Value::from(stops)) data-why=(name) {
                    (name) " (" (number) ")"
                }
            }
            option #chosen hidden { "Chosen above" }
        }
    }
}

fn row(course: &Course, submission: &SubmissionReport) -> Markup {
    let student = &submission.student;
    let group = student.group.as_ref().map(|group| group.name.as_str());
    let other_names: Vec<_> =
        [student.platform_id.as_deref(), group].into_iter().flatten().collect();
    let total = if submission.score.is_some() { Attempt::Tried } else { Attempt::NotGraded };
    html! {
        th scope="row" data-also=[(!other_names.is_empty()).then(|| other_names.join(" "))] {
            button.link { (words::label(student)) }
            @for flag in words::flags(submission) { " " span.flag { (flag) } }
        }
        @for exercise in &course.exercises {
            @let result = submission.exercise(&exercise.name);
            (cell(Attempt::of(result), result.map(|one| one.score.into()), exercise.max_score().into()))
        }
        (cell(total, submission.score, submission.max_score))
    }
}

fn cell(attempt: Attempt, score: Option<Mark>, maximum: Mark) -> Markup {
    let points = score.map_or(0.0, Mark::points);
    if attempt != Attempt::Tried {
        // A withdrawn test or an adjustment gives points without a try. Those without any sort
        // below a zero, each kind together.
        let order = if points > 0.0 { points } else { -f64::from(attempt as u8) };
        return html! {
            td.untried.broken[attempt == Attempt::NotCompiled] data-order=(order) {
                @if points > 0.0 { b { (points) } " " }
                (attempt.words())
            }
        };
    }
    let shade = match score.map_or(0, |score| score.whole_percent_of(maximum)) {
        100.. => "full",
        75.. => "high",
        50.. => "half",
        _ => "low",
    };
    html! { td class=(shade) { (points) } }
}
