//! The instructor's decisions: a student's mark, or full points for a withdrawn test.
//! They live in a file that the grader only reads, so they survive every rerun.

use crate::course::{Course, TomlFile};
use crate::mark::Mark;
use crate::number;
use crate::report::Student;
use anyhow::{Result, bail};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use toml::{Spanned, Value};
use unicode_normalization::UnicodeNormalization;

/// The version of the overrides file that this grader reads.
const FORMAT: u32 = 1;

#[derive(Debug, Default)]
pub struct Overrides {
    /// The mark and its reason, by the student's id.
    pub(super) marks: HashMap<String, (Mark, String)>,
    pub(super) withdrawn: Vec<Withdrawn>,
}

#[derive(Debug)]
pub(super) struct Withdrawn {
    pub exercise: String,
    /// The name of its function.
    pub test: String,
    pub reason: String,
}

#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OverridesFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    student: Vec<StudentEntry>,
    #[serde(default)]
    withdrawn: Vec<WithdrawnEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StudentEntry {
    id: Spanned<Value>,
    mark: Spanned<Value>,
    reason: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WithdrawnEntry {
    exercise: Spanned<Value>,
    test: Spanned<String>,
    reason: Spanned<String>,
}

impl Overrides {
    /// Reads the file and checks every name in it against the course and the class.
    pub fn read(path: &Path, course: &Course, students: &[&Student]) -> Result<Overrides> {
        let file = TomlFile::read(path)?;
        // The version comes first, as a newer file may have keys that look like mistakes.
        if let Some(format) = file.parse::<Version>()?.format.filter(|f| *f.get_ref() != FORMAT) {
            let cause = format!("this grader reads format {FORMAT} only; install a newer grader");
            return Err(file.mistake(format.span(), cause));
        }
        let entries: OverridesFile = file.parse()?;
        let reason = |reason: &Spanned<String>| match reason.get_ref().trim() {
            "" => Err(file.mistake(reason.span(), "give a reason; students will read it")),
            text => Ok(text.to_owned()),
        };

        let mut overrides = Overrides::default();
        let ids: Vec<String> = students.iter().map(|student| student.id.nfkc().collect()).collect();
        for entry in &entries.student {
            let student = find_student(students, &ids, &text(entry.id.get_ref()))
                .map_err(|cause| file.mistake(entry.id.span(), cause))?;
            let Some(mark) = mark(entry.mark.get_ref()) else {
                let cause = format!("{} is not a mark, such as 87.5", entry.mark.get_ref());
                return Err(file.mistake(entry.mark.span(), cause));
            };
            let maximum = course.max_score();
            if mark > Mark::from(maximum) {
                let cause = format!("{mark} is above the course's maximum of {maximum}");
                return Err(file.mistake(entry.mark.span(), cause));
            }
            let decision = (mark, reason(&entry.reason)?);
            if overrides.marks.insert(student.id.clone(), decision).is_some() {
                let cause = format!("{:?} already has a mark above; keep one", student.id);
                return Err(file.mistake(entry.id.span(), cause));
            }
        }
        for entry in &entries.withdrawn {
            let exercise = (course.exercise(&text(entry.exercise.get_ref())))
                .map_err(|cause| file.mistake(entry.exercise.span(), cause))?;
            let points = exercise.settings.points.get_ref();
            let mut tests = points.visible.keys().chain(points.hidden.keys());
            let key = test_key(entry.test.get_ref());
            let Some(test) = tests.find(|name| test_key(name.get_ref()) == key) else {
                let (name, list) = (&exercise.name, exercise.file.path.display());
                let cause =
                    format!("{name} has no test {:?}; {list} lists them", entry.test.get_ref());
                return Err(file.mistake(entry.test.span(), cause));
            };
            let test = test.get_ref().clone();
            if overrides.withdrawn.iter().any(|w| w.exercise == exercise.name && w.test == test) {
                return Err(file.mistake(entry.test.span(), "this test is already withdrawn above"));
            }
            let (exercise, reason) = (exercise.name.clone(), reason(&entry.reason)?);
            overrides.withdrawn.push(Withdrawn { exercise, test, reason });
        }
        Ok(overrides)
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

/// A test goes by the name of its function or by the name in the reports.
fn test_key(name: &str) -> String {
    name.trim().to_lowercase().replace('_', " ")
}

/// A mark may be typed in quotes, which allows a decimal comma.
fn mark(value: &Value) -> Option<Mark> {
    match value {
        Value::String(text) => number::parse(text),
        _ => value.clone().try_into().ok(),
    }
}

/// A number may be typed without quotes.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().nfkc().collect())
}

/// Finds a student by id or by the platform's number. A name is not enough: two can share it.
fn find_student<'a>(students: &[&'a Student], ids: &[String], id: &str) -> Result<&'a Student> {
    let matching = |test: &dyn Fn(&Student, &str) -> bool| -> Vec<&'a Student> {
        students.iter().zip(ids).filter(|(s, id)| test(s, id)).map(|(s, _)| *s).collect()
    };
    let found = matching(&|student, own| own == id || student.platform_id.as_deref() == Some(id));
    if let [student] = found[..] {
        return Ok(student);
    }
    if let Some(student) = found.iter().find(|student| student.id == id) {
        return Ok(student);
    }
    let wanted = id.to_lowercase();
    let alike = matching(&|student, own| {
        let name = student.name.as_deref().unwrap_or_default();
        format!("{own} {name}").to_lowercase().contains(&wanted)
    });
    let alike: Vec<_> = alike.iter().take(5).map(|student| format!("{:?}", student.id)).collect();
    if alike.is_empty() {
        bail!("no submission has the id {id:?}; ids are in the first column of grades.csv");
    }
    bail!("no submission has the id {id:?}; did you mean {}?", alike.join(" or "))
}
