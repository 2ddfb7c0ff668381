//! The status in Moodle's worksheet, such as "Submitted for grading - 2 days 3 hours late".

use super::sheet::key;
use crate::lateness::{DAY, HOUR, MINUTE};

const LATE: &str = "late después retraso tarde tard";
/// The download also holds the files of somebody who never confirmed them.
const DRAFT: &str = "draft borrador esborrany";
const UNITS: [(u64, &str); 5] = [
    (365 * DAY, "year years año años any anys"),
    (DAY, "day days día días dia dias dies"),
    (HOUR, "hour hours hora horas hores"),
    (MINUTE, "min mins minute minutes minuto minutos minut minuts"),
    (1, "sec secs second seconds seg segs segundo segundos segon segons"),
];

#[derive(Default)]
pub struct Status {
    pub late: bool,
    /// `None` for late work too, if the time is in words that are not known here.
    pub late_seconds: Option<u64>,
    pub draft: bool,
}

pub fn read(text: &str) -> Status {
    let says = |text: &str, known| text.split_whitespace().any(|word| is_among(word, known));
    // Other parts have numbers too, such as the date of an extension.
    let late = text.split(['-', '–']).find(|part| says(part, LATE));
    Status { late: late.is_some(), late_seconds: late.and_then(seconds), draft: says(text, DRAFT) }
}

/// `None` unless every number is understood.
fn seconds(text: &str) -> Option<u64> {
    let mut words = text.split_whitespace();
    let mut total = 0u64;
    while let Some(number) = words.find(|word| word.contains(|c: char| c.is_ascii_digit())) {
        let unit = words.next()?;
        let (length, _) = UNITS.iter().find(|(_, names)| is_among(unit, names))?;
        total += u64::from(number.parse::<u16>().ok()?) * length;
    }
    (total > 0).then_some(total)
}

fn is_among(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| key(known) == key(word))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_time_is_kept_only_if_all_of_it_is_understood() {
        for (text, late, seconds) in [
            ("Submitted for grading - 3 mins 1 sec late - Graded", true, Some(181)),
            ("Submitted - 1 day 2 hours late - Extension granted until: 3 May", true, Some(93_600)),
            ("Enviado para calificar - 2 días 1 hora después", true, Some(176_400)),
            ("Enviado para calificar - 1 d\u{fffd}a despu\u{fffd}s", true, Some(86_400)),
            ("Enviado - 5 minutos 2 segundos de retraso", true, Some(302)),
            ("S'ha tramès per qualificar - 1 any 2 dies tard", true, Some(367 * 86_400)),
            ("Submitted - 1 week 2 days late", true, None),
            ("Submitted - 1.5 days late", true, None),
            ("Submitted - late", true, None),
            ("No submission - Assignment is overdue by: 2 days", false, None),
        ] {
            let status = super::read(text);
            assert_eq!((status.late, status.late_seconds), (late, seconds), "{text}");
        }
    }
}
