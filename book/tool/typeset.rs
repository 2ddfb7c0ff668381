//! Math as MathML and Mermaid as SVG, so that a page needs no script to show either.

use anyhow::{Result, anyhow, bail};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use merman::svg::SvgRenderOptions;
use merman::{
    MermaidEngine, OperationControl, ParseOptions, RenderOutput, RenderRequest, Renderer,
    SourcePresentationConfig, SvgRequest,
};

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

/// The diagram takes its colours from `pictures.css`, so one copy serves every theme.
pub fn diagram(source: &str, id: &str) -> Result<String> {
    let config = SourcePresentationConfig::from_value(serde_json::json!({
        "theme": "base",
        "look": "classic",
        "fontFamily": "Open Sans, sans-serif",
        "htmlLabels": false,
        "flowchart": {
            "minNodeWidth": 0, "wrappingWidth": 200, "rankSpacing": 36, "nodeSpacing": 32
        },
    }));
    let renderer = Renderer::new()
        .with_presentation_engine(MermaidEngine::new().with_site_config(config))
        .with_parse_options(ParseOptions::strict());
    let options = SvgRenderOptions { diagram_id: Some(id.to_owned()), ..Default::default() };
    let request = SvgRequest { options, ..Default::default() };
    let output = renderer.render(RenderRequest::svg(source, OperationControl::new(), request))?;
    let RenderOutput::Svg(Some(svg)) = output else { bail!("this is not a Mermaid diagram") };
    // A blank line would end the block of HTML.
    Ok(format!("<div class='diagram'>{}</div>\n", svg.svg().replace('\n', " ")))
}
