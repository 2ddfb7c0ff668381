//! An assignment: some of the course's exercises, and how their points become one mark.

use super::{Exercise, TomlFile, named};
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use toml::value::Datetime;
use toml::{Spanned, Value};

#[derive(Debug, Clone, Serialize)]
pub struct Assignment {
    pub name: String,
    pub out_of: f64,
    pub late_percent_a_day: f64,
    pub grace_minutes: u32,
    /// It has a date, a time and an offset.
    pub deadline: Option<Datetime>,
    /// Each exercise's share of the mark, by its folder.
    pub weights: BTreeMap<String, f64>,
}

/// An `[[assignment]]` as it was typed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    name: Spanned<String>,
    weights: Spanned<BTreeMap<Spanned<String>, Spanned<f64>>>,
    out_of: Option<Spanned<f64>>,
    late_percent_a_day: Option<Spanned<f64>>,
    #[serde(default)]
    grace_minutes: u32,
    deadline: Option<Spanned<Value>>,
}

pub(super) fn read(
    file: &TomlFile,
    entries: &[Entry],
    exercises: &[Exercise],
) -> Result<Vec<Assignment>> {
    let mut all = Vec::<Assignment>::new();
    for entry in entries {
        let assignment = entry.check(file, exercises)?;
        if all.iter().any(|earlier| earlier.answers_to(&assignment.name)) {
            return Err(file.mistake(entry.name.span(), "an assignment above has this name too"));
        }
        all.push(assignment);
    }
    Ok(all)
}

/// The one that is named, or else the only one. Among several, nothing is guessed.
pub(super) fn choose<'a>(
    all: &'a [Assignment],
    name: Option<&str>,
) -> Result<Option<&'a Assignment>> {
    let names = all.iter().map(|one| one.name.as_str()).collect::<Vec<_>>().join(", ");
    match (name, all) {
        (None, [] | [_]) => Ok(all.first()),
        (None, _) => bail!("which assignment? Add --assignment NAME, and choose from {names}"),
        (Some(name), []) => bail!(
            "no assignment is called {name:?}, as exercises/course.toml has no [[assignment]]"
        ),
        (Some(name), _) => match all.iter().find(|one| one.answers_to(name)) {
            None => bail!("no assignment is called {name:?}; choose from {names}"),
            found => Ok(found),
        },
    }
}

impl Assignment {
    pub fn answers_to(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.trim().to_lowercase()
    }

    pub fn has_penalty(&self) -> bool {
        self.late_percent_a_day > 0.0
    }
}

impl Entry {
    fn check(&self, file: &TomlFile, exercises: &[Exercise]) -> Result<Assignment> {
        let number = |number: &Spanned<f64>, least: f64, most: f64| match *number.get_ref() {
            value if (least..=most).contains(&value) => Ok(value),
            _ => Err(file.mistake(number.span(), format!("write a number from {least} to {most}"))),
        };
        let name = self.name.get_ref().trim();
        if name.is_empty() || name.contains(char::is_control) {
            return Err(file.mistake(self.name.span(), "give a name on one line, such as week1"));
        }

        let mut weights = BTreeMap::new();
        for (key, weight) in self.weights.get_ref() {
            let exercise =
                named(exercises, key.get_ref()).map_err(|cause| file.mistake(key.span(), cause))?;
            if weights.insert(exercise.name.clone(), number(weight, 0.0, 1e6)?).is_some() {
                return Err(file.mistake(key.span(), format!("{} has two weights", exercise.name)));
            }
        }
        if weights.values().all(|&weight| weight < 1e-6) {
            return Err(file.mistake(self.weights.span(), "give an exercise a weight above 0"));
        }

        let deadline = self.deadline.as_ref().map(|typed| {
            let time = match typed.get_ref() {
                Value::String(text) => text.trim().parse().ok(),
                value => value.as_datetime().copied(),
            };
            let cause = "write the deadline with its offset, as in 2027-02-12T23:59:00+01:00";
            time.filter(|time| time.offset.is_some()).ok_or(file.mistake(typed.span(), cause))
        });
        let (out_of, percent) = (self.out_of.as_ref(), self.late_percent_a_day.as_ref());
        Ok(Assignment {
            name: name.to_owned(),
            out_of: out_of.map_or(Ok(100.0), |out_of| number(out_of, 0.01, 1e6))?,
            late_percent_a_day: percent.map_or(Ok(0.0), |percent| number(percent, 0.0, 100.0))?,
            grace_minutes: self.grace_minutes,
            deadline: deadline.transpose()?,
            weights,
        })
    }
}
