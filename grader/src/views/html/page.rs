//! The part of the report that shows without a script. `html!` escapes every value.

use crate::course::Course;
use crate::mark::Mark;
use crate::report::{Override, Report, SubmissionReport};
use crate::text::{count, harmless};
use crate::views::statistics::{self, Diagnosis, Summary};
use crate::views::{steps, words};
use maud::{Markup, html};
use std::collections::BTreeSet;

/// Laying out thousands of rows is what would make the page slow, so the rest wait for a click.
const FIRST_ROWS: usize = 250;
const TOP: usize = 10;

pub fn body(course: &Course, report: &Report) -> Markup {
    html! {
        main {
            header {
                h1 { (words::title(course)) }
                a href="#diagnoses" { "What to teach again" }
                a href="#students" { "Students" }
            }
            @if let Some(rules) = words::rules(course) { p.quiet { (rules) } }
            (figures(course, report))
            (concerns(report))
            div.columns {
                section { h2 { "Distribution of marks" } (distribution(report)) }
                section { h2 { "Mean by exercise" } (means(course, report)) }
            }
            div.columns {
                section #diagnoses { h2 { "Most common diagnoses" } (diagnoses(course, report)) }
                section #hardest { h2 { "Hardest tests " small { "one for each function" } } (hardest_tests(report)) }
            }
            (overrides(report))
            (grid(course, report))
        }
        (dialog())
    }
}

fn figures(course: &Course, report: &Report) -> Markup {
    let all = &report.submissions;
    let late = all.iter().filter(|submission| submission.student.late).count();
    html! {
        dl.figures {
            div {
                dt { "Graded" }
                dd { (all.iter().filter(|s| s.score.is_some()).count()) small { " of " (all.len()) } }
            }
            @if let Some(Summary { mean, median }) = Summary::of(report) {
                div { dt { "Mean" } dd { (mean) small { " / " (Mark::maximum(course)) } } }
                div { dt { "Median" } dd { (median) small { " / " (Mark::maximum(course)) } } }
            }
            div {
                dt { "Full marks" }
                dd { (all.iter().filter(|s| s.score == Some(s.max_score)).count()) }
            }
            @if late > 0 { div { dt { "Late" } dd { (late) } } }
        }
    }
}

fn concerns(report: &Report) -> Markup {
    let concerns = words::concerns(report);
    html! {
        @if !concerns.is_empty() {
            section #concerns {
                h2 { "Needs a person" }
                @for concern in &concerns {
                    details open[concern.items.len() <= 5] {
                        summary { (concern.heading) ": " (concern.items.len()) }
                        ul { @for (who, what) in &concern.items { li { b { (who) } ": " (what) } } }
                    }
                }
            }
        }
    }
}

/// A button that narrows the grid to some students.
fn choose<'a>(students: impl IntoIterator<Item = &'a usize>, why: &str, text: &str) -> Markup {
    let rows: Vec<_> = students.into_iter().map(usize::to_string).collect();
    html! {
        button.link data-rows=(rows.join(" ")) data-why=(why) disabled[rows.is_empty()]
            aria-label={ (text) ": " (why) } { (text) }
    }
}

fn distribution(report: &Report) -> Markup {
    let tenths = statistics::distribution(report);
    let tallest = tenths.iter().map(Vec::len).max().unwrap_or(0).max(1);
    html! {
        ol #distribution {
            @for (tenth, students) in tenths.iter().enumerate() {
                @let range = format!("{}–{}", tenth * 10, if tenth == 9 { 100 } else { tenth * 10 + 9 });
                li {
                    (choose(students, &format!("marks of {range}%"), &students.len().to_string()))
                    svg height=((150 * students.len()).div_ceil(tallest)) aria-hidden="true" {}
                    small { (range) }
                }
            }
        }
        p.quiet { "Students by percentage. Choose a count to see who they are." }
    }
}

fn means(course: &Course, report: &Report) -> Markup {
    html! {
        table.means {
            @for exercise in &course.exercises {
                @let results = report.submissions.iter().filter_map(|s| s.exercise(&exercise.name));
                @let total: f64 = results.clone().map(|result| f64::from(result.score)).sum();
                @let mean = total / results.count().max(1) as f64;
                tr {
                    th scope="row" title=(exercise.settings.title) { (exercise.name) }
                    td { meter value=(mean) max=(exercise.max_score()) aria-hidden="true" {} }
                    td { (format!("{mean:.0}")) small { " / " (exercise.max_score()) } }
                }
            }
        }
    }
}

fn diagnoses(course: &Course, report: &Report) -> Markup {
    let diagnoses = statistics::common_diagnoses(report);
    html! {
        @if diagnoses.is_empty() { p.quiet { "No mistake was diagnosed." } }
        ol.ranking {
            @for diagnosis in diagnoses.iter().take(TOP) {
                @let text = harmless(diagnosis.example);
                @let functions = Vec::from_iter(diagnosis.functions.iter().copied()).join(", ");
                li {
                    (choose(&diagnosis.students, &text, &count(diagnosis.students.len(), "student")))
                    div {
                        @for (index, part) in text.split('`').enumerate() {
                            @if index % 2 == 1 { code { (part) } } @else { (part) }
                        }
                        small { (diagnosis.exercise) " · " code { (functions) } }
                        small { "Teach again: " (reading(course, diagnosis)) }
                    }
                }
            }
        }
    }
}

/// `queens.html#naming-the-diagonals` reads "queens.html, naming the diagonals".
fn reading(course: &Course, diagnosis: &Diagnosis) -> String {
    let exercise = course.exercises.iter().find(|exercise| exercise.name == diagnosis.exercise);
    let chapter = exercise.map(|exercise| exercise.settings.chapter.get_ref().as_str());
    let section = diagnosis.section.or(chapter).unwrap_or_default();
    match section.split_once('#') {
        Some((page, anchor)) => format!("{page}, “{}”", anchor.replace('-', " ")),
        None => section.to_owned(),
    }
}

fn hardest_tests(report: &Report) -> Markup {
    let tests = statistics::hardest_tests(report);
    html! {
        @if tests.is_empty() { p.quiet { "No test that ran was failed." } }
        ol.ranking {
            @for hard in tests.iter().take(TOP) {
                @let text = format!("{} of {} failed", hard.failed.len(), hard.tried);
                li {
                    (choose(&hard.failed, &hard.test.name, &text))
                    div {
                        (hard.test.name)
                        small {
                            (hard.exercise) " · " code { (hard.test.function) }
                            @if hard.test.hidden { " · hidden" }
                        }
                    }
                }
            }
        }
    }
}

fn overrides(report: &Report) -> Markup {
    let mut lines = BTreeSet::new();
    for submission in &report.submissions {
        let (who, is_set) = (|| words::label(&submission.student), submission.set_mark().is_some());
        lines.extend(submission.overrides.iter().map(|decision| match decision {
            Override::Mark { .. } => {
                let mark = words::out_of(submission.score, submission.max_score);
                (who(), format!("{mark}. {}", steps::decision(decision, is_set)))
            }
            Override::Withdrawn { exercise, test, reason, by, .. } => {
                (exercise.clone(), steps::signed(&format!("“{test}” is withdrawn: {reason}"), by))
            }
            _ => (who(), steps::decision(decision, is_set)),
        }));
    }
    html! {
        @if !lines.is_empty() {
            section #overrides {
                h2 { "Overrides" }
                ul { @for (who, what) in &lines { li { b { (who) } ": " (what) } } }
            }
        }
    }
}

fn grid(course: &Course, report: &Report) -> Markup {
    html! {
        section #students {
            h2 { "Students" }
            noscript { p { "Allow scripts to see each student's feedback and source." } }
            div.tools {
                input #search type="search" placeholder="Find a student" aria-label="Find a student";
                span #shown role="status" {}
                button #show-all hidden { "Show all" }
            }
            div.scroll {
                table #grid data-first-rows=(FIRST_ROWS) {
                    thead { tr {
                        th scope="col" aria-sort="ascending" { button { "Student" } }
                        @for exercise in &course.exercises {
                            th scope="col" title=(exercise.settings.title) {
                                button { (exercise.name.replace('_', " ")) }
                            }
                        }
                        th scope="col" { button { "Total" } }
                    } }
                    tbody {
                        @for (index, submission) in report.submissions.iter().enumerate() {
                            (row(course, index, submission))
                        }
                    }
                }
            }
        }
    }
}

fn row(course: &Course, index: usize, submission: &SubmissionReport) -> Markup {
    let cell = |score: Mark, maximum| {
        let shade = match score.whole_percent_of(maximum) {
            100.. => "full",
            75.. => "high",
            50.. => "half",
            _ => "low",
        };
        html! { td class=(shade) { (score) } }
    };
    html! {
        tr hidden[index >= FIRST_ROWS] {
            th scope="row" {
                button.link { (words::label(&submission.student)) }
                @for flag in words::flags(submission) { " " span.flag { (flag) } }
            }
            @for exercise in &course.exercises {
                @match submission.exercise(&exercise.name) {
                    Some(result) => (cell(result.score.into(), result.max_score.into())),
                    None => td { "–" },
                }
            }
            @match submission.score {
                Some(score) => (cell(score, submission.max_score)),
                None => td { "not graded" },
            }
        }
    }
}

/// The frame that the script fills with one student.
fn dialog() -> Markup {
    html! {
        dialog #student aria-labelledby="name" {
            header {
                h2 #name aria-live="polite" {}
                span #total {}
                div.tools {
                    button #previous { "Previous" }
                    button #next { "Next" }
                    button #close autofocus { "Close" }
                }
            }
            ul #notes {}
            nav #exercises aria-label="Exercises" {}
            div #panes {
                section #feedback tabindex="0" aria-label="Feedback" {}
                section #source tabindex="0" aria-label="Source" {}
            }
        }
    }
}
