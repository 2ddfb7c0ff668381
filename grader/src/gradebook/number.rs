//! Numbers as gradebooks write them, with a decimal point or a decimal comma.

use crate::mark::Mark;

#[derive(Clone, Copy)]
pub struct Number {
    pub value: Mark,
    /// `None` for a whole number, which does not show the file's habit.
    pub decimal_mark: Option<char>,
}

/// `None` for a word, and for `1,000`, which is one in Spain and a thousand in Ireland.
pub fn parse(text: &str) -> Option<Number> {
    let text: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    let Some(at) = text.rfind(['.', ',']) else {
        let value = Mark::from(text.parse::<u32>().ok()?);
        return Some(Number { value, decimal_mark: None });
    };
    let (whole, fraction) = (&text[..at], &text[at + 1..]);
    let (decimal_mark, thousands) = if &text[at..=at] == "," { (',', '.') } else { ('.', ',') };
    if fraction.len() == 3 && !whole.contains(thousands) && whole != "0" {
        return None;
    }
    let points = format!("{}.{fraction}", whole.replace(thousands, "")).parse().ok()?;
    Some(Number { value: Mark::nearest(points)?, decimal_mark: Some(decimal_mark) })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_last_mark_is_the_decimal_one_unless_it_could_part_thousands() {
        let read = |text| super::parse(text).map(|number| number.value.points());
        for text in ["1000", "1000,0", "1.000,00", "1,000.00", "1\u{a0}000,00", "1000.00000"] {
            assert_eq!(read(text), Some(1000.0), "{text}");
        }
        for text in ["1,000", "1.000", "1.0.0", "EX", "A-", "-1.5", "85%", ""] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
