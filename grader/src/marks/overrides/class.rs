//! The students that an overrides file may name.

use crate::report::Student;
use anyhow::{Result, bail};
use unicode_normalization::UnicodeNormalization;

pub struct Class<'a> {
    students: &'a [&'a Student],
    ids: Vec<String>,
}

impl<'a> Class<'a> {
    pub fn new(students: &'a [&'a Student]) -> Class<'a> {
        Class {
            students,
            ids: students.iter().map(|student| student.id.nfkc().collect()).collect(),
        }
    }

    /// Two ids may differ only in a space at the end, or in how an accent is stored.
    pub fn exactly(&self, id: &str) -> Option<&'a Student> {
        self.students.iter().copied().find(|student| student.id == id)
    }

    /// Finds a student by id or by the platform's number. A name is not enough: two can share it.
    pub fn find(&self, id: &str) -> Result<&'a Student> {
        let Class { students, ids } = self;
        let matching = |test: &dyn Fn(&Student, &str) -> bool| -> Vec<&'a Student> {
            students.iter().zip(ids).filter(|(s, id)| test(s, id)).map(|(s, _)| *s).collect()
        };
        let found =
            matching(&|student, own| own == id || student.platform_id.as_deref() == Some(id));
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
        let alike: Vec<_> =
            alike.iter().take(5).map(|student| format!("{:?}", student.id)).collect();
        if alike.is_empty() {
            bail!(
                "no submission has the id {id:?}; ids are in the first column of grades.csv. \
             For a student with no upload, give --gradebook and their number there"
            );
        }
        bail!("no submission has the id {id:?}; did you mean {}?", alike.join(" or "))
    }
}
