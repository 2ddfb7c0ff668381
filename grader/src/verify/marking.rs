//! Proves that an exercise's marking scheme works, and cannot be gamed.

use super::claim::{Claim, Expect};
use crate::assess::{self, Assessor};
use crate::course::Exercise;
use crate::source::Source;
use anyhow::Result;
use kit::rust::Code;

/// Answers that are made from the stub and the solution. An exercise with no scheme has none.
pub fn claims(assessor: &Assessor, exercise: &Exercise) -> Result<Vec<Claim>> {
    let (engine, scheme) = (assessor.engine, assessor.scheme(exercise));
    let place = format!("{}:1:", scheme.file.path.display());
    let mut claims = Vec::new();
    if !scheme.file.text.is_empty() {
        let stub = Source::read(&exercise.folder.join("src"))?;
        let constant = |source: Source, name| {
            assess::with_body(&source, name, "{ Default::default() }").unwrap_or(source)
        };
        let source = exercise.functions().fold(stub, constant);
        claims.push(Claim {
            origin: format!("{place} an answer of constants"),
            source,
            expect: Expect::Constants,
        });
    }

    let solution = Source::read(&engine.course.solution_folder(exercise).join("src"))?;
    for helper in scheme.helpers.values().filter(|_| engine.course.marking.carry) {
        let name = &helper.function.name;
        let argument = assess::with_definition(&solution, name, |_, function| {
            let signature = function.signature();
            let code = Code::new(&signature);
            code.words().find(|word| code.has(&[word, ":"])).map(str::to_owned)
        });
        let body = format!("{{ let _ = &{}; None.unwrap() }}", argument.unwrap_or_default());
        claims.extend(assess::with_body(&solution, name, &body).map(|source| Claim {
            origin: format!("{place} the solution with a wrong `{name}`"),
            source,
            expect: Expect::CostsOnce { helper: name.clone() },
        }));
    }
    Ok(claims)
}

/// The credits that no answer can ever be given.
pub fn idle_credits(assessor: &Assessor, exercise: &Exercise) -> Vec<String> {
    let scheme = assessor.scheme(exercise);
    let idle = scheme
        .credits
        .keys()
        .filter(|cause| !scheme.slips.iter().any(|slip| slip.cause == *cause.get_ref()));
    let problem = |cause: &toml::Spanned<String>| {
        let why =
            "no mistake with this cause comes back from all its calls, with more than one answer";
        scheme.file.mistake(cause.span(), format!("{cause} cannot be credited: {why}")).to_string()
    };
    idle.map(problem).collect()
}
