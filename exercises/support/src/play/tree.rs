//! The search tree of a trace, growing frame by frame. Frame 0 comes before the first step.

use super::film::{Cut, Film};
use crate::draw::{self, text_at};

/// With more leaves than this, the rejected choices are left out so that the tree still fits.
const MOST_LEAVES: usize = 40;
const LEVEL_HEIGHT: i32 = 30;
const PITCH: i32 = 20;

/// What one step does to the tree. A number is the choice that its node shows.
#[derive(Clone, Copy)]
pub enum Move {
    Reject(usize),
    Enter(usize),
    Leave,
    Stay,
}

/// A search's own words for the parts of its tree.
pub struct Legend {
    pub level: fn(i32) -> String,
    pub standing: &'static str,
    pub lifted: &'static str,
}

pub struct Tree {
    film: Film,
    width: i32,
    levels: i32,
    has_rejections: bool,
}

#[derive(Default)]
struct Node {
    choice: usize,
    level: i32,
    is_rejected: bool,
    children: Vec<usize>,
    added: usize,
    lifted: Option<usize>,
    x: i32,
}

impl Tree {
    pub fn grow(trace: &[Move]) -> Tree {
        let leaves =
            |nodes: &[Node]| nodes.iter().filter(|node| node.children.is_empty()).count() as i32;
        let has_rejections = leaves(&nodes_of(trace, true)) <= MOST_LEAVES as i32;
        let mut nodes = nodes_of(trace, has_rejections);
        let mut width = 0;
        lay_out(&mut nodes, 0, &mut width);

        let end = trace.len() + 1;
        let mut film = Film::default();
        let (x, y) = nodes[0].position();
        film.show_during(
            "nodes",
            format!("<circle class='root' cx='{x}' cy='{y}' r='5'/>"),
            0..end,
        );
        for parent in &nodes {
            for node in parent.children.iter().map(|&child| &nodes[child]) {
                let mut show = |state: &str, frames: std::ops::Range<usize>| {
                    let ((x0, y0), (x, y)) = (parent.position(), node.position());
                    let bend = (y0 + y) / 2;
                    let curve = format!("M{x0} {y0}C{x0} {bend} {x} {bend} {x} {y}");
                    let edge = format!("<path class='edge {state}' d='{curve}'/>");
                    let disc = format!("<circle cx='{x}' cy='{y}' r='9'/>");
                    let number = text_at("", (x, y), node.choice);
                    film.show_during("edges", edge, frames.clone());
                    film.show_during(
                        "nodes",
                        format!("<g class='node {state}'>{disc}{number}</g>"),
                        frames,
                    );
                };
                let state = if node.is_rejected { "rejected" } else { "standing" };
                show(state, node.added..node.lifted.unwrap_or(end));
                if let Some(lifted) = node.lifted {
                    show("lifted", lifted..end);
                }
            }
        }
        let levels = nodes.iter().map(|node| node.level).max().unwrap_or(0);
        Tree { film, width, levels, has_rejections }
    }

    pub fn picture(&self, legend: &Legend, cut: Cut) -> String {
        let name = |k| text_at("axis", (-22, (k + 1) * LEVEL_HEIGHT), (legend.level)(k));
        let shapes = (0..self.levels).map(name).collect::<String>()
            + &self.film.layers(&["edges", "nodes"], cut);
        let view = [-42, -8, self.width + 44, self.levels * LEVEL_HEIGHT + 22];
        let label = "The search tree: a node for each choice that was tried";
        let rejected = if self.has_rejections {
            "<span class='key rejected'>rejected</span>"
        } else {
            "<span>(too many rejected choices to draw)</span>"
        };
        format!(
            "<div class='scrolls' style='--units: {}px'>{}</div><p class='legend'><span class='key standing'>{}</span> \
             <span class='key lifted'>{}</span> {rejected}</p>",
            view[2],
            draw::svg("tree", label, view, &shapes),
            legend.standing,
            legend.lifted
        )
    }
}

impl Node {
    fn position(&self) -> (i32, i32) {
        (self.x, self.level * LEVEL_HEIGHT)
    }
}

/// The root, then the nodes in the order in which the search meets them.
fn nodes_of(trace: &[Move], with_rejections: bool) -> Vec<Node> {
    let mut nodes = vec![Node::default()];
    let mut path = vec![0];
    for (frame, &step) in (1..).zip(trace) {
        let (index, last) = (nodes.len(), path[path.len() - 1]);
        match step {
            Move::Leave if path.len() > 1 => {
                nodes[last].lifted = Some(frame);
                path.pop();
            }
            Move::Leave | Move::Stay => {}
            Move::Reject(_) if !with_rejections => {}
            Move::Reject(choice) | Move::Enter(choice) => {
                let (is_rejected, level) = (matches!(step, Move::Reject(_)), path.len() as i32);
                nodes[last].children.push(index);
                nodes.push(Node { choice, level, is_rejected, added: frame, ..Node::default() });
                if !is_rejected {
                    path.push(index);
                }
            }
        }
    }
    nodes
}

/// Sets the leaves side by side, and each other node midway over its children.
fn lay_out(nodes: &mut [Node], index: usize, width: &mut i32) {
    let children = nodes[index].children.clone();
    children.iter().for_each(|&child| lay_out(nodes, child, width));
    nodes[index].x = match (children.first(), children.last()) {
        (Some(&first), Some(&last)) => (nodes[first].x + nodes[last].x) / 2,
        _ => {
            *width += PITCH;
            *width - PITCH / 2
        }
    };
}
