//! The class taken together: its marks, its attempts and what to teach again.

use super::stops;
use crate::course::Course;
use crate::mark::Mark;
use crate::report::{Override, Report};
use crate::text::{count, harmless};
use crate::views::book;
use crate::views::mistakes::{self, Cause, HardTest, Lesson};
use crate::views::statistics::{self, Summary, Turnout};
use maud::{Markup, html};

const TOP_SECTIONS: usize = 6;
const TOP_CAUSES: usize = 2;
const TOP_TESTS: usize = 10;

pub fn figures(course: &Course, report: &Report) -> Markup {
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
                div {
                    dt { "Full marks" }
                    dd { (all.iter().filter(|s| s.score == Some(s.max_score)).count()) }
                }
            }
            @if late > 0 { div { dt { "Late" } dd { (late) } } }
        }
    }
}

pub fn charts(course: &Course, report: &Report) -> Markup {
    let turnouts = statistics::turnouts(course, report);
    html! {
        div.columns {
            section { h2 { "Distribution of marks" } (distribution(report)) }
            section #attempts {
                h2 { "Exercises " small { "with the mean of those who tried" } }
                @for turnout in &turnouts { (attempts(turnout)) }
            }
        }
        div.columns {
            section #lessons { h2 { "What to teach again" } (lessons(course, report, &turnouts)) }
            section #hardest {
                h2 { "Hardest tests " small { "one for each function" } }
                (hardest_tests(report))
            }
        }
    }
}

fn distribution(report: &Report) -> Markup {
    let tenths = statistics::distribution(report);
    let tallest = tenths.iter().map(Vec::len).max().unwrap_or(0).max(1);
    html! {
        ol #distribution {
            @for (tenth, students) in tenths.iter().enumerate() {
                @let range = format!("{}–{}", tenth * 10, if tenth == 9 { 100 } else { tenth * 10 + 9 });
                @let why = format!("marks of {range}%");
                li {
                    (stops::button(stops::all(students, None), &why, &students.len().to_string()))
                    svg height=((150 * students.len()).div_ceil(tallest)) aria-hidden="true" {}
                    small { (range) }
                }
            }
        }
        p.quiet { "Students by percentage." span.on-screen { " Choose a count to see who they are." } }
    }
}

fn attempts(turnout: &Turnout) -> Markup {
    let Turnout { exercise, attempts, mean, .. } = turnout;
    html! {
        div.turnout {
            b title=(exercise.settings.title) { (exercise.name) }
            @if let Some(mean) = mean { meter value=(mean) max=(exercise.max_score()) aria-hidden="true" {} }
            span { (turnout.mean_in_words()) }
            small {
                @for (attempt, students) in attempts {
                    @let why = format!("{}, {}", exercise.name, attempt.words());
                    @let text = format!("{} {}", students.len(), attempt.words());
                    (stops::button(stops::all(students, Some(&exercise.name)), &why, &text))
                }
            }
        }
    }
}

fn lessons(course: &Course, report: &Report, turnouts: &[Turnout]) -> Markup {
    let lessons = mistakes::lessons(report);
    html! {
        @if let Some(weakest) = statistics::weakest(turnouts) {
            @let settings = &weakest.exercise.settings;
            p #weakest {
                "The weakest exercise is " (weakest.exercise.name) ", "
                a href=(book::link(course, settings.chapter.get_ref())) target="_blank" { (settings.title) }
                ": a mean of " (weakest.mean_in_words()) " for the " (weakest.tried) " who tried."
            }
        }
        @if lessons.is_empty() {
            p.quiet { "No test that ran was failed." }
        } @else {
            (folded(&lessons, TOP_SECTIONS, "more section", |one| lesson(course, one)))
            @if !book::is_built(course) {
                p.quiet.on-screen { "The links open once " code { "cargo run -p book" } " has built the book." }
            }
        }
    }
}

fn lesson(course: &Course, Lesson { section, students, causes }: &Lesson) -> Markup {
    let title = book::title(course, section);
    html! {
        li.lesson {
            (stops::button(stops::at_tests(students), &title, &count(students.len(), "student")))
            a href=(book::link(course, section)) target="_blank" { (with_code(&title)) }
            div.causes { (folded(causes, TOP_CAUSES, "more cause", cause)) }
        }
    }
}

fn cause(cause: &Cause) -> Markup {
    let text = harmless(cause.example.unwrap_or("No known cause."));
    let functions = Vec::from_iter(cause.functions.iter().copied()).join(", ");
    html! {
        li {
            (stops::button(stops::at_tests(&cause.students), &text, &cause.students.len().to_string()))
            div { (with_code(&text)) " " small { (cause.exercise) " · " code { (functions) } } }
        }
    }
}

fn hardest_tests(report: &Report) -> Markup {
    let tests = mistakes::hardest_tests(report);
    let is_withdrawn = |hard: &HardTest| {
        let mut decisions = hard.failed.keys().flat_map(|&at| &report.submissions[at].overrides);
        decisions.any(|decision| {
            matches!(decision, Override::Withdrawn { exercise, test, .. }
                if exercise == hard.exercise && *test == hard.test.name)
        })
    };
    let item = |hard: &HardTest| {
        let text = format!("{} of {}", hard.failed.len(), hard.tried);
        html! {
            li {
                (stops::button(stops::at_tests(&hard.failed), &hard.test.name, &text))
                div {
                    (hard.test.name)
                    small {
                        (hard.exercise) " · " code { (hard.test.function) }
                        @if hard.test.hidden { " · hidden" }
                        @if is_withdrawn(hard) { " · withdrawn" }
                        @if hard.followed > 0 { " · " (hard.followed) " more through another mistake" }
                    }
                }
            }
        }
    };
    html! {
        @if tests.is_empty() {
            p.quiet { "No test that ran was failed." }
        } @else {
            (folded(&tests, TOP_TESTS, "more test", item))
            p.quiet { "A mistake counts for the first test that shows it, out of those who ran the test." }
        }
    }
}

/// A ranking whose `first` items show, and whose others wait for a click.
fn folded<T>(items: &[T], first: usize, noun: &str, draw: impl Fn(&T) -> Markup) -> Markup {
    let (shown, rest) = items.split_at(first.min(items.len()));
    let list = |items: &[T]| html! { ol.ranking { @for item in items { (draw(item)) } } };
    html! {
        (list(shown))
        @if !rest.is_empty() { details { summary { (count(rest.len(), noun)) } (list(rest)) } }
    }
}

fn with_code(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
