//! Puts a function that has the shape of a graded one in that one's place, and runs the tests.
//!
//! Nothing in its text tells a fair helper from a solution under another name.

use super::Sign;
use super::pieces::{File, Piece, reached, text};
use super::reasons::Stub;
use crate::course::Exercise;
use crate::engine::{Engine, Scope};
use crate::report::Status;
use crate::source::Source;
use anyhow::Result;
use kit::rust::Code;
use std::collections::BTreeSet;

/// The tests' own crates and modules, and the programs'. Code that needs them is no library's.
const TOOLS: [&str; 4] = ["api", "kit", "support", "console"];

pub struct Trial {
    file: String,
    line: usize,
    name: String,
    graded: String,
    /// The solution, with this function in the place of the graded one.
    source: Source,
}

pub fn all(stub: &Stub, solution: &Source) -> Vec<Trial> {
    let is_graded = |piece: &&Piece| piece.owner.is_none() && stub.is_graded(&piece.name);
    let mut trials = Vec::new();
    for file in &stub.files {
        for piece in file.pieces.iter().filter(|piece| !piece.is_idle && !piece.is_entry) {
            for graded in stub.solved().filter(is_graded).filter(|it| could_replace(piece, it)) {
                trials.extend(in_place_of(graded, piece, file, stub, solution).map(|source| {
                    let (name, graded) = (piece.name.clone(), graded.name.clone());
                    Trial { file: file.path.clone(), line: piece.line, name, graded, source }
                }));
            }
        }
    }
    trials
}

fn could_replace(piece: &Piece, graded: &Piece) -> bool {
    let Some((own, wanted)) = piece.shape().zip(graded.shape()) else { return false };
    let is_namesake = piece.name == graded.name && piece.owner.is_none();
    own == wanted || (is_namesake && own.len() == wanted.len())
}

/// `None` if the piece only passes on what the graded function, or the tests' tools, tell it.
fn in_place_of(
    graded: &Piece,
    piece: &Piece,
    file: &File,
    stub: &Stub,
    solution: &Source,
) -> Option<Source> {
    let mut around = stub.around(file);
    around.retain(|other| !(other.is_idle && other.signature.is_some()));
    let needed = reached(vec![piece], &around);
    let words: BTreeSet<_> = needed.iter().flat_map(|p| &p.words).map(String::as_str).collect();
    let crate_name = stub.exercise.crate_name.as_str();
    let calls_graded = words.contains(graded.name.as_str())
        && (words.contains(crate_name) || !needed.iter().any(|it| it.name == graded.name));
    if calls_graded || TOOLS.iter().any(|tool| words.contains(tool)) {
        return None;
    }

    // Given types and their methods are taken from the solution, so that they are the same ones.
    let is_own = |it: &&Piece| it.owner.is_none() || stub.original(it).is_none();
    let mut items: BTreeSet<_> = needed.into_iter().filter(is_own).map(|it| &it.item).collect();
    let is_wanted = |(name, item): &&(Option<String>, String)| match name {
        Some(name) => {
            let has_it = |file: &File| file.declarations.iter().any(|d| d.0.as_ref() == Some(name));
            words.contains(name.as_str()) && !stub.solution.iter().any(has_it)
        }
        None => item.starts_with("use std ") || item.starts_with(&format!("use {crate_name} ")),
    };
    items.extend(file.declarations.iter().filter(is_wanted).map(|(_, item)| item));
    let items: Vec<_> = items.into_iter().map(String::as_str).collect();

    let mut signature = graded.signature.clone()?;
    let mut arguments = String::new();
    for (index, input) in signature.inputs.iter_mut().enumerate() {
        let syn::FnArg::Typed(input) = input else { return None };
        let name = quote::format_ident!("argument_{index}");
        *input.pat = syn::parse_quote!(#name);
        arguments += &format!("{name}, ");
    }
    signature.ident = quote::format_ident!("on_trial");
    let owner = piece.owner.as_ref().map(|owner| format!("{owner}::")).unwrap_or_default();

    let mut root = solution.root().into_owned();
    let offset = Code::new(&root).function(&graded.name)?.offset;
    root.insert_str(offset, "replaced_");
    root += &format!(
        "\nextern crate self as {crate_name};\npub use trial::on_trial as {};\n\
         mod trial {{ use super::*; {} pub {} {{ {owner}{}({arguments}) }} }}\n",
        graded.name,
        items.join("\n"),
        text(&signature),
        piece.name,
    );
    let mut source = solution.clone();
    source.files.insert("lib.rs".into(), root.into_bytes());
    Some(source)
}

impl Trial {
    pub fn run(&self, visible: &Engine, exercise: &Exercise) -> Result<Option<Sign>> {
        let Trial { name, graded, .. } = self;
        let passes_most = |engine: &Engine| -> Result<Option<bool>> {
            let report = engine.grade(exercise, Some(&self.source))?.report;
            let tests = || report.tests.iter().filter(|test| test.function == *graded);
            let passed = tests().filter(|test| test.status == Status::Passed).count();
            let compiles = tests().all(|test| test.status != Status::NotCompiled);
            Ok(compiles.then_some(2 * passed > tests().count()))
        };
        let what = match passes_most(visible)? {
            Some(false) => return Ok(None),
            // A few visible tests can be passed by chance. The hidden ones take longer to build.
            Some(true) => {
                let mut all = Engine::new(visible.course, Scope::All)?;
                all.prepare(&[exercise])?;
                if passes_most(&all)? == Some(false) {
                    return Ok(None);
                }
                format!("`{name}` passes the tests of `{graded}`")
            }
            None if name == graded => format!("this is a second `{graded}`"),
            // It leans on the rest of its program, so it is no library's function.
            None => return Ok(None),
        };
        Ok(Some(Sign { file: self.file.clone(), line: self.line, what }))
    }
}
