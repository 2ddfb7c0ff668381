//! Changes a student's source and keeps every line where it was, so that messages stay true.

use crate::source::Source;
use kit::rust::{Code, Function};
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

/// Calls `action` on the definition of `name` that the tests reach, and on the name of its file.
pub fn with_definition<T>(
    source: &Source,
    name: &str,
    action: impl FnOnce(&str, &Function) -> Option<T>,
) -> Option<T> {
    let files: Vec<_> = texts(source).map(|(file, text)| (file, Code::new(text))).collect();
    let found = files.iter().filter_map(|(file, code)| Some((*file, code.function(name)?)));
    let (file, function) =
        found.min_by_key(|(file, f)| (!f.is_top_level, !f.is_public, *file != "lib.rs"))?;
    action(file, &function)
}

/// `source` with another body for the function `name`, if it has one.
pub fn with_body(source: &Source, name: &str, body: &str) -> Option<Source> {
    let (file, range) =
        with_definition(source, name, |file, found| Some((file.to_owned(), found.braces()?)))?;
    let mut source = source.clone();
    replace(&mut source, &file, range, body);
    Some(source)
}
