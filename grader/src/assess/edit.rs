//! Changes a student's source and keeps every line where it was, so that messages stay true.

use crate::source::Source;
use std::ops::Range;

/// Puts `code`, which has no line end, in place of the bytes `range` of one file.
pub fn replace(source: &mut Source, file: &str, range: Range<usize>, code: &str) {
    let Some(content) = source.files.get_mut(file) else { return };
    let line_ends = content[range.clone()].iter().filter(|&&byte| byte == b'\n').count();
    content.splice(range, code.bytes().chain(std::iter::repeat_n(b'\n', line_ends)));
}

/// The files that are text, as all that hold code are.
pub fn texts(source: &Source) -> impl Iterator<Item = (&str, &str)> {
    let files = source.files.iter();
    files.filter_map(|(name, content)| Some((name.as_str(), str::from_utf8(content).ok()?)))
}
