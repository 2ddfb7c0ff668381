//! The date of a grade in Moodle's worksheet.
//!
//! Moodle skips a row whose grade has changed since that date. It writes the date in the teacher's
//! language but reads only English, and takes a date that it cannot read for 1970.

use super::sheet::key;

/// In Spanish, Catalan and English, which a server without the language puts into a Spanish date.
const MONTHS: [&str; 12] = [
    "enero gener january",
    "febrero febrer february",
    "marzo març march",
    "abril april",
    "mayo maig may",
    "junio juny june",
    "julio juliol july",
    "agosto agost august",
    "septiembre setiembre setembre september",
    "octubre october",
    "noviembre novembre november",
    "diciembre desembre december",
];

/// `2027-02-11 18:03` for `jueves, 11 de febrero de 2027, 18:03`. Any Moodle reads that.
pub fn in_figures(date: &str) -> Option<String> {
    let is_gap = |c: char| !c.is_alphanumeric();
    let words = date.split(is_gap).map(key).filter(|w| !["", "d", "de", "del"].contains(&&w[..]));
    let words: Vec<_> = words.skip_while(|word| word.parse::<u16>().is_err()).collect();
    let [day, month, year, hour, minute] = &words[..] else { return None };
    let month = 1 + MONTHS.iter().position(|names| names.split(' ').any(|n| key(n) == *month))?;
    let [day, year, hour, minute] = [day, year, hour, minute].map(|word| word.parse::<u16>().ok());
    Some(format!("{:04}-{month:02}-{:02} {:02}:{:02}", year?, day?, hour?, minute?))
}

/// Whether the text holds a time of day, as a date does in any language.
pub fn has_time(text: &str) -> bool {
    text.as_bytes().windows(3).any(|part| matches!(part, [b'0'..=b'9', b':', b'0'..=b'9']))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_date_is_rewritten_only_if_all_of_it_is_understood() {
        for (date, figures) in [
            ("martes, 9 de marzo de 2027, 08:03", Some("2027-03-09 08:03")),
            ("dimarts, 9 de mar\u{fffd} 2027, 18:03", Some("2027-03-09 18:03")),
            ("dijous, 1 d’abril de 2027, 18:03", Some("2027-04-01 18:03")),
            ("Thursday, 1 de April de 2027, 18:03", Some("2027-04-01 18:03")),
            ("jueves, 1 de abril de 2027, 6:03 p. m.", None),
            ("1/4/2027 18:03", None),
            ("-", None),
        ] {
            assert_eq!(super::in_figures(date).as_deref(), figures, "{date}");
        }
    }
}
