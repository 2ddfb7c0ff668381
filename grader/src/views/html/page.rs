//! The frame of the page, and its lists of what needs a person. `html!` escapes every value.

use super::{grid, overview, stops};
use crate::course::Course;
use crate::report::{Override, Report};
use crate::text::{count, harmless};
use crate::views::queue::{self, Item, Subject};
use crate::views::{steps, words};
use maud::{Markup, html};
use std::collections::BTreeSet;

/// A longer list starts folded.
const UNFOLDED: usize = 5;

pub fn body(course: &Course, report: &Report) -> Markup {
    html! {
        main #overview {
            header {
                h1 { (words::title(course)) }
                a href="#lessons" { "What to teach again" }
                a href="#students" { "Students" }
            }
            @if let Some(rules) = words::rules(course) { p.quiet { (rules) } }
            (overview::figures(course, report))
            (queue(report))
            (overview::charts(course, report))
            (overrides(report))
            (grid::section(course, report))
        }
        (viewer())
    }
}

fn queue(report: &Report) -> Markup {
    let concerns = queue::concerns(report);
    let items = concerns.iter().flat_map(|concern| &concern.items);
    let stops = items.filter(|item| item.subject.is_some()).count();
    html! {
        @if !concerns.is_empty() {
            section #queue {
                header {
                    h2 { "Needs a person" }
                    @if stops > 0 { button #start { "Step through " (count(stops, "item")) } }
                }
                @for concern in &concerns {
                    details open[concern.items.len() <= UNFOLDED] {
                        summary { (concern.heading) ": " (concern.items.len()) }
                        ul { @for item in &concern.items { (queue_item(report, concern.heading, item)) } }
                    }
                }
            }
        }
    }
}

fn queue_item(report: &Report, heading: &str, Item { who, what, subject }: &Item) -> Markup {
    html! {
        li {
            // A link, unlike a button, flows with the text around it.
            @match subject {
                Some(Subject::Student(student, exercise)) => {
                    a href="#" data-why=(heading) data-stop=(stops::one(*student, *exercise)) { (who) }
                }
                Some(Subject::Copies(group)) => a href="#" data-why=(heading) data-copies=(group) { (who) },
                None => b { (who) },
            }
            ": " span { (what) }
            @if let Some(Subject::Copies(group)) = subject {
                small.on-paper { "Ids: " (harmless(&report.copies[*group].students.join(", "))) }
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
                details open[lines.len() <= UNFOLDED] {
                    summary { (count(lines.len(), "decision")) }
                    ul { @for (who, what) in &lines { li { b { (who) } ": " (what) } } }
                }
            }
        }
    }
}

/// The page that takes the overview's place, with one student or one group of copies.
fn viewer() -> Markup {
    html! {
        main #viewer hidden {
            header {
                h1 #name tabindex="-1" aria-live="polite" {}
                span #total {}
                div.tools {
                    span #position {}
                    button #previous { "Previous" }
                    button #next { "Next" }
                    button #close { "Close" }
                }
            }
            p #why {}
            div #copies tabindex="0" role="group" aria-label="The copies, side by side" {}
            div #student {
                ul #flags {}
                ul #notes {}
                nav #exercises aria-label="Exercises" {}
                (entry())
                div #panes {
                    section #feedback tabindex="0" aria-label="Feedback" {}
                    section #source tabindex="0" aria-label="Source" {}
                }
            }
        }
    }
}

fn entry() -> Markup {
    html! {
        details #entry {
            summary { "Change this mark: an entry for overrides.toml" }
            form #entry-form {
                div.tools {
                    select #entry-kind aria-label="Kind of entry" {}
                    input #entry-number type="number" required aria-labelledby="entry-kind";
                    input #entry-reason required pattern=".*\\S.*"
                        aria-label="Reason, which the student reads";
                    button #copy { "Copy" }
                    span #copied role="status" {}
                }
                pre #entry-text {}
            }
        }
    }
}
