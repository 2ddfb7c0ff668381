//! Tells the student what an update does.

use super::merge::Merged;
use super::plan::{Left, Plan};
use super::record::Record;
use super::{MANIFEST, is_bookkeeping, is_in, is_merged, read, split, text};
use crate::course::given;
use crate::student::PROGRAM;
use crate::text::{count, harmless};
use similar::TextDiff;
use std::collections::BTreeMap;
use std::time::Duration;

const MOST_LINES_OF_DIFF: usize = 200;

pub fn report(old: &Record, new: &Merged, plan: &Plan) -> String {
    let exercises = new.given.exercises();
    let mut parts = BTreeMap::<_, [usize; 3]>::new();
    for (path, content) in plan.changes.iter().filter(|(path, _)| !is_bookkeeping(path)) {
        let part = match split(path) {
            Some((name, _)) if exercises.contains(name) || old.exercises.contains(name) => name,
            _ if is_in(path, "book") => "the book",
            _ => "the tools",
        };
        let kind = if content.is_none() { 2 } else { usize::from(old.root.join(path).exists()) };
        parts.entry(part).or_default()[kind] += 1;
    }
    let mut rows = BTreeMap::new();
    for (part, counts) in parts {
        let counts = counts.into_iter().zip(["added", "replaced", "removed"]).filter(|c| c.0 > 0);
        let counts: Vec<_> = counts.map(|(n, how)| format!("{} {how}", count(n, "file"))).collect();
        let what = match (old.exercises.contains(part), exercises.contains(part)) {
            (false, true) => "new".into(),
            (true, false) => "no longer in the course".into(),
            _ => counts.join(", "),
        };
        rows.insert(part, what);
    }
    rows.extend(new.kept.iter().map(|name| (name.as_str(), "stays; not in this handout".into())));
    let width = rows.keys().map(|part| part.len()).max().unwrap_or_default();
    let mut report: String =
        rows.iter().map(|(part, what)| format!("  {part:width$}  {what}\n")).collect();

    for (path, why) in &plan.left {
        report += &format!("\n{}\n", left(old, new, path, why));
    }
    if plan.left.keys().any(|path| is_in(path, "grader") || is_in(path, "exercises/kit")) {
        report += "\nIf the tools no longer build, use the new handout's: in its folder, run\n\
                   `cargo grader` with `--course YOUR_FOLDER`.\n";
    }
    let is_edited = read(&old.root, MANIFEST).is_some_and(|now| !old.is_unedited(MANIFEST, &now));
    if is_edited && plan.changes.contains_key(MANIFEST) && old.presumed.is_empty() {
        report += &format!("\n{MANIFEST} now names every exercise. Your own lines in it stay.\n");
    }
    if plan.changes.keys().any(|path| old.presumed.contains(path) && !is_merged(path)) {
        report += "\nYour old handout did not record its book or tools, so they are \
                   replaced.\nIf you edited one of those, your copy is in the backup.\n";
    }
    report.lines().map(|line| harmless(line) + "\n").collect()
}

fn left(old: &Record, new: &Merged, path: &str, why: &Left) -> String {
    match why {
        Left::Withdrawn => format!("{path} stays, as you edited it. The course no longer has it."),
        Left::Behind(place) => format!("{path} is not updated: {place} is a link, or in the way."),
        Left::Edited if old.work_of(path).is_some() => {
            let stub = given::stored(&path["exercises/".len()..]);
            let change = match old.original(path) {
                Some(before) => {
                    format!("Its stub has changed, like this:\n{}", diff(&before, &new.files[path]))
                }
                None => "Its stub may have changed.\n".into(),
            };
            format!("{path} stays, as it is your work. {change}The whole new stub is {stub}")
        }
        Left::Edited if given::file_of(path).is_some() => format!(
            "{path} stays, as you edited it, but the handout has a newer one.\n\
             Grading uses that. `{PROGRAM} reset --given` takes it, and keeps yours in .backups"
        ),
        Left::Edited => format!(
            "{path} stays, as you edited it, but the handout has a newer one.\n\
             To take that, move yours away and update again."
        ),
    }
}

fn diff(before: &[u8], after: &[u8]) -> String {
    let (before, after) = (text(before), text(after));
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(&before, &after);
    let diff = diff.unified_diff().context_radius(2).to_string();
    let mut lines = diff.lines().map(|line| format!("    {line}\n"));
    let shown: String = lines.by_ref().take(MOST_LINES_OF_DIFF).collect();
    shown + if lines.next().is_some() { "    ...\n" } else { "" }
}
