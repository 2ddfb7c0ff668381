//! The class's code as JPlag, Dolos and MOSS take it: for each exercise, one file for each answer.

use super::{OutFolder, SOURCES, names};
use crate::course::Course;
use crate::source::Source;
use crate::submission::Submission;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::io::Write;

impl OutFolder {
    pub fn add_sources(
        &mut self,
        course: &Course,
        class: &[Submission],
        earlier: &[Submission],
    ) -> Result<()> {
        // A team's members have one answer, which would be the closest match of all.
        let mut teams = HashSet::new();
        let class = named(class.iter().filter(|one| teams.insert(one.student.team())), "class");
        let earlier = named(earlier.iter(), "others");
        let own: Vec<_> = (course.exercises.iter())
            .map(|exercise| {
                let folders = [exercise.folder.clone(), course.solution_folder(exercise)];
                folders.map(|folder| Source::read(&folder.join("src")).ok())
            })
            .collect();

        let (mut paths, mut sources) = (Vec::new(), Vec::new());
        for (exercise, [stub, solution]) in course.exercises.iter().zip(&own) {
            let ours = [("base/stub", stub.as_ref()), ("others/the-solution", solution.as_ref())];
            let theirs = class.iter().chain(&earlier);
            let theirs = theirs.map(|(name, one)| (name.as_str(), one.source(&exercise.name)));
            for (name, source) in ours.into_iter().chain(theirs) {
                let Some(source) = source else { continue };
                paths.push(format!("{SOURCES}/{}/{name}.rs", exercise.name));
                sources.push(source);
            }
        }
        (self.store.check_free(&paths)).with_context(|| {
            format!("cannot write the results to {}", self.store.folder.display())
        })?;
        for (path, source) in paths.iter().zip(sources) {
            self.store.stage(path, |out| Ok(out.write_all(source.text().as_bytes())?))?;
        }
        self.has_sources = true;
        Ok(())
    }
}

/// Each with its file's path in `folder`, less the ending.
fn named<'a>(
    submissions: impl Iterator<Item = &'a Submission>,
    folder: &str,
) -> Vec<(String, &'a Submission)> {
    let submissions: Vec<_> = submissions.collect();
    // Two earlier downloads can have one name, and then one id twice.
    let mut taken = HashSet::from(["the-solution".to_owned()]);
    let unique = |one: &&Submission| {
        let mut id = one.student.id.replace('/', "-");
        while !taken.insert(id.clone()) {
            id.push('_');
        }
        id
    };
    let ids: Vec<_> = submissions.iter().map(unique).collect();
    let stems = names::file_stems(&ids.iter().map(String::as_str).collect::<Vec<_>>());
    stems.iter().map(|stem| format!("{folder}/{stem}")).zip(submissions).collect()
}
