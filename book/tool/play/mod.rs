//! The figures to play with. Each is a still picture, controls, and the scenes that
//! `theme/play.js` puts in the still's place.

mod attacks;
mod complements;
mod film;
mod queens;
mod siamese;
mod symmetries;
mod tree;

pub use tree::finished_tree;

use crate::directives::{Call, look_up};
use anyhow::Result;
use film::{Cut, Film};
use serde::Serialize;

struct Figure {
    title: &'static str,
    /// The name of the menu that chooses a scene.
    menu: &'static str,
    controls: &'static str,
    help: &'static str,
    scenes: Vec<Scene>,
    /// What stands on paper and without scripts.
    still: String,
}

/// One entry of a figure's menu.
#[derive(Serialize)]
struct Scene {
    name: String,
    frames: usize,
    html: String,
}

impl Scene {
    fn of_film(name: String, film: &Film, stage: impl Fn(Cut) -> String) -> Scene {
        Scene { name, frames: film.frames(), html: stage(Cut::All) }
    }
}

type Make = fn() -> Figure;

const FIGURES: &[(&str, Make)] = &[
    ("queens", queens::figure),
    ("attacks", attacks::figure),
    ("symmetries", symmetries::figure),
    ("siamese", siamese::figure),
    ("complements", complements::figure),
];

const STEPPER: &str = "<span class='buttons'>\
    <button type='button' data-action='start'>Start</button>\
    <button type='button' data-action='back'>Back</button>\
    <button type='button' data-action='play' class='main'>Play</button>\
    <button type='button' data-action='forward'>Forward</button>\
    <button type='button' data-action='end'>End</button></span>\
    <span class='timeline'><input type='range' aria-label='Step' min='0' value='0'>\
    <span class='position'></span></span>";

const STEPPER_HELP: &str = "Keys, inside this figure: ← and → step, Home and End jump.";

pub fn figure(call: &Call) -> Result<String> {
    let name = call.word("the figure's name")?;
    let Figure { title, menu, controls, help, scenes, still } =
        look_up(FIGURES, &name, "figure")?();
    let options: String =
        scenes.iter().map(|scene| format!("<option>{}</option>", scene.name)).collect();
    // JSON in a script stays out of the search index, and `</` could end the script early.
    let scenes = serde_json::to_string(&scenes)?.replace("</", r"<\/");
    Ok(format!(
        "<div class='box play' data-figure='{name}' role='group' aria-label='{title}'>\
         <div class='heading'><p class='box-title'>{title}</p>\
         <label class='live'>{menu} <select>{options}</select></label></div>\
         <div class='controls live'>{controls}</div><div class='stage live'></div>\
         <p class='help live'>{help}</p><p class='spoken' role='status'></p>\
         <div class='still'>{still}</div>\
         <script type='application/json'>{scenes}</script></div>\n"
    ))
}

/// The sentence that says what a frame shows. The script also hands it to screen readers.
fn narration(words: &str) -> String {
    format!("<p class='narration'>{words}</p>")
}
