//! Mermaid as SVG, so that a page needs no script to show it. Each diagram is drawn once, by the
//! program in `book/diagrams`, and kept there under a fingerprint of its text.

use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// The id in a picture that is kept. Each use of it gets its own.
const ID: &str = "id-of-this-diagram";

pub fn html(repository: &Path, source: &str, id: &str) -> Result<String> {
    let name = format!("{:016x}.svg", kit::fingerprint(&source.to_owned()));
    let folder = repository.join("book/diagrams/drawn");
    let kept = folder.join(name);
    let svg = fs::read_to_string(&kept).or_else(|_| {
        // If it cannot be kept, it is only drawn again.
        let _ = fs::create_dir_all(&folder);
        draw(source).inspect(|svg| _ = fs::write(&kept, svg))
    })?;
    // A blank line would end the block of HTML.
    Ok(format!("<div class='diagram'>{}</div>\n", svg.replace(ID, id).replace('\n', " ")))
}

fn draw(source: &str) -> Result<String> {
    eprintln!("Drawing a new diagram. The first one takes a minute.");
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/diagrams/Cargo.toml");
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["run", "--quiet", "--manifest-path", manifest, "--", ID, source]);
    let drawn = cargo.output().context("cannot start cargo")?;
    ensure!(drawn.status.success(), "{}", String::from_utf8_lossy(&drawn.stderr).trim());
    Ok(String::from_utf8(drawn.stdout)?)
}
