//! Reads who handed in what from the names in a Moodle or Canvas download.

use crate::names;
use crate::report::{Attachment, Platform, Student};
use std::collections::HashMap;

/// An entry at the top of a download.
pub struct Owned {
    pub student: Student,
    /// The student's own name for the file. A folder made by the platform has none.
    pub file: Option<String>,
    pub version: Option<Version>,
}

/// Which of a student's uploads a file came in, on a platform that tells.
#[derive(Clone)]
pub struct Version {
    /// The name that the student gave the upload, before the platform numbered it.
    pub name: String,
    /// Higher for a later upload.
    pub order: u64,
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

/// Whether a gradebook's row with a student's number has their name too. `None` if no row has it.
pub type Roster<'a> = &'a dyn Fn(&Student) -> Option<bool>;

/// Reads the names of a Canvas download.
///
/// A group's name can end in a number and a file's name can start with one, so
/// `a_12_40211_9917345_b.zip` is either user 12's `9917345_b.zip` or the group a_12's `b.zip`.
pub struct Canvas<'a> {
    roster: Roster<'a>,
    /// From a name that has one reading. Canvas numbers all of a site's files in one sequence.
    usual_attachment: Option<u64>,
}

impl<'a> Canvas<'a> {
    pub fn new<'n>(entries: impl Iterator<Item = &'n str>, roster: Roster<'a>) -> Canvas<'a> {
        let sure = entries.map(readings).filter(|readings| readings.len() == 1);
        let usual_attachment = sure.map(|only| only[0].attachment()).find(|&number| number > 0);
        Canvas { roster, usual_attachment }
    }

    pub fn owner(&self, entry: &str) -> Option<Owned> {
        let mut readings = readings(entry).into_iter();
        let first = readings.next()?;
        let second = readings.next().filter(|second| self.is_groups(&first, second));
        Some(second.unwrap_or(first))
    }

    /// Whether the first of the numbers belongs to a group's name, by the best evidence at hand.
    fn is_groups(&self, first: &Owned, second: &Owned) -> bool {
        if (self.roster)(&first.student) == Some(true) {
            return false;
        }
        // A typed answer has no attachment, so two numbers ahead of it are one too many.
        if (self.roster)(&second.student).is_some() || second.attachment() == 0 {
            return true;
        }
        let digits = |number: u64| number.checked_ilog10().map_or(0, |log| log + 1);
        let [a, b] = [first, second].map(|reading| digits(reading.attachment()));
        match self.usual_attachment.map(digits) {
            Some(usual) if a.abs_diff(usual) != b.abs_diff(usual) => {
                b.abs_diff(usual) < a.abs_diff(usual)
            }
            // Groups are counted in small numbers, and a site has more files than users.
            _ => {
                let is_small = first.student.platform_id.as_ref().is_some_and(|id| id.len() <= 3);
                is_small && second.attachment() > first.attachment()
            }
        }
    }
}

impl Owned {
    fn attachment(&self) -> u64 {
        self.version.as_ref().map_or(0, |version| version.order)
    }
}

pub fn is_canvas(entry: &str) -> bool {
    !readings(entry).is_empty()
}

/// `name_[LATE_]user_attachment_file`, `[LATE_]anon_code_attachment_file`, or either of them with
/// `text.html` or `link.html` in place of the attachment and the file.
fn readings(entry: &str) -> Vec<Owned> {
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
    let reading = |user: usize| {
        let (order, file) = upload_after(user)?;
        let mut student;
        if is_anonymous(user) {
            // The code is not the user's id, and must not be looked up in a gradebook.
            student = self::student(Platform::Canvas, &format!("anon_{}", pieces[user]), None);
            student.name = None;
            student.late = pieces[..user].iter().any(is_late);
        } else if is_id(pieces[user]) {
            let late = user > 1 && is_late(&pieces[user - 1]);
            let name = pieces[..user - usize::from(late)].join("_");
            student = self::student(Platform::Canvas, &name, Some(pieces[user]));
            student.late = late;
        } else {
            return None;
        }
        let ends_in = |ending: &&str| names::without(&file, ending).is_some();
        let is_zip = ends_in(&".zip");
        if is_zip || [".rs", ".txt", ".md", ".toml"].iter().any(ends_in) {
            let (name, user) = (student.name.clone().unwrap_or_default(), pieces[user].to_owned());
            student.attachment = Some(Attachment { number: order, name, user, is_zip });
        }
        let version = Version { name: without_repeat_marks(&file), order };
        Some(Owned { student, file: Some(file), version: Some(version) })
    };
    let Some((user, first)) = (1..pieces.len()).find_map(|user| Some((user, reading(user)?)))
    else {
        return Vec::new();
    };
    // Canvas leaves a number only at the end of a name, and puts LATE after that.
    let may_be_groups = !first.student.late && !is_anonymous(user);
    [first].into_iter().chain(reading(user + 1).filter(|_| may_be_groups)).collect()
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
