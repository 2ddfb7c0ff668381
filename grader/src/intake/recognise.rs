//! Finds the copies of each exercise among a student's files, by what they define.

use super::course_names::CourseNames;
use super::file::File;
use super::limits;
use crate::names;
use anyhow::Result;
use std::collections::HashMap;
use std::rc::Rc;

pub type Library<'a> = crate::library::Library<'a, File>;

pub struct Candidate<'a> {
    /// An index into the course's exercises.
    pub exercise: usize,
    pub library: Rc<Library<'a>>,
    pub fit: Fit,
}

/// How good a claim a library has to be an exercise's work, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Its functions fit another exercise just as well, which a person has to settle.
    Shared,
    /// It is where the work belongs, or its public functions say so.
    Clear,
    /// It has some of the functions, perhaps only as helpers.
    Possible,
    /// It cannot be read, which matters unless the work is somewhere else.
    Unreadable,
    /// It is a program or a test, which cannot be compiled as the library.
    Misplaced,
    /// None of the functions is more than a `todo!`.
    Stub,
}

/// What a library has of one exercise's graded functions.
#[derive(Default)]
struct Tally {
    exercise: usize,
    defined: usize,
    public: usize,
    /// It defines one that no other exercise has.
    has_own: bool,
    /// It may make such a one, though no `fn` names it.
    makes_own: bool,
    /// More than half of them are public.
    has_most: bool,
    /// One is, or may be, more than a `todo!`.
    is_begun: bool,
}

pub fn candidates<'a>(files: &'a [File], course: &CourseNames) -> Result<Vec<Candidate<'a>>> {
    let roots: Vec<_> = files.iter().filter(|file| may_be_root(file, course)).collect();
    limits::check(roots.len(), limits::COPIES, "files with graded functions")?;
    let current: Vec<_> =
        files.iter().filter(|old| !files.iter().any(|new| new.supersedes(old))).collect();
    let libraries: Vec<_> = roots.iter().map(|root| Rc::new(gather(root, &current))).collect();

    let modules = libraries.iter().filter(|l| !l.root.is_program()).flat_map(|l| &l.modules);
    let modules: HashMap<_, _> = modules.map(|module| (&module.file.path, module.file)).collect();
    let is_module = |file: &File| {
        modules.contains_key(&file.path) || modules.values().any(|new| new.supersedes(file))
    };
    // The files of each `main.rs` that lies beside an exercise's `lib.rs`, with that exercise.
    let mut programs = HashMap::new();
    for main in files.iter().filter(|file| file.is_called("main") && file.is_in(&["src"])) {
        if let Some(exercise) = lib_beside(main, files).and_then(|lib| place(lib, course)) {
            programs.extend(gather(main, &current).files().map(|file| (&file.path, exercise)));
        }
    }

    let mut candidates = Vec::new();
    for library in libraries.iter().filter(|library| !is_module(library.root)) {
        let program_of = programs.get(&library.root.path);
        let claims = claims(library, course);
        for tally in &claims {
            // A program's files are no copy of another exercise.
            if program_of.is_none_or(|own| *own == tally.exercise)
                && let Some(fit) = fit(library, tally, claims.len(), files, course)
            {
                let fit = if program_of.is_some() { fit.max(Fit::Possible) } else { fit };
                let library = library.clone();
                candidates.push(Candidate { exercise: tally.exercise, library, fit });
            }
        }
    }
    Ok(candidates)
}

fn may_be_root(file: &File, course: &CourseNames) -> bool {
    let is_rust = names::rust_stem(file.name()).is_some();
    match file.outline() {
        Some(outline) => is_rust && (outline.may_be_library || place(file, course).is_some()),
        None => is_rust || course.named(file.name()).is_some(),
    }
}

fn gather<'a>(root: &'a File, files: &[&'a File]) -> Library<'a> {
    let with_path = |file: &&'a File| {
        let path = format!("{}{}", file.folder().strip_prefix(root.folder())?, file.name());
        (path != root.name()).then_some((path, *file))
    };
    Library::gather(root, files.iter().filter_map(with_path).collect(), root.is_in(&["src"]))
}

fn tally(library: &Library, exercise: usize, course: &CourseNames) -> Tally {
    let outlines = || library.files().filter_map(File::outline);
    let functions = || course.exercises[exercise].functions();
    let is_begun = library.files().any(|file| file.content.is_err());
    let mut tally = Tally { exercise, is_begun, ..Tally::default() };
    for name in functions() {
        let found: Vec<_> = outlines().filter_map(|outline| outline.functions.get(name)).collect();
        let is_made = found.is_empty() && outlines().any(|outline| outline.made.contains(name));
        let is_own = course.owners(name) == 1;
        tally.defined += usize::from(!found.is_empty());
        tally.public += usize::from(found.iter().any(|function| function.is_public));
        tally.has_own |= is_own && !found.is_empty();
        tally.makes_own |= is_own && is_made;
        tally.is_begun |= is_made || found.iter().any(|function| !function.is_todo);
    }
    tally.has_most = 2 * tally.public > functions().count();
    tally
}

/// The exercises that a library is most likely to be for.
fn claims(library: &Library, course: &CourseNames) -> Vec<Tally> {
    let root = library.root;
    let mut all: Vec<_> = (0..course.exercises.len()).map(|e| tally(library, e, course)).collect();
    // An exercise may copy another's functions as helpers, so its folder counts first.
    if let Some(index) = place(root, course) {
        let home = &all[index];
        let is_likelier =
            |t: &Tally| t.has_own && (t.has_most || home.defined == 0 && t.public > 0);
        if home.has_own || home.makes_own || !all.iter().any(is_likelier) {
            return vec![all.swap_remove(index)];
        }
    }
    if root.content.is_err() {
        let named = course.named(root.name());
        all.retain(|tally| !root.is_spare() && named.is_none_or(|named| named == tally.exercise));
        return all;
    }
    let label = root.label();
    let score = |tally: &Tally| {
        let is_named = label.contains(&course.exercises[tally.exercise].crate_name);
        // Counting says nothing about shared functions, or between exercises that are mostly there.
        let counts = (tally.has_own && !tally.has_most).then_some((tally.public, tally.defined));
        (tally.has_own, is_named, tally.has_own && tally.has_most, counts)
    };
    all.retain(|tally| tally.defined > 0);
    let best = all.iter().map(score).max();
    all.retain(|tally| Some(score(tally)) == best);
    all
}

/// `None` is a test that only has a helper with a graded function's name.
fn fit(
    library: &Library,
    tally: &Tally,
    claims: usize,
    files: &[File],
    course: &CourseNames,
) -> Option<Fit> {
    let root = library.root;
    let lib = lib_beside(root, files);
    let is_clear = place(root, course) == Some(tally.exercise) || (claims == 1 && tally.public > 0);
    // Beside a finished lib.rs, a file under another name is a leftover that cargo ignores too.
    let is_leftover = root.is_in(&["src"])
        && !root.name().to_lowercase().contains("lib")
        && lib.and_then(File::outline).is_some_and(|lib| lib.may_be_library && !lib.has_todo);
    let is_main = root.is_called("main");
    if root.is_program() && !is_main && tally.public == 0 {
        return None;
    }
    Some(if root.content.is_err() {
        if is_clear { Fit::Clear } else { Fit::Unreadable }
    } else if !tally.is_begun {
        Fit::Stub
    } else if root.is_program() && !(is_main && lib.is_none() && is_clear) {
        Fit::Misplaced
    } else if is_clear && !is_leftover {
        Fit::Clear
    } else if !tally.has_own && tally.public > 0 && !root.is_spare() {
        Fit::Shared
    } else {
        Fit::Possible
    })
}

fn lib_beside<'a>(other: &File, files: &'a [File]) -> Option<&'a File> {
    files.iter().find(|file| file.folder() == other.folder() && file.is_called("lib"))
}

/// The exercise in whose folder a `lib.rs` lies.
fn place(file: &File, course: &CourseNames) -> Option<usize> {
    course.named(file.crate_folder()?).filter(|_| file.is_called("lib"))
}
