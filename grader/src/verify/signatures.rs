//! Keeps the stub, the solution and the tests' list of functions from drifting apart.

use anyhow::{Context, Result, anyhow};
use kit::protocol::Plan;
use quote::ToTokens;
use std::fs;
use std::path::Path;
use syn::{FnArg, Item, ItemFn, Pat, Signature, Visibility};

pub fn compare(stub: &Path, solution: &Path, plan: &Plan) -> Result<Vec<String>> {
    let (in_stub, in_solution) = (public_functions(stub)?, public_functions(solution)?);
    let mut problems = Vec::new();
    let mut report = |path: &Path, function: Option<&ItemFn>, cause: String| {
        let line = function.map_or(1, |function| function.sig.ident.span().start().line);
        problems.push(format!("{}:{line}: {cause}", path.display()));
    };

    for function in &in_stub {
        let name = function.sig.ident.to_string();
        match find(&in_solution, &name) {
            None => report(solution, None, format!("the stub's `{name}` is missing")),
            Some(other) if plain(&other.sig) != plain(&function.sig) => {
                report(
                    solution,
                    Some(other),
                    format!("`{name}` has another signature in the stub"),
                );
            }
            Some(other) if !docs(other).is_empty() && docs(other) != docs(function) => {
                let cause = format!("the doc comment of `{name}` differs from the stub's");
                report(solution, Some(other), cause);
            }
            Some(_) => {}
        }
    }
    for listed in plan.functions.iter().filter(|listed| !listed.is_other_task()) {
        let name = &listed.name;
        let wanted = syn::parse_str::<ItemFn>(&format!("{} {{}}", listed.signature));
        match find(&in_stub, name) {
            None => report(stub, None, format!("`{name}` is graded, but is not in the stub")),
            Some(function) if !wanted.is_ok_and(|w| plain(&w.sig) == plain(&function.sig)) => {
                let cause = format!("`{name}` has another signature in tests/api/mod.rs");
                report(stub, Some(function), cause);
            }
            Some(function) if docs(function).is_empty() => {
                report(stub, Some(function), format!("`{name}` has no doc comment"));
            }
            Some(_) => {}
        }
    }
    Ok(problems)
}

fn public_functions(path: &Path) -> Result<Vec<ItemFn>> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let file = syn::parse_file(&text)
        .map_err(|error| anyhow!("{}:{}: {error}", path.display(), error.span().start().line))?;
    let functions = file.items.into_iter().filter_map(|item| match item {
        Item::Fn(function) if matches!(function.vis, Visibility::Public(_)) => Some(function),
        _ => None,
    });
    Ok(functions.collect())
}

fn find<'a>(functions: &'a [ItemFn], name: &str) -> Option<&'a ItemFn> {
    functions.iter().find(|function| function.sig.ident == name)
}

/// A signature's text, less what a caller cannot see: layout, and `mut` before a parameter.
fn plain(signature: &Signature) -> String {
    let mut signature = signature.clone();
    signature.inputs.pop_punct();
    for input in &mut signature.inputs {
        if let FnArg::Typed(input) = input
            && let Pat::Ident(name) = &mut *input.pat
        {
            name.mutability = None;
        }
    }
    signature.to_token_stream().to_string().replace(' ', "")
}

fn docs(function: &ItemFn) -> Vec<String> {
    let docs = function.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
    docs.map(|attribute| attribute.to_token_stream().to_string()).collect()
}
