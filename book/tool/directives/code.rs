//! Directives that quote the repository: listings, the stubs' signatures, exercise cards.

use super::Call;
use crate::questions;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::fs;
use std::path::Path;
use syn::Item;
use syn::spanned::Spanned;

pub fn listing(call: &Call) -> Result<String> {
    let argument = call.word("the file")?;
    let (path, anchor) = argument.split_once(':').unwrap_or((&argument, ""));
    ensure!(call.page.edition.may_list(Path::new(path)), "students may not see this file");

    let text = read(call, path)?;
    let mut lines: Vec<&str> = text.lines().collect();
    if !anchor.is_empty() {
        let find = |marker: &str| {
            let marker = format!("{marker}: {anchor}");
            let line = lines.iter().position(|line| line.trim_end().ends_with(&marker));
            line.with_context(|| format!("{path} has no line `{marker}`"))
        };
        let (start, end) = (find("ANCHOR")?, find("ANCHOR_END")?);
        ensure!(start + 1 < end, "no lines lie between the ANCHOR and its ANCHOR_END");
        lines = lines[start + 1..end].to_vec();
    }
    lines.retain(|line| !line.contains("ANCHOR: ") && !line.contains("ANCHOR_END: "));

    let language = match path.rsplit('.').next() {
        Some("rs") => "rust",
        Some(language @ ("toml" | "json" | "sh")) => language,
        _ => "text",
    };
    Ok(fenced(language, &without_margin(&lines)))
}

pub fn signature(call: &Call) -> Result<String> {
    let path = format!("exercises/{}/src/lib.rs", call.word("the exercise's folder")?);
    let with_docs = call.flag("docs");
    let names = call.rest();
    ensure!(!names.is_empty(), "name a function, trait, enum or struct");

    let text = read(call, &path)?;
    let file = syn::parse_file(&text).with_context(|| format!("cannot parse {path}"))?;
    let mut declarations = Vec::new();
    for name in names {
        let found = file.items.iter().find_map(|item| declaration(item, &name, &text));
        let found = found.with_context(|| format!("{path} has no `{name}`"))?;
        let is_wanted = |line: &&str| with_docs || !line.trim_start().starts_with("///");
        declarations.push(found.lines().filter(is_wanted).collect::<Vec<_>>().join("\n"));
    }
    let is_long = declarations.iter().any(|declaration| declaration.contains('\n'));
    Ok(fenced("rust", &declarations.join(if is_long { "\n\n" } else { "\n" })))
}

/// The item as the stub spells it, less a function's body, if it is called `name`.
fn declaration(item: &Item, name: &str, text: &str) -> Option<String> {
    let whole = item.span().byte_range();
    match item {
        Item::Fn(item) if item.sig.ident == name => {
            Some(format!("{};", &text[whole.start..item.sig.span().byte_range().end]))
        }
        Item::Trait(syn::ItemTrait { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Struct(syn::ItemStruct { ident, .. })
            if ident == name =>
        {
            Some(text[whole].to_owned())
        }
        _ => None,
    }
}

pub fn exercise(call: &Call) -> Result<String> {
    #[derive(Deserialize)]
    struct Settings {
        title: String,
        minutes: u32,
    }

    let folder = call.word("the exercise's folder")?;
    let Some((number, _)) = folder.split_once('_') else {
        bail!("name a folder such as 02_queens")
    };
    let Settings { title, minutes } =
        toml::from_str(&read(call, &format!("exercises/{folder}/exercise.toml"))?)?;
    let title = html_escape::encode_text(&title);
    let body = format!(
        "<p class='exercise-name'>{title} <small>about {minutes} minutes</small></p>\n\n\
         Fill in `exercises/{folder}/src/lib.rs`, and test it:\n\n{}\n\n\
         Stuck? Run `cargo grader hint {number}`.",
        fenced("sh", &format!("cd exercises/{folder}\ncargo test"))
    );
    Ok(questions::boxed("exercise", &format!("Exercise {number}"), &body))
}

/// A code block. Tildes cannot close the backticks of a quiz or prediction around it.
pub fn fenced(language: &str, code: &str) -> String {
    format!("~~~~{language}\n{code}\n~~~~")
}

fn read(call: &Call, path: &str) -> Result<String> {
    let text = fs::read_to_string(call.page.repository.join(path))
        .with_context(|| format!("cannot read {path}"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn without_margin(lines: &[&str]) -> String {
    let written = lines.iter().filter(|line| !line.trim().is_empty());
    let margin = written.map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    lines.iter().map(|line| line.get(margin..).unwrap_or("")).collect::<Vec<_>>().join("\n")
}
