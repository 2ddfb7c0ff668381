//! Files find their exercise by the functions that they define.

use crate::common::*;
use crate::intake_common::*;
use grader::Submission;
use grader_core::course::Course;
use grader_core::source::Source;
use std::fs;

fn solution(exercise: &str) -> Vec<u8> {
    fs::read(repository().join("solutions").join(exercise).join("src/lib.rs")).unwrap()
}

#[test]
fn the_courses_own_folders_are_one_submission_each() {
    let course = Course::find(repository()).unwrap();
    for folder in ["exercises", "solutions"] {
        let [one] = &grader::read_class(&repository().join(folder), &course).unwrap()[..] else {
            panic!("{folder} was read as a class")
        };
        assert_eq!((one.student.id.as_str(), &one.notes[..]), (folder, &[][..]));
        for exercise in &course.exercises {
            let src = repository().join(folder).join(&exercise.name).join("src");
            let lib = &one.work.as_ref().unwrap()[&exercise.name].files["lib.rs"];
            assert_eq!(lib, &Source::read(&src).unwrap().files["lib.rs"]);
        }
    }
}

#[test]
fn any_choice_of_solutions_under_any_names_is_recognised() {
    let course = Course::find(repository()).unwrap();
    let dir = TestFolder::toy();
    let mut random = fastrand::Rng::with_seed(2);
    let mut wanted = Vec::new();
    for id in 10..70 {
        let count = random.usize(1..=course.exercises.len());
        let mut chosen = random.choose_multiple(course.exercises.iter().map(|e| &e.name), count);
        random.shuffle(&mut chosen);
        for (n, exercise) in chosen.iter().enumerate() {
            let names = [format!("lib ({n}).rs"), format!("p{n}/src/lib.rs"), format!("{n}.RS")];
            let name = random.choice(names).unwrap();
            dir.write(&format!("class/s{id}/{name}"), solution(exercise));
        }
        chosen.sort();
        wanted.push(chosen);
    }
    let class = grader::read_class(&dir.path("class"), &course).unwrap();
    assert_eq!(class.len(), wanted.len());
    for (one, wanted) in class.into_iter().zip(wanted) {
        let work = one.work.unwrap();
        assert_eq!(work.keys().collect::<Vec<_>>(), wanted);
        assert!(work.iter().all(|(name, source)| source.files["lib.rs"] == solution(name)));
    }
}

/// A made-up course's exercises with their functions. Two of them share `first` and `last`.
const COURSE: [(&str, &str); 3] = [
    ("1_lists", "first last sort reverse"),
    ("2_trees", "first last depth"),
    ("3_sums", "add total mean"),
];

/// A file that defines these functions.
fn defining(functions: &str) -> Vec<u8> {
    functions.split(' ').flat_map(|name| format!("pub fn {name}() {{}}\n").into_bytes()).collect()
}

/// Reads one upload for the made-up course, with `set` as the exercises that are set.
fn read(set: &str, files: Files) -> Submission {
    let dir = TestFolder::toy();
    let toy = dir.read(&format!("course/exercises/{TOY}/exercise.toml"));
    let (settings, _) = toy.split_once("[hints]").unwrap();
    for (name, functions) in COURSE {
        let hints: String = functions.split(' ').flat_map(|name| [name, " = []\n"]).collect();
        let folder = format!("course/exercises/{name}");
        dir.write(&format!("{folder}/exercise.toml"), format!("{settings}[hints]\n{hints}"));
        dir.write(&format!("{folder}/Cargo.toml"), format!("package.name = {:?}", &name[2..]));
    }
    let file = "course/exercises/course.toml";
    dir.write(file, format!("{}\nset = {:?}", dir.read(file), Vec::from_iter(set.split(' '))));
    lay_out(&dir, "upload", files);
    grader::read_submission(&dir.path("upload"), &Course::find(&dir.path("course")).unwrap())
}

#[track_caller]
fn exercises(files: Files) -> Vec<String> {
    read("1 2 3", files).work.unwrap().into_keys().collect()
}

#[test]
fn a_syntax_error_does_not_hide_a_file() {
    assert_eq!(exercises(&[("a.rs", b"pub fn depth(tree: &[usize] { \"")]), ["2_trees"]);
}

#[test]
fn functions_that_two_exercises_share_need_the_files_name() {
    let shared = defining("first last");
    assert_eq!(exercises(&[("my_trees-2.rs", &shared)]), ["2_trees"]);
    assert_has(read("1 2 3", &[("a.rs", &shared)]).work.unwrap_err(), "1_lists and 2_trees");
}

#[test]
fn a_helper_copied_from_another_exercise_is_not_a_second_copy() {
    let (trees, sums) = (defining("first last depth add total mean"), defining("add total mean"));
    assert_eq!(exercises(&[("2_trees/src/lib.rs", &trees)]), ["2_trees"]);
    let work = read("1 2 3", &[("a.rs", &trees), ("b.rs", &sums)]).work.unwrap();
    assert_eq!(work["2_trees"].files["lib.rs"], trees);
    assert_eq!(work["3_sums"].files["lib.rs"], sums);
}

#[test]
fn a_module_written_in_place_does_not_take_in_the_file_of_its_name() {
    let files: Files =
        &[("a.rs", b"mod sums {}\npub fn depth() {}"), ("sums.rs", &defining("add"))];
    assert_eq!(exercises(files), ["2_trees", "3_sums"]);
}

#[test]
fn a_library_in_another_exercises_folder_goes_by_its_functions() {
    assert_eq!(exercises(&[("2_trees/src/lib.rs", &defining("first last sort"))]), ["1_lists"]);
    assert_eq!(exercises(&[("trees/lib.rs", &defining("add"))]), ["3_sums"]);
}

#[test]
fn work_that_is_not_set_is_left_out() {
    let (lists, trees) = (defining("first last sort"), defining("first last depth"));
    let both = read("2", &[("a.rs", &lists), ("b.rs", &trees)]);
    assert_eq!(both.work.unwrap().into_keys().collect::<Vec<_>>(), ["2_trees"]);
    assert_has(read("2", &[("a.rs", &lists)]).work.unwrap_err(), "1_lists, which is not set");
}

#[test]
fn a_file_that_may_have_been_meant_for_an_absent_exercise_is_noted() {
    let files: Files =
        &[("a.rs", &defining("depth")), ("b.rs", &defining("sum")), ("lists.pdf", b"")];
    let notes = read("1 2 3", files).notes.join("\n");
    assert_has(&notes, "1_lists counts as absent: lists.pdf");
    assert_has(&notes, "left out b.rs");
}
