//! Generates a class from the course's solutions and catalogues. No two sources are the same.

use grader::Expect;
use grader_core::course::{Course, Exercise};
use std::fs;
use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mix {
    /// In every ten students, one has a compile error, one an endless loop, and one a wrong
    /// answer in each of three exercises.
    Mixed,
    AllCorrect,
}

pub fn name(student: usize) -> String {
    format!("student-{student:04}")
}

pub fn write(course: &Course, folder: &Path, students: usize, mix: Mix) {
    let mut random = fastrand::Rng::with_seed(8);
    for (place, exercise) in course.exercises.iter().enumerate() {
        let (right, wrong) = answers(course, exercise);
        for student in 0..students {
            // The exercise that goes wrong moves on from one ten to the next.
            let turn = |offset| (student / 10 * 2 + offset) % course.exercises.len() == place;
            let correct = &right[student % right.len()];
            let defined = exercise.functions().filter(|f| correct.contains(&format!("pub fn {f}")));
            let function = random.choice(defined.collect::<Vec<_>>()).unwrap();
            let source = match student % 10 {
                3 if mix == Mix::Mixed && turn(0) => {
                    starting_with(correct, function, "let _: u8 = ();")
                }
                6 if mix == Mix::Mixed && turn(1) => {
                    starting_with(correct, function, "while std::hint::black_box(true) {}")
                }
                9 if mix == Mix::Mixed && (0..3).any(turn) => {
                    random.choice(&wrong).unwrap().clone()
                }
                _ => correct.clone(),
            };
            let src = folder.join(name(student)).join(&exercise.name).join("src");
            fs::create_dir_all(&src).unwrap();
            let own = format!("pub fn student_{student}() -> usize {{\n    {student}\n}}\n");
            fs::write(src.join("lib.rs"), source + &own).unwrap();
        }
    }
}

/// The correct answers in every style, and the mistakes. Those that print in their inner loops
/// are left out: they are slow on purpose, and would time nothing but themselves on both sides.
fn answers(course: &Course, exercise: &Exercise) -> (Vec<String>, Vec<String>) {
    let (mut right, mut wrong) = (Vec::new(), Vec::new());
    for claim in grader::claims(course, exercise).unwrap() {
        let source = String::from_utf8(claim.source.files["lib.rs"].clone()).unwrap();
        match claim.expect {
            _ if source.contains("println!") => {}
            Expect::Solution | Expect::FullMarks => right.push(source),
            Expect::Diagnosis { .. } => wrong.push(source),
            _ => {}
        }
    }
    (right, wrong)
}

fn starting_with(source: &str, function: &str, statement: &str) -> String {
    let start = source.find(&format!("pub fn {function}")).unwrap();
    let body = start + source[start..].find('{').unwrap() + 1;
    format!("{}{statement}{}", &source[..body], &source[body..])
}
