//! Prints a Mermaid diagram as SVG. The arguments are the picture's id and the diagram's text.

use anyhow::{Context, Result, bail};
use merman::svg::SvgRenderOptions;
use merman::{
    MermaidEngine, OperationControl, ParseOptions, RenderOutput, RenderRequest, Renderer,
    SourcePresentationConfig, SvgRequest,
};
use std::env;

fn main() -> Result<()> {
    let source = env::args().nth(2).context("give an id and a diagram")?;
    // The diagram takes its colours from `pictures.css`, so one copy serves every theme.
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
    let options = SvgRenderOptions { diagram_id: env::args().nth(1), ..Default::default() };
    let request = SvgRequest { options, ..Default::default() };
    let output = renderer.render(RenderRequest::svg(&source, OperationControl::new(), request))?;
    let RenderOutput::Svg(Some(svg)) = output else { bail!("this is not a Mermaid diagram") };
    print!("{}", svg.svg());
    Ok(())
}
