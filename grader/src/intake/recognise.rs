//! Finds the copies of each exercise among a student's files.

use super::course_names::{CourseNames, Known};
use super::upload::File;
use super::{limits, names};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

type Library<'a> = crate::library::Library<'a, File>;

pub struct Candidate<'a> {
    /// An index into the course's exercises.
    pub exercise: usize,
    pub library: Rc<Library<'a>>,
    pub fit: Fit,
}

/// How good a claim a file has to be an exercise's work, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    /// It is where the work belongs, but has none of the functions.
    Empty,
    /// It is the stub as it was handed out.
    Untouched,
}

/// The candidates, or the reason why a file that may be one cannot be placed.
pub fn candidates<'a>(
    files: &'a [File],
    course: &CourseNames,
) -> Result<Vec<Candidate<'a>>, String> {
    let roots: Vec<_> = files.iter().filter(|file| could_be_root(file, course)).collect();
    if roots.len() > limits::COPIES {
        return Err(format!(
            "found more than {} files with graded functions, the limit",
            limits::COPIES
        ));
    }
    let libraries: Vec<_> = roots.into_iter().map(|root| Rc::new(gather(root, files))).collect();
    let modules = libraries.iter().filter(|library| !library.root.is_program());
    let modules: HashMap<_, _> =
        modules.flat_map(|l| &l.modules).map(|module| (&module.file.path, module.file)).collect();
    let is_module = |file: &File| {
        modules.contains_key(&file.path) || modules.values().any(|new| supersedes(new, file))
    };
    let programs = programs_of_exercises(files, course);

    let mut candidates = Vec::new();
    for library in libraries.iter().filter(|library| !is_module(library.root)) {
        let mut claims = claims(library, course)?;
        // A program's files are no copy of another exercise, and yield to a library that is begun.
        if let Some(own) = programs.get(&library.root.path) {
            claims.retain(|(exercise, _)| exercise == own);
            claims.iter_mut().for_each(|(_, claim)| *claim = Fit::Possible.max(*claim));
        }
        for (exercise, fit) in claims {
            let known = &course.exercises[exercise];
            if let Some(fit) = adjusted(fit, library, known, files) {
                candidates.push(Candidate { exercise, library: library.clone(), fit });
            }
        }
    }
    Ok(candidates)
}

fn gather<'a>(root: &'a File, files: &'a [File]) -> Library<'a> {
    let is_current = |file: &File| !files.iter().any(|new| supersedes(new, file));
    let with_path = |file: &'a File| {
        let path = format!("{}{}", file.folder().strip_prefix(root.folder())?, file.name());
        (path != root.name() && is_current(file)).then_some((path, file))
    };
    Library::gather(root, files.iter().filter_map(with_path).collect(), root.is_in(&["src"]))
}

/// Whether both were uploaded by themselves, and `new` to replace `old`.
fn supersedes(new: &File, old: &File) -> bool {
    new.replaces(old) && new.folder().is_empty() && old.folder().is_empty()
}

/// The files of each `main.rs` that lies beside an exercise's `lib.rs`, with that exercise.
fn programs_of_exercises<'a>(
    files: &'a [File],
    course: &CourseNames,
) -> HashMap<&'a String, usize> {
    let mut programs = HashMap::new();
    for main in files.iter().filter(|file| file.is_called("main") && file.is_in(&["src"])) {
        if let Some(exercise) = lib_beside(main, files).and_then(|lib| place(lib, course)) {
            programs.extend(gather(main, files).files().map(|file| (&file.path, exercise)));
        }
    }
    programs
}

fn lib_beside<'a>(other: &File, files: &'a [File]) -> Option<&'a File> {
    files.iter().find(|file| file.folder() == other.folder() && file.is_called("lib"))
}

fn could_be_root(file: &File, course: &CourseNames) -> bool {
    let is_rust = names::rust_stem(file.name()).is_some();
    match file.outline() {
        Some(outline) => is_rust && (outline.has_library() || place(file, course).is_some()),
        None => is_rust || course.named(file.name()).is_some(),
    }
}

/// The exercises that a library may be for.
fn claims(library: &Library, course: &CourseNames) -> Result<Vec<(usize, Fit)>, String> {
    let root = library.root;
    let all = || course.exercises.iter().enumerate();
    let outlines = || library.files().filter_map(File::outline);
    let defined: BTreeSet<_> = outlines().flat_map(|o| &o.functions).collect();
    let public: BTreeSet<_> = outlines().flat_map(|o| &o.public).collect();
    let count = |known: &Known, names: &BTreeSet<&String>| {
        names.iter().filter(|name| known.exercise.functions().any(|f| f == **name)).count()
    };
    let has_own = |known: &Known| defined.iter().any(|f| known.own_functions.contains(f.as_str()));
    let has_most = |known: &Known| 2 * count(known, &public) > known.exercise.functions().count();

    // An exercise may copy another's functions as helpers, so its folder counts first.
    if let Some(index) = place(root, course) {
        let placed = &course.exercises[index];
        let has_none = count(placed, &defined) == 0;
        let fits = |known| has_most(known) || (has_none && count(known, &public) > 0);
        // A macro or a `use` can make a function that no `fn` names.
        let names_own = outlines().any(|outline| !outline.named.is_disjoint(&placed.own_functions));
        let is_made = names_own && outlines().any(|o| o.makes_functions);
        if has_own(placed) || is_made || !all().any(|(_, known)| has_own(known) && fits(known)) {
            return Ok(vec![(index, Fit::Clear)]);
        }
    }
    // The library under cargo is neither a program nor an undeclared file beside a lib.rs.
    let is_spare = root.is_program() || (root.is_in(&["src"]) && !root.is_called("lib"));
    if root.content.is_err() {
        let named = course.named(root.name());
        let fits = |index: &usize| !is_spare && named.is_none_or(|named| named == *index);
        let exercises = (0..course.exercises.len()).filter(fits);
        return Ok(exercises.map(|index| (index, Fit::Unreadable)).collect());
    }

    let mut matches: Vec<_> = all().filter(|(_, known)| has_own(known)).collect();
    let only_shared = matches.is_empty();
    if only_shared {
        matches = all().filter(|(_, known)| count(known, &defined) > 0).collect();
    }
    let is_hinted = |(_, known): &(usize, &Known)| label(root).contains(&known.exercise.crate_name);
    if matches.iter().any(is_hinted) {
        matches.retain(is_hinted);
    } else if only_shared {
        if matches.len() > 1 && !is_spare && !public.is_empty() {
            return Ok(matches.iter().map(|(index, _)| (*index, Fit::Shared)).collect());
        }
    } else if matches.iter().any(|(_, known)| has_most(known)) {
        matches.retain(|(_, known)| has_most(known));
    } else {
        let strength = |known: &Known| (count(known, &public), count(known, &defined));
        let best = matches.iter().map(|(_, known)| strength(known)).max();
        matches.retain(|(_, known)| Some(strength(known)) == best);
    }
    match matches[..] {
        [(index, known)] if count(known, &public) > 0 => Ok(vec![(index, Fit::Clear)]),
        _ => Ok(matches.iter().map(|(index, _)| (*index, Fit::Possible)).collect()),
    }
}

/// Takes account of what the course handed out. `None` is a given program, as it was given.
fn adjusted(claim: Fit, library: &Library, known: &Known, files: &[File]) -> Option<Fit> {
    let root = library.root;
    let Some(outline) = root.outline() else { return Some(claim) };
    if root.is_same_code(known.stub) && library.modules.is_empty() {
        return Some(Fit::Untouched);
    }
    if !outline.has_library() && library.modules.is_empty() {
        return Some(Fit::Empty);
    }
    let lib = lib_beside(root, files);
    if root.is_program() {
        let is_given = known.programs.iter().any(|given| root.is_same_code(*given));
        let is_main = root.is_called("main");
        let has_work = !outline.public.is_empty() || is_main;
        let is_library = is_main && lib.is_none() && claim == Fit::Clear;
        let fit = if is_library { claim } else { Fit::Misplaced };
        return (has_work && !is_given).then_some(fit);
    }
    // Beside a finished lib.rs, a file under another name is a leftover that cargo ignores too.
    let is_leftover = root.is_in(&["src"])
        && !root.name().to_lowercase().contains("lib")
        && lib.and_then(File::outline).is_some_and(|lib| lib.has_library() && !lib.has_todo);
    Some(if is_leftover { Fit::Possible } else { claim })
}

/// The exercise in whose folder a `lib.rs` lies.
fn place(file: &File, course: &CourseNames) -> Option<usize> {
    course.named(crate_folder(file)?).filter(|_| file.is_called("lib"))
}

/// The name that is most likely to say what a file is for.
fn label(file: &File) -> String {
    let folder = crate_folder(file).filter(|_| file.is_in(&["src"]) || file.is_called("lib"));
    format!("{} {}", folder.unwrap_or_default(), file.name()).to_lowercase().replace('-', "_")
}

fn crate_folder(file: &File) -> Option<&str> {
    file.folder().rsplit_terminator('/').nth(usize::from(file.is_in(&["src"])))
}
