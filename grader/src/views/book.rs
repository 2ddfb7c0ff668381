//! The title and the address of a section of the book, such as `queens.html#the-search`.

use crate::course::Course;
use crate::text::harmless;
use grader_core::results::page;
use std::fs;

/// "Eight queens: The search". A course without the book's source gets the words of the address.
pub fn title(course: &Course, section: &str) -> String {
    let (file, anchor) = section.split_once('#').unwrap_or((section, ""));
    let source = course.root.join("book/src").join(file).with_extension("md");
    let source = fs::read_to_string(source).unwrap_or_default();
    let mut headings = source.trim_start_matches('\u{feff}').lines().filter_map(heading).peekable();
    let chapter = headings.peek().map_or(file, |(text, _)| text);
    let part = headings.find(|(_, id)| id == anchor);
    let part = part.map_or(anchor.replace('-', " "), |(text, _)| text.to_owned());
    let is_whole = part.is_empty() || part == chapter;
    harmless(&if is_whole { chapter.to_owned() } else { format!("{chapter}: {part}") })
}

/// A heading's text, and the anchor that mdBook gives it.
fn heading(line: &str) -> Option<(&str, String)> {
    let text = line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?.trim();
    if let Some((text, id)) = text.strip_suffix('}').and_then(|text| text.rsplit_once("{#")) {
        return Some((text.trim(), id.trim().to_owned()));
    }
    let id = text.to_lowercase().replace(char::is_whitespace, "-");
    Some((text, id.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")))
}

/// A `file:` address in the built book.
pub fn link(course: &Course, section: &str) -> String {
    let (file, anchor) = section.split_once('#').unwrap_or((section, ""));
    let path = course.root.join(page(file));
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"/:.-_".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let path: String = path.trim_start_matches('/').bytes().map(encode).collect();
    format!("file:///{path}#{anchor}")
}

pub fn is_built(course: &Course) -> bool {
    course.root.join(page("index.html")).is_file()
}
