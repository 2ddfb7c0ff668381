//! Links a student's library into a worker: what the tests send their calls to.

use super::build::Built;
use super::built_tests::BuiltTests;
use super::compiler::{Compiler, LINES, Refusal, Verdict};
use super::diagnostic::TYPE_GROWS;
use super::host::SHARED_STD;
use crate::source::Source;
use crate::text::first_lines;
use anyhow::Result;
use kit::feedback::layout;
use kit::protocol::{Function, entrance};
use kit::rust::Code;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

/// A name that nothing defines must fail the link, as it does for a program.
pub const AS_LIBRARY: &[&str] = &["--crate-type=cdylib", SHARED_STD, "-Clink-arg=-Wl,-z,defs"];

#[derive(Clone)]
pub struct Worker {
    pub path: PathBuf,
    /// The functions that it cannot call, by name.
    pub missing: BTreeMap<String, Missing>,
}

/// Code of the course's that goes into one worker, beside the student's.
#[derive(Debug)]
pub struct Loan {
    pub library: Built,
    /// Items for the worker's own source, which alone can name `library`.
    pub code: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Missing {
    pub cause: String,
    pub diagnosis: Option<String>,
    pub feedback: String,
    /// The kind of compile error, by the name of the sentence that explains it.
    pub kind: Option<String>,
    /// Whether another run would certainly find the same.
    pub repeatable: bool,
}

impl Missing {
    pub fn not_compiled(refusal: &Refusal) -> Missing {
        let mut missing = Missing {
            cause: "does-not-compile".into(),
            diagnosis: None,
            feedback: format!("The code does not compile.\n{}", refusal.text()),
            kind: refusal.kind().map(str::to_owned),
            repeatable: matches!(refusal, Refusal::Errors(_)),
        };
        if refusal.is_for_reaching_out() {
            let diagnosis = "The code asks the compiler for a file or a variable that is out of \
                reach: in the sandbox, an answer can use only the files in its own `src` folder.";
            missing.cause = "refused-by-sandbox".into();
            missing.feedback += &format!("\n{}", layout::field("cause", diagnosis));
            missing.diagnosis = Some(diagnosis.into());
        }
        missing
    }
}

/// Builds a worker with every function that fits its signature, so that one bad one costs once.
pub fn build(
    compiler: &Compiler,
    built: &BuiltTests,
    source: &Source,
    loan: Option<&Loan>,
) -> Result<Worker> {
    let mut missing = BTreeMap::new();
    let mut functions: Vec<_> = built.plan.functions.iter().collect();
    let mut verdict = compile(compiler, built, &functions, loan, "--emit=link")?;

    if matches!(verdict, Err(Refusal::Errors(_))) {
        for function in &functions {
            if let Err(refusal) = compile(compiler, built, &[function], loan, "--emit=obj")? {
                missing
                    .insert(function.name.clone(), explain(compiler, function, &refusal, source));
            }
        }
        functions.retain(|function| !missing.contains_key(&function.name));
        if !functions.is_empty() {
            verdict = compile(compiler, built, &functions, loan, "--emit=link")?;
        }
    }
    if let Err(refusal) = verdict {
        let why = Missing::not_compiled(&refusal);
        missing.extend(functions.iter().map(|function| (function.name.clone(), why.clone())));
    }
    Ok(Worker { path: path(compiler), missing })
}

/// The worker that has been built in the compiler's folder, with no function missing.
pub fn whole(compiler: &Compiler) -> Worker {
    Worker { path: path(compiler), missing: BTreeMap::new() }
}

fn path(compiler: &Compiler) -> PathBuf {
    let program = format!("worker{EXE_SUFFIX}");
    compiler.scratch.path().join(if compiler.host.is_some() { "libworker.so" } else { &program })
}

fn compile(
    compiler: &Compiler,
    built: &BuiltTests,
    functions: &[&Function],
    loan: Option<&Loan>,
    emit: &str,
) -> Result<Verdict> {
    for (name, text) in files(compiler, built, functions, loan) {
        compiler.write(&name, text)?;
    }
    let lent = loan.map(|loan| loan.library.clone());
    let libraries: Vec<_> = built.libraries.iter().cloned().chain(lent).collect();
    let kind = if compiler.host.is_some() { AS_LIBRARY } else { &[] };
    // Generic functions become code only here, so their lines are recorded here too.
    compiler.against_library("worker.rs", &[&[emit, LINES], kind].concat(), &libraries)
}

/// The worker's own source, by file name. Its root is `worker.rs`.
pub fn files(
    compiler: &Compiler,
    built: &BuiltTests,
    functions: &[&Function],
    loan: Option<&Loan>,
) -> Vec<(String, String)> {
    let mut files = Vec::new();
    // Adapters find the api's own types through `super`.
    let mut program = "use api::*;\n".to_owned();
    for (module, text) in &built.adapters {
        if functions.iter().any(|function| function.reach.contains(&format!("{module}::"))) {
            files.push((format!("{module}.rs"), text.clone()));
            program += &format!("mod {module};\n");
        }
    }
    program.extend(loan.map(|loan| loan.code.as_str()));
    program += &match compiler.host {
        Some(_) => format!(
            "#[unsafe(no_mangle)]\nfn {}(serve: fn(&[kit::Entry]) -> !) {{\n    serve(&[\n",
            entrance(&compiler.exercise.name)
        ),
        None => "fn main() {\n    kit::serve(&[\n".to_owned(),
    };
    for Function { name, reach, .. } in functions {
        program += &format!("        api::serve::{name}({reach}),\n");
    }
    files.push(("worker.rs".to_owned(), program + "    ])\n}\n"));
    files
}

/// Words a failure to call `function`. The compiler's own text would show our code, not theirs.
fn explain(
    compiler: &Compiler,
    function: &Function,
    refusal: &Refusal,
    source: &Source,
) -> Missing {
    let Refusal::Errors(errors) = refusal else { return Missing::not_compiled(refusal) };
    let error = &errors[0];
    let folder = &compiler.exercise.name;
    if error.spans.iter().any(|span| span.is_primary && span.file_name.contains(folder)) {
        return Missing::not_compiled(refusal);
    }

    let name = &function.name;
    let about_function = error.message.contains(&format!("`{name}`"));
    let written = written_signature(name, source);
    // Such an error comes only once the function is given its types, and may point into `std`.
    if error.kind() == Some(TYPE_GROWS) {
        let (place, line) = closure_lent_to_itself(source).or(written).unwrap_or_default();
        let place = if place.is_empty() { place } else { format!("{folder}/src/{place}") };
        let fields = layout::fields([("error", &*error.message), ("at", &place), ("line", &line)]);
        let feedback = format!("The code does not compile when a test calls `{name}`.\n{fields}");
        return Missing { feedback, ..Missing::not_compiled(refusal) };
    }
    let wanted = function.signature.replace(", )", ")");
    let squeeze = |text: &str| text.replace([' ', ','], "");
    let (cause, diagnosis) = if error.has_code("E0425") && about_function {
        ("missing-function", format!("The library has no `pub fn {name}` at its top level."))
    } else if error.has_code("E0603") && about_function {
        ("private-function", format!("`{name}` is not `pub`, so the tests cannot call it."))
    } else if function.is_other_task()
        || written.as_ref().is_some_and(|(_, found)| squeeze(found) == squeeze(&wanted))
    {
        let detail = first_lines(&error.message, 1);
        ("changed-given-type", format!("A given type or trait has been changed: {detail}."))
    } else {
        ("changed-signature", format!("The signature of `{name}` is not the one in the stub."))
    };

    let (place, found) = written.unwrap_or_default();
    let place = if place.is_empty() { place } else { format!("{folder}/src/{place}") };
    let fields = [("wanted", &wanted), ("found", &found), ("at", &place), ("cause", &diagnosis)];
    let feedback = layout::fields(fields.map(|(label, text)| (label, text.as_str())));
    Missing {
        cause: cause.into(),
        diagnosis: Some(diagnosis),
        feedback,
        kind: None,
        repeatable: true,
    }
}

/// Where and how the student declares `name`. `lib.rs` counts before its modules.
fn written_signature(name: &str, source: &Source) -> Option<(String, String)> {
    let found = source.files.iter().filter_map(|(file, content)| {
        let text = String::from_utf8_lossy(content);
        let code = Code::new(&text);
        let function = code.function(name)?;
        let rank = (!function.is_top_level, file != "lib.rs");
        Some((rank, format!("{file}:{}", function.line()), function.signature()))
    });
    found.min().map(|(_, place, signature)| (place, signature))
}

/// The place and text of the first line at which a recursive function borrows its own closure.
fn closure_lent_to_itself(source: &Source) -> Option<(String, String)> {
    source.files.iter().find_map(|(file, content)| {
        let text = String::from_utf8_lossy(content);
        let code = Code::new(&text);
        let token = code.functions().find_map(|function| {
            let signature = function.signature().replace("&mut ", "").replace([' ', '&'], "");
            let is_closure = |name: &str| {
                let kind = signature.split_once(&format!("{name}:")).unwrap_or_default().1;
                let kind = kind.split([',', ')']).next().unwrap_or_default();
                kind.starts_with("implFn")
                    || (!kind.is_empty() && signature.contains(&format!("{kind}:Fn")))
            };
            let call = function.body().iter().skip_while(|token| token.text != function.name);
            let call: Vec<_> = call.filter(|token| token.text != "mut").collect();
            let lent = call.windows(2).find(|two| two[0].text == "&" && is_closure(two[1].text))?;
            Some(*lent[0])
        })?;
        let line = code.line_of(&token);
        Some((format!("{file}:{line}"), text.lines().nth(line - 1)?.trim().to_owned()))
    })
}
