//! Shows that the grader is at work. Nothing is drawn unless standard error is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

pub fn spinner(message: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(message);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner.with_finish(ProgressFinish::AndClear)
}

pub fn bar(message: &'static str, jobs: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%, about {eta} left");
    let bar = ProgressBar::new(jobs as u64).with_style(style.expect("the template is valid"));
    bar.with_message(message).with_finish(ProgressFinish::AndClear)
}
