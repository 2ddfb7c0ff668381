//! The staff's decisions. They live in files that the grader only reads, so they survive every
//! rerun and are worked out afresh on each.

mod class;
mod entries;
mod reader;

use crate::course::{Course, TomlFile};
use crate::mark::Mark;
use crate::report::{Period, Score, Student};
use anyhow::Result;
use class::Class;
use reader::Reader;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

#[derive(Debug, Default)]
pub struct Overrides {
    /// By the student's id.
    pub(super) personal: HashMap<String, Personal>,
    pub(super) withdrawn: Vec<Withdrawn>,
}

/// What was decided about one student.
#[derive(Debug, Default)]
pub(super) struct Personal {
    pub mark: Option<SetMark>,
    pub adjustments: Vec<Adjustment>,
    pub extension: Option<Period>,
    /// It replaces what the platform says.
    pub late: Option<Period>,
}

#[derive(Debug)]
pub(super) struct SetMark {
    pub mark: Score,
    /// What the work earned when the mark was set, if that is known. It may have been not graded.
    pub earned: Option<Option<Mark>>,
    pub reason: String,
    pub by: Option<String>,
}

#[derive(Debug, Clone)]
pub(super) struct Adjustment {
    /// Only a comment can do without one.
    pub exercise: Option<String>,
    pub points: i64,
    pub reason: String,
    pub by: Option<String>,
}

#[derive(Debug)]
pub(super) struct Withdrawn {
    pub exercise: String,
    /// The name of its function.
    pub test: String,
    pub reason: String,
    pub by: Option<String>,
}

impl Overrides {
    /// Reads the files, and checks them against the course, the class and each other.
    /// `gradebook_scale` gives the maximum of a student's row.
    pub fn read(
        paths: &[PathBuf],
        course: &Course,
        students: &[&Student],
        gradebook_scale: &dyn Fn(&Student) -> Option<Mark>,
    ) -> Result<Overrides> {
        let (mut overrides, mut settled) = (Overrides::default(), HashMap::new());
        let class = &Class::new(students);
        for path in paths {
            let file = &TomlFile::read(path)?;
            let (overrides, settled) = (&mut overrides, &mut settled);
            Reader { file, by: None, course, class, gradebook_scale, overrides, settled }.read()?;
        }
        Ok(overrides)
    }

    /// Fills in what each set mark was set against. `earlier` gives that for a student and a
    /// mark out of `maximum`, if the last run had this very mark.
    pub fn recall(&mut self, maximum: Mark, earlier: impl Fn(&str, Mark) -> Option<Option<Mark>>) {
        for (id, personal) in &mut self.personal {
            if let Some(SetMark { mark, earned: earned @ None, .. }) = &mut personal.mark {
                *earned = earlier(id, mark.score.scaled(mark.max_score, maximum));
            }
        }
    }

    pub fn sets_mark_of(&self, student: &Student) -> bool {
        self.personal.get(&student.id).is_some_and(|personal| personal.mark.is_some())
    }

    /// Whether a person has judged this student's work.
    pub fn judges(&self, student: &Student) -> bool {
        let personal = self.personal.get(&student.id);
        personal.is_some_and(|personal| personal.mark.is_some() || !personal.adjustments.is_empty())
    }

    /// The names of the withdrawn tests, by exercise.
    pub fn withdrawn_tests(&self) -> BTreeMap<String, Vec<String>> {
        let mut tests = BTreeMap::<_, Vec<_>>::new();
        for Withdrawn { exercise, test, .. } in &self.withdrawn {
            tests.entry(exercise.clone()).or_default().push(test.clone());
        }
        tests
    }
}
