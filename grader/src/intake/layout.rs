//! Tells one submission from a class, and one platform from another, by names alone.

use super::course_names::{CourseNames, PROGRAM_FOLDERS};
use super::download::{Download, Kind};
use super::walk::{Entry, Next};
use super::{gradescope, limits, platforms};
use crate::names;
use crate::report::Platform;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// How many wrapping folders may lie around a class.
const MAX_WRAPPERS: usize = 4;
/// How deep the names go that tell what an entry is: `exercises/02_queens/src`.
const TELLING_DEPTH: usize = 3;

pub enum Layout {
    /// One submission, with the folders beside its work that hold none.
    Single {
        beside: Vec<String>,
    },
    Class(Top),
}

/// What lies at the top of a download.
pub struct Top {
    pub download: Download,
    pub platform: Option<Platform>,
    pub entries: BTreeMap<String, Item>,
}

#[derive(Default)]
pub struct Item {
    pub is_folder: bool,
    pub shape: Shape,
}

/// What an entry at the top is. Each path in it suggests a shape, and the latest in this list wins.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    #[default]
    NoWork,
    /// It is an archive, or holds one.
    Archive,
    /// A folder with a `results.json`. It is the instructor's, unless an archive in it has source.
    Results,
    /// A folder with Rust files, which could be modules.
    Rust,
    /// A folder with Rust files under its `src`.
    Crate,
    /// A folder or an archive that is named after an exercise.
    Exercise,
    /// A spreadsheet or the like, or cargo's `target`.
    Stray,
    /// A folder that holds exercise folders, or `exercises`.
    Whole,
    /// A Rust file, a crate's `src`, or `exercises` itself.
    Part,
}

pub fn find(download: &Download, course: &CourseNames) -> Result<Layout> {
    if download.kind == Kind::File {
        return Ok(Layout::Single { beside: Vec::new() });
    }
    let top = Top::survey(download.clone(), course)?;
    if let Some(class) = top.unwrapped(course, download.kind, MAX_WRAPPERS)? {
        return Ok(Layout::Class(class));
    }
    // In a folder, even a lone entry is a student. In an archive it is a wrapper.
    let is_wrapped = download.kind != Kind::Folder && top.students().count() <= 1;
    if top.platform.is_none() && (top.is_submission(course) || is_wrapped) {
        let is_beside = |(name, item): &(&String, &Item)| {
            item.is_folder && item.shape == Shape::NoWork && !is_course_folder(name, course)
        };
        let beside = top.students().filter(is_beside).map(|(name, _)| name.clone()).collect();
        return Ok(Layout::Single { beside });
    }
    ensure!(top.students().count() > 0, "it holds no submission; wanted {}", course.wanted);
    Ok(Layout::Class(top))
}

impl Top {
    fn survey(download: Download, course: &CourseNames) -> Result<Top> {
        let mut entries = BTreeMap::<String, Item>::new();
        download.walk(&mut |path, entry| {
            let (name, inner) = (&path[0], &path[1..]);
            if names::is_hidden(name) && platforms::moodle(name).is_none() {
                return Ok(Next::Skip);
            }
            ensure!(entries.len() <= limits::STUDENTS, "it has over {} entries", limits::STUDENTS);
            let item = entries.entry(name.clone()).or_default();
            let is_folder = matches!(entry, Entry::Folder);
            item.is_folder |= is_folder || !inner.is_empty();
            if course.is_passed_over(inner, is_folder) {
                item.shape = item.shape.max(shape(&path[..1], true, course));
                return Ok(Next::Skip);
            }
            item.shape = item.shape.max(shape(path, is_folder, course));
            let is_known = item.shape >= Shape::Rust && path.len() >= TELLING_DEPTH;
            Ok(if is_known { Next::Skip } else { Next::Enter })
        })?;
        let mut class = Top { download, platform: None, entries };
        class.platform = class.platform();
        Ok(class)
    }

    fn platform(&self) -> Option<Platform> {
        let names = || self.students().map(|(name, _)| name.as_str());
        if names().any(|name| platforms::moodle(name).is_some()) {
            Some(Platform::Moodle)
        } else if self.entries.contains_key(gradescope::METADATA)
            && names().any(gradescope::is_submission)
        {
            Some(Platform::Gradescope)
        } else {
            // Canvas has no word of its own in its names, so most entries have to fit.
            let canvas = platforms::Canvas::new(names(), &|_| None);
            let uploads: Vec<_> = names().filter_map(|name| canvas.owner(name)).collect();
            let has_parts = self.students().any(|(_, item)| item.is_folder && item.is_part());
            let is_canvas = !uploads.is_empty()
                && !has_parts
                && 2 * uploads.len() >= names().count()
                && platforms::has_one_name_for_each_id(&uploads);
            is_canvas.then_some(Platform::Canvas)
        }
    }

    /// The class inside this one's only entry, if it holds one.
    fn unwrapped(
        &self,
        course: &CourseNames,
        outermost: Kind,
        wrappers: usize,
    ) -> Result<Option<Top>> {
        let students: Vec<_> = self.students().take(2).collect();
        let [(name, item)] = students[..] else { return Ok(None) };
        if wrappers == 0 || self.platform.is_some() || self.is_submission(course) {
            return Ok(None);
        }
        let inner = if item.is_folder {
            Top::survey(self.download.inside(name), course)?
        } else {
            // An archive that cannot be read is reported as that student's.
            match self.download.archive(name).map(|archive| Top::survey(archive, course)) {
                Some(Ok(class)) => class,
                _ => return Ok(None),
            }
        };
        // Two copies, or a folder for each exercise, may be the work of a class's only student.
        let has_students = match outermost {
            Kind::Folder => inner.count(&[Shape::Whole, Shape::Archive]) > 2,
            _ => inner.holders(course) > 1,
        };
        if inner.platform.is_some() || (has_students && !inner.is_submission(course)) {
            return Ok(Some(inner));
        }
        inner.unwrapped(course, outermost, wrappers - 1)
    }

    /// Whether the entries are the parts of one student's work, and not students.
    fn is_submission(&self, course: &CourseNames) -> bool {
        let parts = || self.students().filter(|(_, item)| item.is_part());
        let exercises = parts().filter(|(name, _)| course.named(name).is_some()).count();
        let has_manifest = self.entries.keys().any(|name| name.eq_ignore_ascii_case("Cargo.toml"));
        let is_project = has_manifest && parts().any(|(_, item)| item.is_folder);
        // Beside a lib.rs, folders of Rust files are its modules.
        let is_library = self.entries.contains_key("lib.rs")
            && self.count(&[Shape::Whole, Shape::Crate, Shape::Archive]) == 0;
        parts().count() > 0 && (is_project || is_library || self.holders(course) <= exercises)
    }

    /// How many entries could each be a whole submission.
    fn holders(&self, course: &CourseNames) -> usize {
        let is_holder = |(name, item): &(&String, &Item)| match item.shape {
            Shape::Archive | Shape::Rust | Shape::Crate => !is_course_folder(name, course),
            shape => shape == Shape::Whole,
        };
        self.students().filter(is_holder).count()
    }

    fn count(&self, shapes: &[Shape]) -> usize {
        self.entries.values().filter(|item| shapes.contains(&item.shape)).count()
    }

    fn students(&self) -> impl Iterator<Item = (&String, &Item)> {
        self.entries.iter().filter(|(_, item)| !item.is_stray())
    }
}

impl Item {
    /// Whether it is what lies at the top of a submission.
    fn is_part(&self) -> bool {
        matches!(self.shape, Shape::Exercise | Shape::Part)
    }

    /// Whether it looks like the instructor's own.
    pub fn is_stray(&self) -> bool {
        matches!(self.shape, Shape::Results | Shape::Stray)
    }
}

/// The shape that one path suggests for the entry that it starts with.
fn shape(path: &[String], is_folder: bool, course: &CourseNames) -> Shape {
    let (top, last) = (&path[0], &path[path.len() - 1]);
    let child = path.get(1).map_or("", String::as_str);
    let is_called = |name: &str| top.eq_ignore_ascii_case(name);
    let is_rust = !is_folder && names::rust_stem(last).is_some();
    let is_archive = !is_folder && names::archive(last).is_some();
    let is_file = !is_folder && path.len() == 1;
    let has_folder = is_folder || path.len() > 2;
    if is_rust && (is_file || (is_called("src") && path.len() == 2))
        || (is_called("exercises") && has_folder && course.named(child).is_some())
    {
        Shape::Part
    } else if has_folder && course.leads_to_work(child) {
        Shape::Whole
    } else if (is_file && is_instructors(top))
        || (is_called("target") && names::is_any(child, &["CACHEDIR.TAG", "debug", "release"]))
    {
        Shape::Stray
    } else if (!is_file || is_archive) && course.named(top).is_some() {
        Shape::Exercise
    } else if is_rust {
        if child.eq_ignore_ascii_case("src") { Shape::Crate } else { Shape::Rust }
    } else if child == "results.json" && platforms::moodle(top).is_none() {
        Shape::Results
    } else if is_archive {
        Shape::Archive
    } else {
        Shape::NoWork
    }
}

fn is_instructors(file: &str) -> bool {
    const ENDINGS: [&str; 9] =
        [".csv", ".tsv", ".xls", ".xlsx", ".ods", ".json", ".toml", ".yml", ".lock"];
    let is_upload = platforms::moodle(file).is_some() || platforms::is_canvas(file);
    let is_data = ENDINGS.iter().any(|ending| names::without(file, ending).is_some());
    !is_upload && (is_data || names::is_any(file, &["README", "README.md", "README.txt"]))
}

fn is_course_folder(name: &str, course: &CourseNames) -> bool {
    course.is_other_folder(name) || names::is_any(name, &PROGRAM_FOLDERS)
}
