//! Math as MathML, so that a page needs no script to show it.

use anyhow::{Result, anyhow};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

pub fn math(latex: &str, display: MathDisplay) -> Result<String> {
    let converter = LatexToMathML::new(MathCoreConfig::default()).expect("there are no macros");
    let converted =
        converter.convert_with_local_state(latex, display).map_err(|e| anyhow!("{e}"))?;
    // The text between inline tags is still read as Markdown.
    let escape = |c: char| match c {
        '*' | '_' | '|' | '[' | ']' | '\\' | '`' | '~' | '\n' => format!("&#{};", u32::from(c)),
        _ => c.to_string(),
    };
    let mathml: String = converted.mathml.chars().map(escape).collect();
    Ok(match display {
        MathDisplay::Inline => mathml,
        MathDisplay::Block => format!("<span class='formula'>{mathml}</span>"),
    })
}
