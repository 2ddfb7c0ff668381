//! What the name of a file or folder says about it. Letter case never matters.

use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Archive {
    Zip,
    Tar,
    /// A format that is not read.
    Other(&'static str),
}

/// Longer endings come before the shorter ones that they end in.
const ARCHIVES: [(&str, Archive); 12] = [
    (".zip", Archive::Zip),
    (".tar", Archive::Tar),
    (".tgz", Archive::Tar),
    (".tar.gz", Archive::Tar),
    (".gz", Archive::Tar),
    (".rar", Archive::Other("RAR")),
    (".7z", Archive::Other("7z")),
    (".tar.xz", Archive::Other("tar.xz")),
    (".xz", Archive::Other("xz")),
    (".tar.bz2", Archive::Other("tar.bz2")),
    (".bz2", Archive::Other("bzip2")),
    (".tar.zst", Archive::Other("tar.zst")),
];

/// An archive's name without its ending, and its kind.
pub fn archive(name: &str) -> Option<(&str, Archive)> {
    ARCHIVES.iter().find_map(|(ending, kind)| Some((without(name, ending)?, *kind)))
}

/// The id that an entry of a plain class folder gives its student.
pub fn id(name: &str, is_folder: bool) -> &str {
    match archive(name) {
        Some((stem, Archive::Zip | Archive::Tar)) if !is_folder && !stem.is_empty() => stem,
        _ => name,
    }
}

/// A Rust file's name without its ending. Notepad adds `.txt` to it.
pub fn rust_stem(name: &str) -> Option<&str> {
    without(name, ".rs").or_else(|| without(name, ".rs.txt"))
}

pub fn without<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

pub fn is_any(name: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| name.eq_ignore_ascii_case(choice))
}

/// What tools and operating systems leave behind, `.git` included.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || is_any(name, &["__MACOSX", "Thumbs.db", "desktop.ini"])
}

/// The parts of a path in an archive. It is only ever a label, so `..` has nowhere to lead.
pub fn parts(path: &str) -> Vec<String> {
    let parts = path.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
    parts.map(str::to_owned).collect()
}

/// A name as text. Bytes that are not UTF-8 are spelled out, so that two names stay two.
pub fn text(name: &[u8]) -> String {
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

/// A name as people read it: accents in one form on every system, and no control characters.
pub fn readable(name: &str) -> String {
    name.nfc().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// The first few names, for a message.
pub fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(6).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
