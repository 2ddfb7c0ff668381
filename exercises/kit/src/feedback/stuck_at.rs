//! Chooses the one line to show for a call that never returned.

use crate::protocol::Stuck;
use crate::rust::Code;
use std::collections::BTreeMap;

type Source = BTreeMap<String, Vec<u8>>;
type Frame = (String, Vec<u32>);

/// The head of the loop that does not end, or else the recursive call, or else the line that ran.
///
/// The frames are a worker's word, so only a line that is in the student's source is given.
pub fn place(stuck: &Stuck, source: &Source) -> Option<(String, u32)> {
    let frames: Vec<_> = stuck.frames.iter().filter(|f| source.contains_key(&f.0)).collect();
    let mut looping = frames.iter().rev().filter(|_| stuck.may_loop);
    let (file, line) =
        looping.find_map(|frame| loop_around(frame, source, true)).or_else(|| {
            // Of equals this is the last, which is the innermost.
            let count = |frame| frames.iter().filter(|other| **other == frame).count();
            let frame @ (file, lines) = *frames.iter().max_by_key(|frame| count(**frame))?;
            let head = loop_around(frame, source, false).filter(|_| lines.len() > 1);
            head.or(Some((file.clone(), *lines.last()?)))
        })?;
    let lines = String::from_utf8_lossy(&source[&file]).lines().count();
    (line as usize <= lines).then_some((file, line))
}

/// The innermost loop that holds most of the frame's lines. A sample can be a line off.
fn loop_around((file, lines): &Frame, source: &Source, endless: bool) -> Option<(String, u32)> {
    let loops = Code::new(&String::from_utf8_lossy(&source[file])).loops();
    let loops = loops.iter().filter(|one| one.can_be_endless || !endless).map(|one| {
        let held = lines.iter().filter(|line| one.lines.contains(&(**line as usize))).count();
        (held, *one.lines.start() as u32)
    });
    let (_, head) = loops.filter(|(held, _)| 2 * held >= lines.len()).max()?;
    Some((file.clone(), head))
}
