//! Finds the copies of each exercise among a student's files.

use super::code;
use super::guide::{Guide, Known};
use super::library::Library;
use super::upload::File;
use super::{limits, names};
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

pub struct Candidate<'a> {
    /// An index into the guide's exercises.
    pub exercise: usize,
    pub library: Rc<Library<'a>>,
    pub standing: Standing,
}

/// How good a claim a file has to be an exercise's work, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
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
pub fn candidates<'a>(files: &'a [File], guide: &Guide) -> Result<Vec<Candidate<'a>>, String> {
    let roots: Vec<_> = files.iter().filter(|file| could_be_root(file, guide)).collect();
    if roots.len() > limits::COPIES {
        return Err(format!(
            "found more than {} files with graded functions, the limit",
            limits::COPIES
        ));
    }
    let libraries: Vec<_> =
        roots.into_iter().map(|root| Rc::new(Library::gather(root, files))).collect();
    let modules = libraries.iter().filter(|library| !library.root.is_program());
    let modules: HashSet<_> = modules.flat_map(|l| &l.modules).map(|(_, f)| &f.path).collect();

    let mut candidates = Vec::new();
    for library in libraries.iter().filter(|library| !modules.contains(&library.root.path)) {
        for (exercise, standing) in claims(library, guide)? {
            let known = &guide.exercises[exercise];
            if let Some(standing) = adjusted(standing, library, known, files) {
                candidates.push(Candidate { exercise, library: library.clone(), standing });
            }
        }
    }
    Ok(candidates)
}

fn could_be_root(file: &File, guide: &Guide) -> bool {
    match file.outline() {
        Some(outline) => outline.has_library() || place(file, guide).is_some(),
        None => names::rust_stem(file.name()).is_some() || guide.named(file.name()).is_some(),
    }
}

/// The exercises that a library may be for.
fn claims(library: &Library, guide: &Guide) -> Result<Vec<(usize, Standing)>, String> {
    let root = library.root;
    let all = || guide.exercises.iter().enumerate();
    let defined: BTreeSet<_> = library.outlines().flat_map(|o| &o.functions).collect();
    let public: BTreeSet<_> = library.outlines().flat_map(|o| &o.public).collect();
    let count = |known: &Known, names: &BTreeSet<&String>| {
        names.iter().filter(|name| known.exercise.functions().any(|f| f == **name)).count()
    };
    let has_own = |known: &Known| defined.iter().any(|f| known.own_functions.contains(f.as_str()));
    let has_most = |known: &Known| 2 * count(known, &public) > known.exercise.functions().count();

    // An exercise may copy another's functions as helpers, so its folder counts first.
    if let Some(index) = place(root, guide) {
        let placed = &guide.exercises[index];
        let has_none = count(placed, &defined) == 0;
        let fits = |known| has_most(known) || (has_none && count(known, &public) > 0);
        if has_own(placed) || !all().any(|(_, known)| has_own(known) && fits(known)) {
            return Ok(vec![(index, Standing::Clear)]);
        }
    }
    // The library under cargo is neither a program nor an undeclared file beside a lib.rs.
    let is_spare = root.is_program() || (root.is_in(&["src"]) && !root.is_called("lib"));
    if root.content.is_err() {
        let named = guide.named(root.name());
        let fits = |index: &usize| !is_spare && named.is_none_or(|named| named == *index);
        let exercises = (0..guide.exercises.len()).filter(fits);
        return Ok(exercises.map(|index| (index, Standing::Unreadable)).collect());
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
            return Ok(matches.iter().map(|(index, _)| (*index, Standing::Shared)).collect());
        }
    } else if matches.iter().any(|(_, known)| has_most(known)) {
        matches.retain(|(_, known)| has_most(known));
    } else {
        let strength = |known: &Known| (count(known, &public), count(known, &defined));
        let best = matches.iter().map(|(_, known)| strength(known)).max();
        matches.retain(|(_, known)| Some(strength(known)) == best);
    }
    match matches[..] {
        [(index, known)] if count(known, &public) > 0 => Ok(vec![(index, Standing::Clear)]),
        _ => Ok(matches.iter().map(|(index, _)| (*index, Standing::Possible)).collect()),
    }
}

/// Takes account of what the course handed out. `None` is a given program, as it was given.
fn adjusted(claim: Standing, library: &Library, known: &Known, files: &[File]) -> Option<Standing> {
    let root = library.root;
    let Some(outline) = root.outline() else { return Some(claim) };
    if code::is_same_code(root.text(), &known.stub) && library.modules.is_empty() {
        return Some(Standing::Untouched);
    }
    if !outline.has_library() && library.modules.is_empty() {
        return Some(Standing::Empty);
    }
    let lib = files.iter().find(|file| file.folder() == root.folder() && file.is_called("lib"));
    if root.is_program() {
        let is_given = known.programs.iter().any(|given| code::is_same_code(root.text(), given));
        let is_main = root.is_called("main");
        let has_work = !outline.public.is_empty() || is_main;
        let is_library = is_main && lib.is_none() && claim == Standing::Clear;
        let standing = if is_library { claim } else { Standing::Misplaced };
        return (has_work && !is_given).then_some(standing);
    }
    // Beside a finished lib.rs, a file under another name is a leftover that cargo ignores too.
    let is_leftover = root.is_in(&["src"])
        && !root.name().to_lowercase().contains("lib")
        && lib.and_then(File::outline).is_some_and(|lib| lib.has_library() && !lib.has_todo);
    Some(if is_leftover { Standing::Possible } else { claim })
}

/// The exercise in whose folder a `lib.rs` lies.
fn place(file: &File, guide: &Guide) -> Option<usize> {
    guide.named(crate_folder(file)?).filter(|_| file.is_called("lib"))
}

/// The name that is most likely to say what a file is for.
fn label(file: &File) -> String {
    let folder = crate_folder(file).filter(|_| file.is_in(&["src"]) || file.is_called("lib"));
    format!("{} {}", folder.unwrap_or_default(), file.name()).to_lowercase().replace('-', "_")
}

fn crate_folder(file: &File) -> Option<&str> {
    file.folder().rsplit_terminator('/').nth(usize::from(file.is_in(&["src"])))
}
