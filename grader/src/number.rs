//! Numbers as gradebooks write them, with a decimal point or a decimal comma.

use crate::mark::Mark;

/// `None` for a word, and for `1,000`, which is one in Spain and a thousand in Ireland.
pub fn parse(text: &str) -> Option<Mark> {
    let could_part_thousands = |(whole, rest): (&str, &str)| {
        whole.trim() != "0" && rest.trim().len() == 3 && !rest.contains(['.', ','])
    };
    parse_moodles(text).filter(|_| !text.split_once(['.', ',']).is_some_and(could_part_thousands))
}

/// Moodle never parts thousands, so its `10.000` is ten.
pub fn parse_moodles(text: &str) -> Option<Mark> {
    Mark::nearest(with_point(text).parse().ok()?)
}

/// The same digits with a decimal point, which is the last mark, and nothing between thousands.
pub fn with_point(text: &str) -> String {
    let has_comma = text.rfind(',') > text.rfind('.');
    let thousands = if has_comma { '.' } else { ',' };
    text.replace(|c: char| c == thousands || c.is_whitespace(), "").replace(',', ".")
}

/// Both platforms read a decimal point in every language, and a comma only in some.
pub fn write(mark: Mark) -> String {
    format!("{:.2}", mark.points())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_last_mark_is_the_decimal_one_unless_it_could_part_thousands() {
        let read = |text| super::parse(text).map(|mark| mark.points());
        for text in ["1000", "1000,0", "1.000,00", "1,000.00", "1\u{a0}000,00", "1000.00000"] {
            assert_eq!(read(text), Some(1000.0), "{text}");
        }
        for text in ["1,000", "1.000", "1.0.0", "EX", "A-", "-1.5", "85%", ""] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
