//! The steppers that the book and `grader show` share. Each draws a run that it is given, and can
//! make none itself. `book/theme/play.js` plays them.

pub mod calls;
pub mod complements;
pub mod film;
pub mod queens;
pub mod siamese;
pub mod tree;

use film::{Cut, Film};

/// How many steps are played after the first wrong one, to show what it leads to.
const AFTER_WRONG: usize = 30;
/// The largest square that is played.
pub const MAX_ORDER: usize = 15;

/// The frame of the first step that leaves the rule, and how it does.
pub type Wrong = (usize, String);

pub struct Figure {
    pub title: &'static str,
    /// The name of the menu that chooses a scene.
    pub menu: &'static str,
    pub controls: &'static str,
    pub help: &'static str,
    pub scenes: Vec<Scene>,
    /// What stands on paper and without scripts.
    pub still: String,
}

/// One entry of a figure's menu.
pub struct Scene {
    pub name: String,
    pub frames: usize,
    pub html: String,
    pub wrong: Option<Wrong>,
}

impl Scene {
    pub fn of_film(name: String, film: &Film, stage: impl Fn(Cut) -> String) -> Scene {
        Scene { name, frames: film.frames(), html: stage(Cut::All), wrong: None }
    }
}

pub const STEPPER: &str = "<span class='buttons'>\
    <button type='button' data-action='start'>Start</button>\
    <button type='button' data-action='back'>Back</button>\
    <button type='button' data-action='play' class='main'>Play</button>\
    <button type='button' data-action='forward'>Forward</button>\
    <button type='button' data-action='end'>End</button></span>\
    <span class='timeline'><input type='range' aria-label='Step' min='0' value='0' autocomplete='off'>\
    <span class='position'></span>\
    <select class='speed' aria-label='Speed' autocomplete='off'><option value='0.25'>¼×</option>\
    <option value='0.5'>½×</option><option value='1' selected>1×</option>\
    <option value='2'>2×</option><option value='4'>4×</option></select></span>";

pub const STEPPER_HELP: &str = "Keys, inside this figure: ← and → step, Home and End jump.";

impl Figure {
    pub fn html(&self, name: &str) -> String {
        let Figure { title, menu, controls, help, scenes, still } = self;
        let options: String =
            scenes.iter().map(|scene| format!("<option>{}</option>", scene.name)).collect();
        // What is in a script stays out of the search index.
        let script = |Scene { frames, html, wrong, .. }: &Scene| {
            let wrong = wrong.as_ref().map(|(frame, _)| format!(" data-wrong='{frame}'"));
            let wrong = wrong.unwrap_or_default();
            format!("<script type='text/html' data-frames='{frames}'{wrong}>{html}</script>")
        };
        let scripts: String = scenes.iter().map(script).collect();
        let choice = if scenes.len() > 1 { "live" } else { "off" };
        // Without `autocomplete`, Back restores a menu's choice and tells no script of it.
        format!(
            "<div class='box play' data-figure='{name}' role='group' aria-label='{title}' \
             tabindex='-1'><div class='heading'><p class='box-title'>{title}</p>\
             <label class='{choice}'>{menu} <select autocomplete='off'>{options}</select></label>\
             </div><div class='controls live'>{controls}</div><div class='stage live'></div>\
             <p class='help live'>{help}</p><p class='spoken' role='status'></p>\
             <div class='still'>{still}</div>{scripts}</div>\n"
        )
    }
}

/// A student's own run, as a stepper of one scene.
pub fn own_run(name: &str, mut scene: Scene) -> kit::Drawing {
    let wrong = scene.wrong.as_ref().map(|(frame, why)| {
        scene.html = format!(
            "<p class='first-wrong'><button type='button' data-action='wrong'>\
             Go to step {frame}</button> <span>{why}</span></p>{}",
            scene.html
        );
        format!("Step {frame} is the first that leaves the rule. {why}")
    });
    let figure = Figure {
        title: "Your run, step by step",
        menu: "",
        controls: STEPPER,
        help: STEPPER_HELP,
        scenes: vec![scene],
        still: narration("This page needs JavaScript, and does not print."),
    };
    kit::Drawing { html: figure.html(name), wrong }
}

/// Reads the size of a board or a square, as a student types it.
pub fn size(text: &str, most: usize) -> Result<usize, String> {
    let size = text.trim().parse().ok().filter(|size| (1..=most).contains(size));
    size.ok_or_else(|| format!("a number from 1 to {most}"))
}

/// The steps that are worth playing.
fn played<'a, T>(steps: &'a [T], wrong: &Option<Wrong>) -> &'a [T] {
    let most = wrong.as_ref().map_or(usize::MAX, |(frame, _)| frame + AFTER_WRONG);
    &steps[..steps.len().min(most)]
}

/// The sentence that says what a frame shows. The script also hands it to screen readers.
pub fn narration(words: &str) -> String {
    format!("<p class='narration'>{words}</p>")
}
