//! Finds work that was copied, and answers that are held as data. It reads tokens and compiles
//! nothing. All that it gives is flags for staff.

mod answer;
mod course_code;
mod earlier;
mod flags;
mod groups;
mod pieces;
mod tables;

pub use earlier::read_earlier;

use crate::course::{Course, Exercise};
use crate::report::{CopyGroup, Other, Report, SubmissionReport};
use crate::source::Source;
use crate::submission::Submission;
use answer::{Answer, Reader};
use course_code::HandoutFile;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

#[derive(Clone, Copy)]
enum Author<'a> {
    /// By the place in the class.
    Student(usize),
    Other(&'a str),
}

struct Entry<'a> {
    author: Author<'a>,
    source: &'a Source,
    answer: &'a Answer<'a>,
}

/// `class` is in the order of the report's submissions.
pub fn flag(course: &Course, class: &[Submission], earlier: &[Submission], report: &mut Report) {
    let (handout, printed) = (course_code::handout(course), course_code::printed(course));
    for exercise in &course.exercises {
        let name = &exercise.name;
        let solution = Source::read(&course.solution_folder(exercise).join("src")).ok();
        let mut sources =
            Vec::from_iter(solution.iter().map(|s| (Author::Other("the solution"), s)));
        let students = class.iter().enumerate().map(|(index, one)| (Author::Student(index), one));
        let earlier = earlier.iter().map(|one| (Author::Other(&one.student.id), one));
        let people = students.chain(earlier);
        sources.extend(people.filter_map(|(author, one)| Some((author, one.source(name)?))));

        let reader = Reader::new(exercise, &handout, &printed);
        let different: HashSet<_> = sources.iter().map(|(_, source)| *source).collect();
        let answers: HashMap<_, _> =
            different.into_par_iter().map(|source| (source, reader.read(source))).collect();
        let entry = |(author, source)| Entry { author, source, answer: &answers[source] };
        let entries: Vec<_> = sources.into_iter().map(entry).collect();

        let class = &mut report.submissions;
        report.copies.extend(same_code(exercise, &entries, class));
        report.copies.extend(pasted(exercise, &entries, &handout, class));
        tables(exercise, &entries, solution.as_ref().map(|source| &answers[source]), class);
    }
    report.copies.sort_by_key(|group| Reverse((group.shared_mistake, group.students.len())));
}

fn same_code(
    exercise: &Exercise,
    entries: &[Entry],
    class: &mut [SubmissionReport],
) -> Vec<CopyGroup> {
    let own: Vec<_> = entries.iter().map(|entry| &entry.answer.own[..]).collect();
    let flag = |group: Vec<usize>| {
        let (mut members, mut others) = (Vec::new(), Vec::new());
        for entry in group.iter().map(|&index| &entries[index]) {
            match entry.author {
                Author::Student(index) => members.push(index),
                Author::Other(label) => {
                    others.push(Other { label: label.into(), code: entry.source.text() })
                }
            }
        }
        let shapes: HashSet<_> = group.iter().map(|&index| groups::shape(own[index])).collect();
        let likeness =
            if shapes.len() == 1 { "The same code as" } else { "The same code, or nearly, as" };
        flags::same_code(class, &exercise.name, &members, others, likeness)
    };
    groups::of(&own).into_iter().filter(|group| group.len() > 1).filter_map(flag).collect()
}

fn pasted(
    exercise: &Exercise,
    entries: &[Entry],
    handout: &[HandoutFile],
    class: &mut [SubmissionReport],
) -> Vec<CopyGroup> {
    let mut takers = BTreeMap::<usize, Vec<usize>>::new();
    for (student, answer) in students(entries) {
        answer.pasted.iter().for_each(|&file| takers.entry(file).or_default().push(student));
    }
    let flag = |(file, members): (usize, Vec<usize>)| {
        let HandoutFile { path, text, .. } = &handout[file];
        let file = Other { label: format!("the handout's {path}"), code: text.clone() };
        flags::pasted(class, &exercise.name, &members, file)
    };
    takers.into_iter().map(flag).collect()
}

fn tables(
    exercise: &Exercise,
    entries: &[Entry],
    solution: Option<&Answer>,
    class: &mut [SubmissionReport],
) {
    // Where the solution has a table, the exercise calls for one.
    let allowed = |name| solution.and_then(|answer| answer.tables.get(name)).map_or(0, |n| 2 * n);
    for (student, answer) in students(entries) {
        let tables = answer.tables.iter().filter(|(name, size)| **size > allowed(**name));
        let (functions, sizes): (Vec<&str>, Vec<usize>) = tables.map(|(f, n)| (*f, *n)).unzip();
        if let Some(size) = sizes.into_iter().max() {
            class[student].flags.push(flags::table(&exercise.name, &functions, size));
        }
    }
}

fn students<'a>(entries: &'a [Entry]) -> impl Iterator<Item = (usize, &'a Answer<'a>)> {
    entries.iter().filter_map(|entry| match entry.author {
        Author::Student(index) => Some((index, entry.answer)),
        Author::Other(_) => None,
    })
}
