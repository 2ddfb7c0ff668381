//! Tells one submission from a class, and one platform from another, by names alone.

use super::course_names::{CourseNames, PROGRAM_FOLDERS};
use super::download::{Download, Kind};
use super::walk::{Entry, Next};
use super::{gradescope, limits, names, platforms};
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
    Class(ClassEntries),
}

pub struct ClassEntries {
    pub download: Download,
    pub platform: Option<Platform>,
    pub entries: BTreeMap<String, Facts>,
}

/// What is known about an entry at the top.
#[derive(Default)]
pub struct Facts {
    pub is_folder: bool,
    /// At any depth, or the entry itself is one.
    has_rust: bool,
    has_archive: bool,
    /// Directly inside it.
    has_rust_file: bool,
    has_src: bool,
    has_exercise: bool,
    has_exercises_folder: bool,
    has_results: bool,
    has_build_output: bool,
}

pub fn find(download: &Download, course: &CourseNames) -> Result<Layout> {
    if download.kind == Kind::File {
        return Ok(Layout::Single { beside: Vec::new() });
    }
    let top = ClassEntries::survey(download.clone(), course)?;
    if let Some(class) = top.unwrapped(course, download.kind, MAX_WRAPPERS)? {
        return Ok(Layout::Class(class));
    }
    // In a folder, even a lone entry is a student. In an archive it is a wrapper.
    let is_wrapped = download.kind != Kind::Folder && top.students().count() <= 1;
    if top.platform.is_none() && (top.is_submission(course) || is_wrapped) {
        let is_beside = |(name, facts): &(&String, &Facts)| {
            facts.is_folder && !facts.has_work() && !is_course_folder(name, course)
        };
        let beside = top.students().filter(is_beside).map(|(name, _)| name.clone()).collect();
        return Ok(Layout::Single { beside });
    }
    ensure!(top.students().count() > 0, "it holds no submission; wanted {}", course.wanted());
    Ok(Layout::Class(top))
}

impl ClassEntries {
    fn survey(download: Download, course: &CourseNames) -> Result<ClassEntries> {
        let mut entries = BTreeMap::<String, Facts>::new();
        download.walk(&mut |path, entry| {
            let (name, inner) = (&path[0], &path[1..]);
            if names::is_hidden(name) && platforms::moodle(name).is_none() {
                return Ok(Next::Skip);
            }
            ensure!(entries.len() <= limits::STUDENTS, "it has over {} entries", limits::STUDENTS);
            let facts = entries.entry(name.clone()).or_default();
            let is_folder = matches!(entry, Entry::Folder);
            facts.is_folder |= is_folder || !inner.is_empty();
            if course.is_passed_over(inner, is_folder) {
                return Ok(Next::Skip);
            }
            facts.learn(path, is_folder, course);
            let is_known = facts.has_rust && path.len() >= TELLING_DEPTH - 1;
            let is_build = !inner.is_empty() && name.eq_ignore_ascii_case("target");
            Ok(if is_known || is_build { Next::Skip } else { Next::Enter })
        })?;
        let mut class = ClassEntries { download, platform: None, entries };
        class.platform = class.platform(course);
        Ok(class)
    }

    fn platform(&self, course: &CourseNames) -> Option<Platform> {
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
            let has_parts =
                self.students().any(|(n, facts)| facts.is_folder && facts.is_part(n, course));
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
    ) -> Result<Option<ClassEntries>> {
        let students: Vec<_> = self.students().take(2).collect();
        let [(name, facts)] = students[..] else { return Ok(None) };
        if wrappers == 0 || self.platform.is_some() || self.is_submission(course) {
            return Ok(None);
        }
        let inner = if facts.is_folder {
            ClassEntries::survey(self.download.inside(name), course)?
        } else {
            // An archive that cannot be read is reported as that student's.
            match self.download.archive(name).map(|archive| ClassEntries::survey(archive, course)) {
                Some(Ok(class)) => class,
                _ => return Ok(None),
            }
        };
        // Two copies, or a folder for each exercise, may be the work of a class's only student.
        let has_students = match outermost {
            Kind::Folder => {
                inner.students().filter(|(_, f)| f.is_whole() || f.has_archive).count() > 2
            }
            _ => inner.holders(course) > 1,
        };
        if inner.platform.is_some() || (has_students && !inner.is_submission(course)) {
            return Ok(Some(inner));
        }
        inner.unwrapped(course, outermost, wrappers - 1)
    }

    /// Whether the entries are the parts of one student's work, and not students.
    fn is_submission(&self, course: &CourseNames) -> bool {
        let holders = self.holders(course);
        let parts = || self.students().filter(|(name, facts)| facts.is_part(name, course));
        let exercises = parts().filter(|(name, _)| course.named(name).is_some()).count();
        let has_manifest = self.entries.keys().any(|name| name.eq_ignore_ascii_case("Cargo.toml"));
        let is_project = has_manifest && parts().any(|(_, facts)| facts.is_folder);
        // Beside a lib.rs, folders of Rust files are its modules.
        let is_library = self.entries.contains_key("lib.rs")
            && self.students().all(|(_, f)| !f.is_whole() && !f.has_src && !f.has_archive);
        parts().count() > 0 && (is_project || is_library || holders <= exercises)
    }

    /// How many entries could each be a whole submission.
    fn holders(&self, course: &CourseNames) -> usize {
        let is_holder = |(name, facts): &(&String, &Facts)| {
            !facts.is_part(name, course)
                && (facts.is_whole() || (facts.has_work() && !is_course_folder(name, course)))
        };
        self.students().filter(is_holder).count()
    }

    fn students(&self) -> impl Iterator<Item = (&String, &Facts)> {
        self.entries.iter().filter(|(name, facts)| !facts.is_stray(name))
    }
}

impl Facts {
    fn learn(&mut self, path: &[String], is_folder: bool, course: &CourseNames) {
        let name = &path[path.len() - 1];
        let is_rust = !is_folder && names::rust_stem(name).is_some();
        self.has_rust |= is_rust;
        self.has_archive |= !is_folder && names::archive(name).is_some();
        if let Some(child) = path.get(1) {
            self.has_rust_file |= is_rust && path.len() == 2;
            self.has_src |= child.eq_ignore_ascii_case("src");
            self.has_exercise |= (is_folder || path.len() > 2) && course.named(child).is_some();
            self.has_exercises_folder |= child.eq_ignore_ascii_case("exercises");
            self.has_results |= child == "results.json";
            self.has_build_output |= names::is_any(child, &["CACHEDIR.TAG", "debug", "release"]);
        }
    }

    fn is_whole(&self) -> bool {
        self.has_exercise || self.has_exercises_folder
    }

    fn has_work(&self) -> bool {
        self.has_rust || self.has_archive || self.is_whole()
    }

    /// Whether the entry is what lies at the top of a submission.
    fn is_part(&self, name: &str, course: &CourseNames) -> bool {
        if !self.is_folder {
            self.has_rust || (self.has_archive && course.named(name).is_some())
        } else if name.eq_ignore_ascii_case("exercises") {
            self.has_exercise
        } else if name.eq_ignore_ascii_case("src") {
            self.has_rust_file
        } else {
            course.named(name).is_some() && !self.is_whole()
        }
    }

    /// Whether the entry looks like the instructor's own.
    pub fn is_stray(&self, name: &str) -> bool {
        const ENDINGS: [&str; 9] =
            [".csv", ".tsv", ".xls", ".xlsx", ".ods", ".json", ".toml", ".yml", ".lock"];
        if self.is_folder {
            let is_build = self.has_build_output && name.eq_ignore_ascii_case("target");
            (self.has_results && !self.has_rust) || (is_build && !self.has_exercise)
        } else {
            let is_upload = platforms::moodle(name).is_some() || platforms::is_canvas(name);
            let is_data = ENDINGS.iter().any(|ending| names::without(name, ending).is_some());
            !is_upload && (is_data || names::is_any(name, &["README", "README.md", "README.txt"]))
        }
    }

    /// Whether a stray entry has to be opened to be sure: a student can hand in a results.json.
    pub fn may_hide_work(&self) -> bool {
        self.has_results && self.has_archive
    }
}

fn is_course_folder(name: &str, course: &CourseNames) -> bool {
    course.is_other_folder(name) || names::is_any(name, &PROGRAM_FOLDERS)
}
