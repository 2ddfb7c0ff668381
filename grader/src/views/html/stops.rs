//! Lists of students for the script to step through. A stop is `[student, exercise, test]`, and
//! the last two may be left out.

use crate::views::mistakes::Students;
use maud::{Markup, html};
use serde_json::{Value, json};

pub fn one(student: usize, exercise: Option<&str>) -> Value {
    exercise.map_or(json!([student]), |exercise| json!([student, exercise]))
}

pub fn all(students: &[usize], exercise: Option<&str>) -> Vec<Value> {
    students.iter().map(|&student| one(student, exercise)).collect()
}

pub fn at_tests(students: &Students) -> Vec<Value> {
    students.iter().map(|(student, (exercise, test))| json!([student, exercise, test])).collect()
}

/// A button that narrows the grid to these students.
pub fn button(stops: Vec<Value>, why: &str, text: &str) -> Markup {
    html! {
        button.link disabled[stops.is_empty()] data-stops=(Value::from(stops)) data-why=(why)
            aria-label={ (text) ": " (why) } { (text) }
    }
}
