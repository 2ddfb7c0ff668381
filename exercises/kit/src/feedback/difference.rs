//! Shows the first place where a list differs from the right one, and no more of the right one.

use crate::protocol::Difference;
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// How much of two long lines is kept ahead of their first difference.
const LEAD: usize = 40;

pub fn show(Difference { item, skipped, got, wanted }: &Difference) -> String {
    let changes = capture_diff_slices(Algorithm::Myers, wanted, got);
    let Some(change) = changes.iter().find(|change| change.tag() != DiffTag::Equal) else {
        return String::new();
    };
    let (missing, extra) = (&wanted[change.old_range()], &got[change.new_range()]);
    let (missing, extra) = match change.tag() {
        // An item that is only out of place is neither missing nor extra.
        DiffTag::Delete if got.contains(&missing[0]) => (missing, &got[change.new_range().start..]),
        DiffTag::Insert if wanted[change.old_range().start..].contains(&extra[0]) => {
            (&wanted[change.old_range().start..], extra)
        }
        _ => (missing, extra),
    };

    let equal = skipped + change.old_range().start;
    let place = match equal {
        0 => "At the start".to_owned(),
        1 => format!("After 1 right {item}"),
        _ => format!("After {equal} right {item}s"),
    };
    match (missing.first(), extra.first()) {
        (Some(missing), Some(extra)) => {
            let cut = shared_start(missing, extra);
            let dots = if cut > 0 { "..." } else { "" };
            let (missing, extra) = (&missing[cut..], &extra[cut..]);
            format!("{place}, they differ:\n- {dots}{missing}  (wanted)\n+ {dots}{extra}  (yours)")
        }
        (Some(missing), None) => format!("{place}, this one is missing:\n- {missing}"),
        (None, Some(extra)) => format!("{place}, this one is extra:\n+ {extra}"),
        (None, None) => String::new(),
    }
}

/// Where to start showing two lines, so that cutting them short does not hide the difference.
fn shared_start(one: &str, other: &str) -> usize {
    let equal = one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    one[..one.floor_char_boundary(equal.saturating_sub(LEAD))].rfind(' ').unwrap_or(0)
}
