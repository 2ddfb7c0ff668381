//! A figure's frames, all drawn beforehand.
//!
//! Each element is written once, with the frames at which it appears and disappears in its
//! `data-on` attribute. The page's script only shows and hides elements, and knows no algorithm.

use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Default)]
pub struct Film {
    frames: usize,
    /// For each layer and each element in it, the frames at which it comes and goes in turn.
    layers: BTreeMap<&'static str, BTreeMap<String, Vec<usize>>>,
}

/// Which frames to write out.
#[derive(Clone, Copy)]
pub enum Cut {
    All,
    /// A still, for paper and for readers without scripts.
    Only(usize),
}

impl Film {
    pub fn frames(&self) -> usize {
        self.frames
    }

    /// Starts a blank frame.
    pub fn next_frame(&mut self) {
        self.frames += 1;
    }

    /// Puts one element in the current frame.
    pub fn show(&mut self, layer: &'static str, element: String) {
        self.show_during(layer, element, self.frames - 1..self.frames);
    }

    /// Puts some words in the current frame.
    pub fn write(&mut self, layer: &'static str, words: impl std::fmt::Display) {
        self.show(layer, format!("<span>{words}</span>"));
    }

    /// Puts one element in some frames, none of them before a frame that it is in already.
    pub fn show_during(&mut self, layer: &'static str, element: String, frames: Range<usize>) {
        let changes = self.layers.entry(layer).or_default().entry(element).or_default();
        match changes.last_mut() {
            Some(end) if *end >= frames.start => *end = frames.end,
            _ => changes.extend([frames.start, frames.end]),
        }
    }

    /// The elements of the named layers, the lowest first.
    pub fn layers(&self, names: &[&str], cut: Cut) -> String {
        let elements = names.iter().filter_map(|name| self.layers.get(name)).flatten();
        let write = |(element, changes): (&String, &Vec<usize>)| match cut {
            Cut::Only(frame) => {
                let is_on = changes.partition_point(|&change| change <= frame) % 2 == 1;
                is_on.then(|| element.clone())
            }
            Cut::All => {
                let (tag, rest) = element.split_at(element.find([' ', '>'])?);
                let changes: Vec<String> = changes.iter().map(usize::to_string).collect();
                Some(format!("{tag} data-on='{}'{rest}", changes.join(" ")))
            }
        };
        elements.filter_map(write).collect()
    }
}
