//! The staff's decisions. They live in files that the grader only reads, so they survive every
//! rerun and are worked out afresh on each.

mod class;
mod entries;
mod reader;

use crate::course::{Course, TomlFile};
use crate::mark::Mark;
use crate::report::{EarlierMark, Period, Score, Student};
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
    pub doubtful_scale: Option<Mark>,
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

/// What a set mark is checked against.
pub struct Surroundings<'a> {
    /// The maximum in a student's row of the gradebook.
    pub gradebook_scale: &'a dyn Fn(&Student) -> Option<Mark>,
    /// `None` unless the last run set this very mark.
    pub earlier: &'a dyn Fn(&Student, Mark) -> Option<EarlierMark>,
}

impl Overrides {
    /// Reads the files, and checks them against the course, the class and each other.
    pub fn read(
        paths: &[PathBuf],
        course: &Course,
        students: &[&Student],
        around: &Surroundings,
    ) -> Result<Overrides> {
        let (mut overrides, mut settled) = (Overrides::default(), HashMap::new());
        let class = &Class::new(students);
        for path in paths {
            let file = &TomlFile::read(path)?;
            let (overrides, settled) = (&mut overrides, &mut settled);
            Reader { file, by: None, course, class, around, overrides, settled }.read()?;
        }
        Ok(overrides)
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
