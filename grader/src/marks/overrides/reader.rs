//! Checks one overrides file, entry by entry, and adds it to those that were read before.

use super::class::Class;
use super::entries::{AdjustmentEntry, Entries, FORMAT, MarkEntry, PeriodEntry, WithdrawnEntry};
use super::{Adjustment, Overrides, Personal, SetMark, Surroundings, Withdrawn};
use crate::course::{Course, Exercise, TomlFile};
use crate::lateness::{DAY, HOUR, MINUTE};
use crate::mark::Mark;
use crate::number;
use crate::report::{Period, Score, Student};
use anyhow::{Error, Result};
use std::collections::HashMap;
use std::fmt::Display;
use std::path::PathBuf;
use toml::{Spanned, Value};
use unicode_normalization::UnicodeNormalization;

pub struct Reader<'a, 'b> {
    pub file: &'b TomlFile,
    pub by: Option<String>,
    pub course: &'a Course,
    pub class: &'a Class<'a>,
    pub around: &'a Surroundings<'a>,
    pub overrides: &'b mut Overrides,
    /// Each matter that only one entry may decide, with that entry's file and its place in words.
    pub settled: &'b mut HashMap<String, (PathBuf, String)>,
}

impl<'a> Reader<'a, '_> {
    pub fn read(mut self) -> Result<()> {
        let entries: Entries = self.file.parse_format(FORMAT)?;
        self.by = entries.name.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty());
        if let Some(name) = &entries.assignment
            && !self.course.assignment.as_ref().is_some_and(|one| one.answers_to(name.get_ref()))
        {
            let cause = format!("this file is for {:?}, which is not being graded", name.get_ref());
            return Err(self.mistake(name, cause));
        }
        entries.student.iter().try_for_each(|entry| self.set_mark(entry))?;
        entries.withdrawn.iter().try_for_each(|entry| self.withdraw(entry))?;
        entries.adjustment.iter().try_for_each(|entry| self.adjust(entry))?;
        for entry in &entries.extension {
            let (student, period) = self.period(entry, "an extension")?;
            self.personal(student).extension = Some(period);
        }
        for entry in &entries.late {
            let (student, period) = self.period(entry, "a [[late]] entry")?;
            self.personal(student).late = Some(period);
        }
        Ok(())
    }

    fn set_mark(&mut self, entry: &MarkEntry) -> Result<()> {
        let student = self.student(&entry.id)?;
        let score = self.mark(&entry.mark)?;
        let (max_score, doubtful_scale) = match &entry.out_of {
            Some(out_of) => (self.stated_scale(entry, score, out_of)?, None),
            None => self.unstated_scale(entry, score, student)?,
        };
        let earned = entry.earned.as_ref().map(|earned| match text(earned.get_ref()).as_str() {
            "not graded" => Ok(None),
            _ => self.mark(earned).map(Some),
        });
        let on_own_scale = score.scaled(max_score, Mark::maximum(self.course));
        let earlier = (self.around.earlier)(student, on_own_scale).map(|earlier| earlier.earned);
        let (earned, reason) = (earned.transpose()?.or(earlier), self.reason(&entry.reason)?);
        self.settle(&entry.id, format!("{:?} already has a mark", student.id))?;
        let (mark, by) = (Score { score, max_score }, self.by.clone());
        self.personal(student).mark = Some(SetMark { mark, earned, doubtful_scale, reason, by });
        Ok(())
    }

    fn stated_scale(&self, entry: &MarkEntry, mark: Mark, out_of: &Spanned<Value>) -> Result<Mark> {
        match self.mark(out_of)? {
            scale if scale == Mark::from(0) => Err(self.mistake(out_of, "write a number above 0")),
            scale if mark > scale => {
                Err(self.mistake(&entry.mark, format!("{mark} is above its `out_of` of {scale}")))
            }
            scale => Ok(scale),
        }
    }

    /// The scale of the reports, unless the gradebook's could be meant. A mark that is already in
    /// use keeps its meaning, and comes with that other scale.
    fn unstated_scale(
        &self,
        entry: &MarkEntry,
        mark: Mark,
        student: &Student,
    ) -> Result<(Mark, Option<Mark>)> {
        let own = Mark::maximum(self.course);
        let whose = if self.course.assignment.is_some() { "assignment's" } else { "course's" };
        let other =
            (self.around.gradebook_scale)(student).filter(|&other| other != own && mark <= other);
        let other = other.filter(|_| mark > Mark::from(0));
        let is_in_use = (self.around.earlier)(student, mark).is_some_and(|e| e.predates_scales);
        let cause = match other {
            _ if mark > own => format!(
                "{mark} is above the {whose} maximum of {own}; for another scale, add a line \
                 such as `out_of = {}`",
                other.unwrap_or(100.into())
            ),
            Some(other) if !is_in_use => format!(
                "{mark} could be out of the gradebook's {other} or the {whose} {own}; say which, \
                 with the line `out_of = {other}` or `out_of = {own}`"
            ),
            _ => return Ok((own, other)),
        };
        Err(self.mistake(&entry.mark, cause))
    }

    fn withdraw(&mut self, entry: &WithdrawnEntry) -> Result<()> {
        let exercise = self.exercise(&entry.exercise)?;
        let points = exercise.settings.points.get_ref();
        let mut tests = points.visible.keys().chain(points.hidden.keys());
        let key = test_key(entry.test.get_ref());
        let Some(test) = tests.find(|name| test_key(name.get_ref()) == key) else {
            let (name, list) = (&exercise.name, exercise.file.path.display());
            let cause = format!("{name} has no test {:?}; {list} lists them", entry.test.get_ref());
            return Err(self.mistake(&entry.test, cause));
        };
        let (exercise, test) = (exercise.name.clone(), test.get_ref().clone());
        self.settle(&entry.test, format!("this test is already withdrawn ({exercise}, {test})"))?;
        let (reason, by) = (self.reason(&entry.reason)?, self.by.clone());
        self.overrides.withdrawn.push(Withdrawn { exercise, test, reason, by });
        Ok(())
    }

    fn adjust(&mut self, entry: &AdjustmentEntry) -> Result<()> {
        let student = self.student(&entry.id)?;
        let exercise = entry.exercise.as_ref().map(|name| self.exercise(name)).transpose()?;
        let exercise = exercise.map(|exercise| exercise.name.clone());
        let points = entry.points.as_ref().map_or(Ok(0), |typed| {
            let points = text(typed.get_ref()).replace('−', "-");
            points.strip_suffix(".0").unwrap_or(&points).parse::<i32>().map_err(|_| {
                self.mistake(typed, format!("{points} is not whole points, such as 12 or -5"))
            })
        })?;
        let reason = self.reason(&entry.reason)?;
        if student.no_upload && !self.overrides.sets_mark_of(student) {
            let cause = format!("{:?} has no upload; give a mark with [[student]]", student.id);
            return Err(self.mistake(&entry.id, cause));
        }
        if points != 0 {
            let Some(exercise) = &exercise else {
                return Err(self.mistake(&entry.id, "name the `exercise` that gets the points"));
            };
            // One person's adjustments add up. Two people's may well answer the same appeal.
            let matter = format!("{:?} already has an adjustment to {exercise}", student.id);
            self.settle(&entry.id, format!("{matter} of {points} points for {reason:?}"))?;
            if self.settled.get(&matter).is_none_or(|(path, _)| *path != self.file.path) {
                self.settle(&entry.id, matter)?;
            }
        }
        let (points, by) = (points.into(), self.by.clone());
        self.personal(student).adjustments.push(Adjustment { exercise, points, reason, by });
        Ok(())
    }

    fn period(&mut self, entry: &PeriodEntry, what: &str) -> Result<(&'a Student, Period)> {
        let student = self.student(&entry.id)?;
        let mut seconds = None;
        for (typed, unit) in [(&entry.days, DAY), (&entry.hours, HOUR), (&entry.minutes, MINUTE)] {
            let Some(typed) = typed else { continue };
            let Some(number) = number(typed.get_ref()) else {
                let cause = format!("{} is not a length of time, such as 2", typed.get_ref());
                return Err(self.mistake(typed, cause));
            };
            *seconds.get_or_insert(0) += (number.points() * unit as f64).round() as u64;
        }
        let seconds =
            seconds.ok_or(self.mistake(&entry.id, "give `days`, `hours` or `minutes`"))?;
        let reason = entry.reason.as_ref().map(|reason| self.reason(reason)).transpose()?;
        self.settle(&entry.id, format!("{:?} already has {what}", student.id))?;
        Ok((student, Period { seconds, reason, by: self.by.clone() }))
    }

    /// Refuses a second entry on one matter, and names both.
    fn settle<T>(&mut self, entry: &Spanned<T>, matter: String) -> Result<()> {
        let by = self.by.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        if let Some((_, first)) = self.settled.get(&matter) {
            return Err(self.mistake(entry, format!("{matter} at {first}; keep that or this{by}")));
        }
        let place = self.file.place(entry.span()) + &by;
        self.settled.insert(matter, (self.file.path.clone(), place));
        Ok(())
    }

    fn personal(&mut self, student: &Student) -> &mut Personal {
        self.overrides.personal.entry(student.id.clone()).or_default()
    }

    fn student(&self, id: &Spanned<Value>) -> Result<&'a Student> {
        if let Some(student) = id.get_ref().as_str().and_then(|id| self.class.exactly(id)) {
            return Ok(student);
        }
        self.class.find(&text(id.get_ref())).map_err(|cause| self.mistake(id, cause))
    }

    fn exercise(&self, name: &Spanned<Value>) -> Result<&'a Exercise> {
        self.course.exercise(&text(name.get_ref())).map_err(|cause| self.mistake(name, cause))
    }

    fn mark(&self, typed: &Spanned<Value>) -> Result<Mark> {
        let cause = || format!("{} is not a mark, such as 87.5", typed.get_ref());
        number(typed.get_ref()).ok_or_else(|| self.mistake(typed, cause()))
    }

    fn reason(&self, reason: &Spanned<String>) -> Result<String> {
        match reason.get_ref().trim() {
            "" => Err(self.mistake(reason, "give a reason; students will read it")),
            text => Ok(text.to_owned()),
        }
    }

    fn mistake<T>(&self, value: &Spanned<T>, cause: impl Display) -> Error {
        self.file.mistake(value.span(), cause)
    }
}

/// A test goes by the name of its function or by the name in the reports.
fn test_key(name: &str) -> String {
    name.trim().to_lowercase().replace('_', " ")
}

/// To two decimals. It may be typed in quotes, which allows a decimal comma.
fn number(value: &Value) -> Option<Mark> {
    match value {
        Value::String(text) => number::parse(text),
        _ => value.clone().try_into().ok(),
    }
}

/// A number may be typed without quotes.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().nfkc().collect())
}
