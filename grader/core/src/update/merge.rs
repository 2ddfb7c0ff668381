//! Works out what one handout would hold if it had the new exercises and the earlier ones.

use super::handout::Handout;
use super::record::Record;
use super::{Files, LOCK_FILE, MANIFEST, earlier, is_bookkeeping, is_in, is_merged};
use super::{read, split, text};
use crate::course::given::{self, Given};
use crate::course::{COURSE_FILE, names, runner, version};
use anyhow::{Context, Result, ensure};
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

pub struct Merged {
    pub files: Files,
    /// The earlier exercises that stay, though the new handout lacks them.
    pub kept: Vec<String>,
    /// It also lists a few files of which no original is left. They stay as they are.
    pub given: Given,
}

/// Refuses a handout that cannot follow the old one.
pub fn check(old: &Record, new: &Handout) -> Result<()> {
    let title = |file: &[u8]| Some(table(file)?.get("title")?.as_str()?.to_owned());
    let theirs = title(&new.files[COURSE_FILE]).context("its course.toml has no title")?;
    let ours = read(&old.root, COURSE_FILE).and_then(|file| title(&file));
    if let Some(ours) = ours {
        ensure!(
            ours == theirs,
            "it is of another course: {theirs:?}, not {ours:?}.\n\
             If the course was only renamed, write the new `title` in your {COURSE_FILE}"
        );
    }

    // Next week's handout may well have been written before this week's correction.
    let changes = |folder: &str| {
        let mut files = new.files.iter().filter(|(path, _)| is_in(path, folder));
        files.any(|(path, content)| !old.given.holds_path(path, content))
    };
    let adds_one = new.version.exercises.keys().any(|name| !old.exercises.contains(name));
    let undoes_exercise = new.version.exercises.iter().any(|(name, new)| {
        let old = old.version.exercises.get(name);
        old.is_some_and(|old| old.version != new.version && old.changed > new.changed)
            && (!adds_one || changes(&format!("exercises/{name}")))
    });
    let changes_tools = changes("grader") || changes("exercises/kit/src");
    ensure!(
        !(undoes_exercise || changes_tools && old.version.changed() > new.version.changed()),
        "it is version {}, which is older than your {}. Ask your instructor for the latest",
        new.version.version,
        old.version.version
    );
    Ok(())
}

pub fn merge(old: &Record, new: &Handout) -> Result<Merged> {
    let mut files = new.files.clone();
    files.retain(|path, _| !is_in(path, given::STORE));
    let mut exercises = Vec::new();
    for name in new.given.exercises() {
        let package = files.get(&format!("exercises/{name}/Cargo.toml")).and_then(|f| package(f));
        exercises.push((name.to_owned(), package.with_context(|| format!("{name} is damaged"))?));
    }
    let mut kept = Vec::new();
    for name in &old.exercises {
        let path = format!("exercises/{name}/Cargo.toml");
        let manifest = old.original(&path).or_else(|| read(&old.root, &path));
        let Some(package) = manifest.and_then(|file| package(&file)) else { continue };
        // Cargo takes no two packages of one name, as when an exercise gets another number.
        let is_replaced = exercises.iter().any(|new| new.0 == *name || new.1 == package);
        if !is_replaced && (!new.version.whole_course || old.is_begun(name)?) {
            kept.push(name.clone());
            exercises.push((name.clone(), package));
        }
    }
    exercises.sort();

    let mut given = Given::default();
    let mut version = new.version.clone();
    if !kept.is_empty() {
        // They may read any file beside the exercises, such as a fixture.
        let stays = |path: &str| match split(path) {
            Some(("kit" | "support", _)) => false,
            Some((name, _)) if old.exercises.contains(name) => kept.iter().any(|kept| kept == name),
            _ => is_in(path, "exercises"),
        };
        given.adopt(&old.given, stays);
        for path in old.paths().filter(|path| stays(path) && !new.files.contains_key(path)) {
            files.extend(old.original(&path).map(|content| (path, content)));
        }
        earlier::keep_support(old, &kept, &mut files)?;
        files.extend(runner::files(&exercises));
        files.extend(lock_file(old, new).map(|merged| (LOCK_FILE.into(), merged.into())));
        files.extend(readme(old, new, &kept).map(|merged| ("README.md".into(), merged.into())));
        for name in &kept {
            version
                .exercises
                .extend(old.version.exercises.get(name).map(|o| (name.clone(), o.clone())));
            given.opt_levels.extend(old.given.opt_levels.get(name).map(|&o| (name.clone(), o)));
        }
    }
    files.insert(COURSE_FILE.into(), course_file(old, new, &exercises, &kept)?);
    files.insert(MANIFEST.into(), manifest(old, new, &exercises)?.into());

    given.opt_levels.extend(new.given.opt_levels.clone());
    // The list has the handout's own manifest, so that the student's lines count as an edit again.
    let is_theirs = read(&old.root, MANIFEST).is_some_and(|f| !old.is_unedited(MANIFEST, &f));
    for (path, content) in files.clone() {
        if path == MANIFEST && is_theirs {
            given.add_path(&path, &new.files[MANIFEST]);
        } else if !is_bookkeeping(&path) && (path == MANIFEST || !is_merged(&path)) {
            given.add_path(&path, &content);
            files.extend(given::file_of(&path).map(|f| (given::stored(f), content)));
        }
    }
    // A copy of the handout that lost its hidden files takes none of the student's away.
    given
        .adopt(&old.given, |path| !files.contains_key(path) && new.given.others.contains_key(path));
    files.insert(given::LIST.into(), given.to_text()?.into());
    files.insert(version::FILE.into(), version.to_text()?.into());
    Ok(Merged { files, kept, given })
}

fn table(content: &[u8]) -> Option<Table> {
    text(content).parse().ok()
}

fn package(manifest: &[u8]) -> Option<String> {
    Some(table(manifest)?.get("package")?.get("name")?.as_str()?.to_owned())
}

/// The entries of the list `key` in `old` whose names are not in `new`, and then those in `new`.
fn union(old: &Table, new: &Table, key: &str) -> Vec<Value> {
    let list = |of: &Table| of.get(key).and_then(Value::as_array).cloned().unwrap_or_default();
    let (mut old, new) = (list(old), list(new));
    old.retain(|old| !new.iter().any(|new| new.get("name") == old.get("name")));
    [old, new].concat()
}

/// Keeps the versions of what only the earlier exercises use. Cargo drops what nothing uses.
fn lock_file(old: &Record, new: &Handout) -> Option<String> {
    let (old, mut new) = (table(&read(&old.root, LOCK_FILE)?)?, table(new.files.get(LOCK_FILE)?)?);
    new.insert("package".into(), union(&old, &new, "package").into());
    toml::to_string(&new).ok()
}

/// Keeps the earlier exercises' rows in the table.
fn readme(old: &Record, new: &Handout, kept: &[String]) -> Option<String> {
    const ROW: &str = "| `exercises/";
    let (old, new) = (text(&read(&old.root, "README.md")?), text(new.files.get("README.md")?));
    let is_kept = |row: &&str| kept.iter().any(|name| row.starts_with(&format!("{ROW}{name}/")));
    let mut lines: Vec<_> = new.lines().collect();
    let first = lines.iter().position(|line| line.starts_with(ROW))?;
    lines.splice(first..first, old.lines().filter(is_kept));
    let rows = lines[first..].iter().take_while(|line| line.starts_with(ROW)).count();
    lines[first..first + rows].sort();
    Some(lines.join("\n") + "\n")
}

/// Keeps the earlier assignments, and the student's own choice of what is set.
fn course_file(
    old: &Record,
    new: &Handout,
    exercises: &[(String, String)],
    kept: &[String],
) -> Result<Vec<u8>> {
    let content = &new.files[COURSE_FILE];
    let theirs = table(content).context("its course.toml is damaged")?;
    let current = read(&old.root, COURSE_FILE).unwrap_or_default();
    let ours = table(&current).unwrap_or_default();
    let is_there =
        |name: &str| exercises.iter().any(|(n, crate_)| names::answers_to(n, crate_, name));

    let mut merged = theirs.clone();
    let mut assignments = union(&ours, &theirs, "assignment");
    assignments.retain(|assignment| {
        let weights = assignment.get("weights").and_then(Value::as_table);
        weights.is_some_and(|weights| weights.keys().all(|name| is_there(name)))
    });
    if !assignments.is_empty() && (!kept.is_empty() || !new.version.whole_course) {
        merged.insert("assignment".into(), assignments.into());
    }
    if let Some(set) = ours.get("set").and_then(Value::as_array) {
        let set = set.iter().filter_map(Value::as_str).filter(|name| is_there(name));
        let added = new.given.exercises().into_iter().filter(|name| !old.exercises.contains(*name));
        let set: Vec<_> = set.chain(added).collect();
        merged.extend((!set.is_empty()).then(|| ("set".into(), set.into())));
    }
    Ok(match () {
        _ if merged == ours => current,
        _ if merged == theirs => content.clone(),
        _ => toml::to_string(&merged)?.into(),
    })
}

/// Names every exercise. If the student has edited the file, all else in it stays as it is.
fn manifest(old: &Record, new: &Handout, exercises: &[(String, String)]) -> Result<String> {
    let theirs: DocumentMut = text(&new.files[MANIFEST]).parse()?;
    ensure!(theirs.contains_table("workspace"), "its {MANIFEST} has no workspace");
    let current = read(&old.root, MANIFEST).unwrap_or_default();
    let ours = text(&current).parse::<DocumentMut>().ok();
    let ours = ours.filter(|ours| ours.contains_table("workspace")).unwrap_or(theirs.clone());
    let mut merged =
        if old.is_unedited(MANIFEST, &current) { theirs.clone() } else { ours.clone() };

    let was_given = |path: &str| {
        let is_exercise =
            |name: &String| path == runner::member(name) || path == format!("exercises/{name}");
        old.exercises.iter().any(is_exercise) || path == "grader" || path.contains("all_exercises")
    };
    for key in ["members", "default-members", "exclude"] {
        let list = |of: &DocumentMut| -> Vec<String> {
            let list = of["workspace"].get(key).and_then(Item::as_array).into_iter().flatten();
            list.filter_map(|path| Some(path.as_str()?.to_owned())).collect()
        };
        let members = exercises.iter().filter(|_| key == "members").map(|e| runner::member(&e.0));
        let own = list(&merged).into_iter().filter(|path| !was_given(path));
        let mut wanted = Vec::new();
        for path in members.chain(list(&theirs)).chain(own) {
            wanted.extend((!wanted.contains(&path)).then_some(path));
        }
        if wanted != list(&merged) {
            merged["workspace"][key] = runner::lines(wanted);
        }
    }

    // An exercise can have a profile of its own, and cargo warns of one whose package is not there.
    let is_there = |package: &str| exercises.iter().any(|exercise| exercise.1 == package);
    let profiles =
        |of: &DocumentMut| of.get("profile")?.get("dev")?.get("package")?.as_table().cloned();
    let of_ours = profiles(&ours).into_iter().flatten().filter(|(package, _)| is_there(package));
    for (package, profile) in profiles(&theirs).into_iter().flatten().chain(of_ours) {
        let mut place = merged.as_item_mut();
        for key in ["profile", "dev", "package"] {
            let mut table = toml_edit::Table::new();
            table.set_implicit(true);
            place = place[key].or_insert(table.into());
            ensure!(place.is_table_like(), "`{key}` in your {MANIFEST} is no table");
        }
        place[package.as_str()].or_insert(profile);
    }
    Ok(merged.to_string())
}
