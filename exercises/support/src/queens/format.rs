use super::{PRINTING, published_boards};
use crate::stops;
use kit::text::harmless;
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct FormatSolution;

type Numbered = (usize, Vec<usize>);

/// A line's text without its digits, and its numbers. Comparing the two separates a slip in the
/// layout from a slip in the values.
fn take_apart(line: &str) -> (String, Vec<usize>) {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
    (line.replace(|c: char| c.is_ascii_digit(), ""), numbers)
}

/// The numbers that a line should hold: its own, then each row, from 1, and its column.
fn numbers((number, solution): &Numbered) -> Vec<usize> {
    let pairs = solution.iter().zip(1..).flat_map(|(&column, row)| [row, column]);
    [*number].into_iter().chain(pairs).collect()
}

/// The right line, made by pouring the numbers into its layout.
fn right_line(input: &Numbered) -> String {
    let padding = " ".repeat(2 - input.0.ilog10() as usize);
    let layout = padding + "#:" + &" (#,#)".repeat(input.1.len());
    numbers(input).iter().fold(layout, |line, number| line.replacen('#', &number.to_string(), 1))
}

impl Judge for FormatSolution {
    const FUNCTION: &str = "format_solution";
    const SECTION: &str = PRINTING;
    type Input = Numbered;
    type Output = String;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        case.got == right_line(&case.input)
    }

    fn wanted(input: &Numbered, _: &()) -> String {
        format!("{:?}", right_line(input))
    }

    fn picture(case: &Case<Self>) -> String {
        let wanted = right_line(&case.input);
        let same = case.got.chars().zip(wanted.chars()).take_while(|(a, b)| a == b).count();
        let got: String = case.got.chars().take(80).collect();
        format!("|{}|\n|{wanted}|\n {}^ first difference", harmless(&got), " ".repeat(same))
    }

    fn probes() -> Vec<(Numbered, ())> {
        let numbered = [1, 7, 23, 92, 100, 724].into_iter().zip(published_boards());
        numbered.chain([(2, vec![3, 1, 4, 2]), (5, vec![1])]).map(|input| (input, ())).collect()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let values_are = |change: fn(usize, usize, &[usize]) -> usize| {
            evidence.answers().all(|case| {
                let right = numbers(&case.input);
                let changed =
                    right.iter().enumerate().map(|(at, &value)| change(at, value, &right));
                take_apart(&case.got).1.into_iter().eq(changed)
            })
        };
        // After the line's own number, rows are at odd places and columns at even ones.
        let (name, sentence) = if values_are(|at, value, _| value - at % 2) {
            (
                "line-rows-from-zero",
                "The rows are printed from 0, but in this line alone they count from 1.",
            )
        } else if values_are(|at, value, _| value + usize::from(at > 0 && at % 2 == 0))
            || values_are(|at, value, _| value - usize::from(at > 0 && at % 2 == 0))
        {
            (
                "line-columns-shifted",
                "The columns are shifted by one, but they already count from 1.",
            )
        } else if values_are(|at, _, all| all[if at % 2 == 1 { at + 1 } else { at.max(1) - 1 }]) {
            ("line-pair-swapped", "Each pair is printed as (column,row), but the row comes first.")
        } else if values_are(|at, value, _| value + usize::from(at == 0))
            || values_are(|at, value, _| value - usize::from(at == 0))
        {
            (
                "line-number-shifted",
                "The line's number is shifted by one, but is printed as it is given.",
            )
        } else if take_apart(&case.got).1 == numbers(&case.input) {
            layout_slip(&case.got, &right_line(&case.input))?
        } else if evidence
            .answers()
            .all(|case| take_apart(&case.got).1.len() == 2 * case.input.1.len() - 1)
        {
            ("line-misses-a-queen", "One queen is always left out: the loop must cover every row.")
        } else if evidence.answers().all(|case| case.got.is_empty()) {
            ("line-not-returned", "The text is empty: the line must be returned, not printed.")
        } else {
            return None;
        };
        Some(Cause::new(name, PRINTING, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, _: &Evidence<Self>) -> Option<Cause> {
        stops::on_tiny_input(&stop.fault)
    }
}

/// What is wrong with a line that has the right numbers.
fn layout_slip(got: &str, wanted: &str) -> Option<(&'static str, &'static str)> {
    let ((head, tail), (right_head, right_tail)) = (got.split_once(':')?, wanted.split_once(':')?);
    let squeeze = |text: &str| text.replace(' ', "");
    Some(if got.ends_with('\n') {
        ("line-end-added", "The text ends with a line end, which is for the caller to add.")
    } else if head != right_head {
        (
            "line-number-padding",
            "The number must be right-aligned in exactly three places, padded with spaces, with \
             the colon straight after them.",
        )
    } else if got.ends_with(' ') {
        (
            "line-trailing-space",
            "There is a space after the last pair: put it before each pair instead.",
        )
    } else if tail.replace(", ", ",") == right_tail {
        (
            "line-space-in-pair",
            "There is a space after each comma, as `{:?}` prints; the line has none.",
        )
    } else if squeeze(tail) == squeeze(right_tail) {
        (
            "line-spacing",
            "The spacing differs: exactly one space goes before each pair, the first included.",
        )
    } else {
        (
            "line-punctuation",
            "The numbers are right, but each queen must be written `(row,column)` after one space.",
        )
    })
}
