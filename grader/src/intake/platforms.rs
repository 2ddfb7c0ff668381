//! Reads who handed in what from the names in a Moodle or Canvas download.

use super::upload::Version;
use crate::report::{Platform, Student};
use std::collections::HashMap;

/// An entry at the top of a download.
pub struct Owned {
    pub student: Student,
    /// The student's own name for the file. A folder made by the platform has none.
    pub file: Option<String>,
    pub version: Option<Version>,
}

/// `Name_73015_assignsubmission_file`, then nothing, `_`, or `_` and a file's name.
pub fn moodle(entry: &str) -> Option<Owned> {
    let (owner, rest) = entry.split_once("_assignsubmission_")?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    // The default group has no number.
    let (name, number) = match owner.rsplit_once('_') {
        Some((name, number)) if is_number(number) => (name, Some(number)),
        _ => (owner.trim_end_matches('_'), None),
    };
    let file = match plugin {
        _ if !file.is_empty() => Some(file.to_owned()),
        // An instructor may have zipped the folder: `..._assignsubmission_file.zip`.
        _ if plugin.contains('.') => Some(plugin.to_owned()),
        _ => None,
    };
    Some(Owned { student: student(Platform::Moodle, name, number), file, version: None })
}

/// `name_[LATE_]user_attachment_file`, `[LATE_]anon_code_attachment_file`, or either of them with
/// `text.html` or `link.html` in place of the attachment and the file.
pub fn canvas(entry: &str) -> Option<Owned> {
    let pieces: Vec<_> = entry.split('_').collect();
    let is_late = |piece: &&str| piece.eq_ignore_ascii_case("late");
    let is_id = |piece: &str| is_number(piece) && !piece.starts_with('0');
    let upload_after = |user: usize| match pieces.get(user + 1..)? {
        [answer @ ("text.html" | "link.html")] => Some((0, (*answer).to_owned())),
        // Five digits between them, so that `part_1_2_queens.rs` is nobody's upload.
        [id, file @ ..] if is_id(id) && !file.is_empty() && id.len() + pieces[user].len() > 4 => {
            Some((id.parse().ok()?, file.join("_")))
        }
        _ => None,
    };
    let is_anonymous = |user: usize| {
        pieces[..user].iter().filter(|piece| !is_late(piece)).eq(&["anon"])
            && !is_late(&pieces[user])
    };
    let (user, (order, file)) = (1..pieces.len())
        .filter(|&user| is_id(pieces[user]) || is_anonymous(user))
        .find_map(|user| Some((user, upload_after(user)?)))?;

    let mut student;
    if is_anonymous(user) {
        // The code is not the user's id, and must not be looked up in a gradebook.
        student = self::student(Platform::Canvas, &format!("anon_{}", pieces[user]), None);
        student.name = None;
        student.late = pieces[..user].iter().any(is_late);
    } else {
        let late = user > 1 && is_late(&pieces[user - 1]);
        let name = pieces[..user - usize::from(late)].join("_");
        student = self::student(Platform::Canvas, &name, Some(pieces[user]));
        student.late = late;
    }
    let version = Version { name: without_repeat_marks(&file), order };
    Some(Owned { student, file: Some(file), version: Some(version) })
}

/// False where the numbers only look like ids, as in `ana_2027_11_15.zip` and `bo_2027_11_15.zip`.
pub fn has_one_name_for_each_id(uploads: &[Owned]) -> bool {
    let mut names = HashMap::new();
    uploads.iter().all(|Owned { student, .. }| {
        let Some(id) = &student.platform_id else { return true };
        *names.entry(id).or_insert(&student.name) == &student.name
    })
}

pub fn student(platform: Platform, name: &str, number: Option<&str>) -> Student {
    Student {
        id: number.map_or(name.to_owned(), |number| format!("{name}_{number}")),
        name: Some(name.to_owned()),
        platform: Some(platform),
        platform_id: number.map(str::to_owned),
        ..Student::default()
    }
}

/// Canvas adds `-1`, `-2` or a UUID to a name that the student has used before, ahead of one of
/// its dots.
fn without_repeat_marks(file: &str) -> String {
    const UUID_LENGTHS: [usize; 5] = [8, 4, 4, 4, 12];
    let unmarked = |part: &str| {
        let mut pieces: Vec<_> = part.split('-').collect();
        if let Some((_, uuid)) = pieces.split_last_chunk::<5>()
            && uuid.map(str::len) == UUID_LENGTHS
            && uuid.concat().chars().all(|c| c.is_ascii_hexdigit())
        {
            pieces.truncate(pieces.len() - UUID_LENGTHS.len());
        } else if pieces.len() > 1 && pieces.last().is_some_and(|last| is_number(last)) {
            pieces.pop();
        }
        pieces.join("-")
    };
    file.split('.').map(unmarked).collect::<Vec<_>>().join(".")
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
